//! What is stored and whose it is, for the person who runs the server to list and delete.

use sandtable_api::{ConventionId, GameId, Time};
use uuid::Uuid;

use super::uploads::summary_from;
use super::{Committed, DatabaseError, Store};
use crate::error::StartError;
use crate::links::Links;
use crate::secrets::{self, SecretDeriver};

/// In one transaction.
const GAMES_DELETED_AT_ONCE: usize = 100;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Any but a convention's table, which goes with its convention.
    Game,
    Upload,
    Convention,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Upload => "upload",
            Self::Convention => "convention",
        }
    }
}

/// An item must meet every condition that is given.
#[derive(Debug, Default)]
pub struct Selection {
    pub ids: Vec<String>,
    pub idle_days: Option<u32>,
    /// An API key's name or id.
    pub key: Option<String>,
    pub keyless: bool,
    /// No game that it is, has or is played by is unfinished.
    pub finished: bool,
}

#[derive(Debug)]
pub struct Item {
    pub id: String,
    /// An upload's making, a game's last step, or the last at any of a convention's tables.
    pub last_used: Time,
    pub bytes: u64,
    /// The name of the API key that made it.
    pub key: Option<String>,
    /// A game's status and scenario, an upload's name, or how many tables a convention has.
    pub description: String,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InventoryError {
    #[error("no key has the id or name {0:?}; `sandtable key list` shows them")]
    UnknownKey(String),
    #[error("there is no game {0:?}, or it is a convention's table, whose host is the organiser")]
    UnknownGame(String),
    #[error(transparent)]
    PublicUrl(#[from] StartError),
    #[error(transparent)]
    Database(DatabaseError),
}

impl From<sqlx::Error> for InventoryError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}

impl Store {
    /// Those that have been idle longest come first.
    pub async fn inventory(&self, kind: Kind, selection: &Selection) -> Result<Vec<Item>, InventoryError> {
        if let Some(key) = &selection.key {
            let found = sqlx::query!("select from api_keys where $1 in (id::text, name)", key);
            if found.execute(&mut *self.connection().await?).await?.rows_affected() == 0 {
                return Err(InventoryError::UnknownKey(key.clone()));
            }
        }
        let rows = sqlx::query!(
            r#"with played as not materialized (
                   select games.id, owner, convention, scenarios.id as scenario, status, bytes, steps.at
                   from games join scenarios on hash = scenario join heads on heads.game_id = games.id
                       join steps on (steps.game_id, steps.seq) = (heads.game_id, heads.seq)
               ), items (id, owner, last_used, bytes, is_finished, description) as (
                   select id::text, owner, at, bytes, status = 'finished', status || ' ' || scenario
                   from played where $1 = 'game' and convention is null
                   union all
                   select id, owner, created_at, octet_length(toml),
                       not exists (select from played where scenario = uploads.id and status <> 'finished'), summary
                   from uploads where $1 = 'upload'
                   union all
                   select conventions.id::text, conventions.owner, greatest(created_at, max(at)),
                       octet_length(state) + coalesce(sum(bytes), 0)::bigint,
                       coalesce(bool_and(status = 'finished'), true), 'tables: ' || count(played.id)
                   from conventions left join played on convention = conventions.id where $1 = 'convention'
                   group by conventions.id
               )
               select items.id as "id!", (extract(epoch from last_used) * 1000)::bigint as "last_used!",
                      bytes as "bytes!", name as "key?", description as "description!"
               from items left join api_keys on api_keys.id = owner
               where (cardinality($2::text[]) = 0 or items.id = any($2))
                   and ($3::float8 is null or extract(epoch from now() - last_used) >= $3 * 86400)
                   and ($4::text is null or $4 in (owner::text, name))
                   and (not $5 or owner is null) and (not $6 or is_finished)
               order by last_used, items.id"#,
            kind.name(),
            &selection.ids,
            selection.idle_days.map(f64::from),
            selection.key,
            selection.keyless,
            selection.finished,
        );
        let items = rows.map(|row| Item {
            id: row.id,
            last_used: Time::from_millis(row.last_used),
            bytes: row.bytes.cast_unsigned(),
            key: row.key,
            description: match kind {
                Kind::Upload => summary_from(&row.description).map(|summary| summary.name).unwrap_or_default(),
                _ => row.description,
            },
        });
        Ok(items.fetch_all(&mut *self.connection().await?).await?)
    }

    /// A running server notices within a second, and closes their sockets.
    pub async fn delete_items(&self, kind: Kind, items: &[Item]) -> Result<(), InventoryError> {
        let ids: Vec<Uuid> = items.iter().filter_map(|item| item.id.parse().ok()).collect();
        match kind {
            Kind::Game => {
                for batch in ids.chunks(GAMES_DELETED_AT_ONCE) {
                    self.delete_games(&Vec::from_iter(batch.iter().copied().map(GameId))).await?;
                }
            }
            Kind::Upload => {
                for item in items {
                    self.delete_upload(&item.id).await?;
                }
            }
            Kind::Convention => {
                for id in ids {
                    self.delete_convention(ConventionId(id)).await?;
                }
            }
        }
        Ok(())
    }

    /// Voids a game's host token, and gives the link with its new one.
    pub async fn replace_host_link(&self, game: &str, public_url: &str) -> Result<String, InventoryError> {
        let unknown = || InventoryError::UnknownGame(game.into());
        let (links, id) = (Links::public(public_url)?, GameId(game.parse().map_err(|_| unknown())?));
        let token = SecretDeriver::random().host_token();
        match self.replace_host_token(id, &secrets::hash(&token), None).await? {
            Committed::Yes => Ok(links.host(id, token).url),
            Committed::Conflict => Err(unknown()),
        }
    }

    /// What is stored for callers with no API key.
    pub(crate) async fn keyless_bytes(&self) -> sqlx::Result<u64> {
        let bytes = sqlx::query_scalar!(
            r#"select coalesce(sum(bytes), 0)::bigint as "bytes!" from (
                   select bytes from heads join games on id = game_id where owner is null
                   union all select octet_length(toml) from uploads where owner is null
                   union all select octet_length(toml) from scenarios
                       where id not in (select id from uploads)
                           and exists (select from games where scenario = hash and owner is null)
                   union all select octet_length(state) from conventions where owner is null
                   union all select octet_length(deed) + coalesce(octet_length(reply), 0)
                       from convention_retries join conventions on conventions.id = convention_id where owner is null
                   union all select octet_length(toml)
                       from convention_scenarios join conventions on conventions.id = convention_id where owner is null
                   union all select octet_length(sealed) from device_tokens where is_keyless
               ) as stored"#
        );
        Ok(bytes.fetch_one(&mut *self.connection().await?).await?.cast_unsigned())
    }
}
