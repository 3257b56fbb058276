-- The tokens that a browser holds, kept for when it loses its own copies. Only its cookie can decrypt them.
create table device_tokens (
    -- The hashes of the cookie and of the token.
    device        bytea not null,
    token         bytea not null,
    sealed        bytea not null,
    seen_at       timestamptz not null default now(),
    -- Whether it counts towards what callers with no API key may store.
    is_keyless    boolean not null,
    -- What the token opens, with which the row goes. An API key has none of these.
    game_id       uuid references games on delete cascade,
    convention_id uuid references conventions on delete cascade,
    upload_id     text references uploads on delete cascade,
    primary key (device, token)
);
create index device_tokens_token on device_tokens (token);
create index device_tokens_seen on device_tokens (seen_at);
create index device_tokens_game on device_tokens (game_id) where game_id is not null;
create index device_tokens_convention on device_tokens (convention_id) where convention_id is not null;
create index device_tokens_upload on device_tokens (upload_id) where upload_id is not null;
alter table device_tokens enable row level security;
