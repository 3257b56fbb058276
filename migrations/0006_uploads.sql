-- Players' own scenarios. A game freezes its own copy in `scenarios`, so deleting one of these harms no game.
create table uploads (
    id         text primary key,
    owner      uuid references api_keys,
    -- The hash of the idempotency key that it came with.
    retry      bytea unique,
    -- As JSON, so that a list needs no file to be read.
    summary    text not null,
    toml       text not null,
    created_at timestamptz not null default now()
);
create index uploads_of_owner on uploads (owner) where owner is not null;

-- To find the frozen copies that no game uses.
create index games_of_scenario on games (scenario);
