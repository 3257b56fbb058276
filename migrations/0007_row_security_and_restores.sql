-- Some hosts publish every table that lacks row-level security through a REST layer of their own. With no policy, only
-- a table's owner sees its rows.
alter table api_keys enable row level security;
alter table scenarios enable row level security;
alter table uploads enable row level security;
alter table conventions enable row level security;
alter table convention_credentials enable row level security;
alter table convention_retries enable row level security;
alter table games enable row level security;
alter table heads enable row level security;
alter table steps enable row level security;
alter table credentials enable row level security;
alter table retries enable row level security;
alter table metadata enable row level security;
alter table feed enable row level security;
alter table webhooks enable row level security;
alter table pulse enable row level security;
alter table outages enable row level security;
alter table if exists _sqlx_migrations enable row level security;

-- Set by a restore, which may be only a trial, until the operator resumes the webhooks.
alter table webhooks add paused boolean not null default false;

-- Positions that a key's feed skips after a restore, because the server that was backed up may have given them out.
create table feed_gaps (
    owner      uuid not null references api_keys on delete cascade,
    -- The feed's length in the backup.
    last_kept  bigint not null,
    -- New positions count on from here.
    resumes_at bigint not null,
    primary key (owner, resumes_at)
);
alter table feed_gaps enable row level security;
