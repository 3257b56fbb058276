-- Games, their steps, and who may touch them. No token, invite or key is stored, only its SHA-256.

create table api_keys (
    id         uuid primary key,
    name       text not null,
    hash       bytea not null unique,
    created_at timestamptz not null default now(),
    revoked_at timestamptz
);
create unique index api_keys_live_name on api_keys (name) where revoked_at is null;

-- Frozen copies, shared by the games that were created from the same text.
create table scenarios (
    hash bytea primary key,
    id   text not null,
    toml text not null
);

-- What never changes about a game.
create table games (
    id            uuid primary key,
    scenario      bytea not null references scenarios,
    owner         uuid references api_keys,
    advice_secret bytea not null
);

-- Narrow, because every step rewrites it.
create table heads (
    game_id uuid primary key references games on delete cascade,
    seq     integer not null,
    wake_at timestamptz
);
create index heads_due on heads (wake_at) where wake_at is not null;

-- Append-only. The last three columns are JSON compressed with LZ4.
create table steps (
    game_id uuid not null references games on delete cascade,
    seq     integer not null,
    attempt uuid not null,
    at      timestamptz not null,
    rules   integer not null,
    format  integer not null,
    input   bytea not null,
    reports bytea not null,
    state   bytea not null,
    primary key (game_id, seq)
) with (toast_tuple_target = 8160);
-- A step that fits in a page stays in one, and PostgreSQL wastes no time on compressing it again.
alter table steps alter input set storage external, alter reports set storage external, alter state set storage external;

create table credentials (
    hash    bytea primary key,
    game_id uuid not null references games on delete cascade,
    kind    text not null check (kind in ('host', 'seat', 'invite', 'used_invite', 'lobby')),
    seat    text check ((seat is null) = (kind in ('host', 'lobby')))
);
create index credentials_game on credentials (game_id);

-- A request that came with an idempotency key. Its reply is made again from its step and the salt.
create table retries (
    id      bytea primary key,
    game_id uuid not null references games on delete cascade,
    seq     integer not null,
    request bytea not null,
    salt    bytea not null
);
create index retries_game on retries (game_id);
