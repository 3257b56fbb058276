-- What each game stores, steps that hold only a difference, and who owns an upload that came with no API key.

-- How many steps back the last whole state is. At 0 the step's three columns are LZ4, and otherwise Zstandard.
alter table steps add depth integer not null default 0;

alter table heads add bytes bigint not null default 0;
update heads set bytes = stored.bytes
from (
    select game_id, sum(octet_length(input) + octet_length(reports) + octet_length(state) + 300) as bytes
    from steps group by game_id
) as stored
where heads.game_id = stored.game_id;

-- The step that put a decision which could not be played for want of storage. Its clock starts again once there is room.
alter table heads add stalled_in integer;

-- The hash of its owner's token.
alter table uploads add token bytea unique;

-- A convention that is older than this column is dated by its tables, if it has any.
alter table conventions add created_at timestamptz not null default now();
update conventions set created_at = coalesce((select min(created_at) from games where convention = conventions.id), now());

update webhooks
set disabled = true, lease = null, due_at = null, held_until = null, error_at = now(),
    error = 'The API key that created this game was revoked.'
where seat is null and not disabled
    and game_id in (select games.id from games join api_keys on api_keys.id = owner where revoked_at is not null);
