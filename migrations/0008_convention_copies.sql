-- A convention's own copies of uploaded scenarios, and player tokens that its organiser cannot work out.

create table convention_scenarios (
    convention_id uuid not null references conventions on delete cascade,
    id            text not null,
    toml          text not null,
    primary key (convention_id, id)
);
alter table convention_scenarios enable row level security;

-- A round that has started has the text in its games, even if the upload is gone.
insert into convention_scenarios (convention_id, id, toml)
select convention, id, toml
from (select distinct convention, scenario from games where convention is not null) as used
join scenarios on scenarios.hash = used.scenario
where id like 'upload-%';

alter table conventions
    -- Only the compressed state names a draft's scenario, so the server copies that before it deletes any upload.
    add has_copies boolean not null default false,
    -- With a player's invite, it gives their token. Links that are older than this column keep their unsalted tokens.
    add token_salt bytea not null default sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));
