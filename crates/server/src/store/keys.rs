//! API keys, as the person who runs the server manages them.

use sandtable_api::{Time, tidy_name};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Store, one_line};
use crate::error::{Code, Error};
use crate::secrets::{self, SecretDeriver};

/// All that is kept of an API key, but for its hash.
#[derive(Clone, Debug, PartialEq)]
pub struct ApiKey {
    pub id: Uuid,
    pub name: String,
    pub created: Time,
    pub revoked: Option<Time>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    #[error("the key's name will not do. {0}")]
    BadName(String),
    #[error("there is already a key named {0:?}; choose another name, or revoke that key first")]
    NameTaken(String),
    #[error("no key in use has the id or name {0:?}; `sandtable key list` shows them")]
    Unknown(String),
    #[error("the database failed: {}", one_line(.0))]
    Database(sqlx::Error),
}

impl Store {
    /// Returns the key, which cannot be had again.
    pub async fn create_key(&self, name: &str) -> Result<String, KeyError> {
        let name = tidy_name(name).map_err(KeyError::BadName)?;
        let key = SecretDeriver::random().api_key();
        let inserted = sqlx::query!(
            "insert into api_keys (id, name, hash) values ($1, $2, $3) on conflict do nothing",
            Uuid::new_v4(),
            name,
            &secrets::hash(&key),
        )
        .execute(&self.pool)
        .await
        .map_err(KeyError::Database)?;
        if inserted.rows_affected() == 0 { Err(KeyError::NameTaken(name)) } else { Ok(key) }
    }

    /// Oldest first, revoked ones included.
    pub async fn list_keys(&self) -> Result<Vec<ApiKey>, KeyError> {
        sqlx::query!(
            r#"select id, name, (extract(epoch from created_at) * 1000)::bigint as "created!",
                      (extract(epoch from revoked_at) * 1000)::bigint as revoked
               from api_keys order by created_at"#
        )
        .map(|row| ApiKey {
            id: row.id,
            name: row.name,
            created: Time::from_millis(row.created),
            revoked: row.revoked.map(Time::from_millis),
        })
        .fetch_all(&self.pool)
        .await
        .map_err(KeyError::Database)
    }

    /// The games that the key created go on, and their own tokens still work. Their hosts' webhooks stop.
    pub async fn revoke_key(&self, id_or_name: &str) -> Result<(), KeyError> {
        let revoking = async {
            let mut transaction = self.pool.begin().await?;
            let key = sqlx::query_scalar!(
                "update api_keys set revoked_at = now() where id = (
                     select id from api_keys where revoked_at is null and $1 in (id::text, name) order by name = $1 limit 1
                 ) returning id",
                id_or_name.trim(),
            );
            let key = key.fetch_optional(&mut *transaction).await?;
            // A statement of its own, so that it sees a webhook whose registering held the key's row.
            let disabling = sqlx::query!(
                "update webhooks set disabled = true, lease = null, due_at = null, held_until = null, error_at = now(),
                     error = 'The API key that created this game was revoked.'
                 where seat is null and not disabled and game_id in (select id from games where owner = $1)",
                key,
            );
            disabling.execute(&mut *transaction).await?;
            transaction.commit().await.map(|()| key)
        };
        revoking.await.map_err(KeyError::Database)?.map(drop).ok_or_else(|| KeyError::Unknown(id_or_name.into()))
    }

    pub(crate) async fn ensure_key_is_live(&self, key: Uuid) -> Result<(), Error> {
        ensure_live(Some(key), &mut *self.connection().await?).await
    }
}

/// In a transaction, the key then stays live until the commit.
pub(super) async fn ensure_live(key: Option<Uuid>, connection: &mut PgConnection) -> Result<(), Error> {
    let revoked = sqlx::query_scalar!("select revoked_at is not null from api_keys where id = $1 for share", key);
    if revoked.fetch_optional(connection).await?.flatten() == Some(true) {
        let detail = "The API key that created this was revoked. Its games go on, but it can start no more, nor add a \
                      host's webhook.";
        return Err(Error::new(Code::Forbidden, detail));
    }
    Ok(())
}
