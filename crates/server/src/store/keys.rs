//! API keys, as the person who runs the server manages them.

use sandtable_api::{Time, tidy_name};
use uuid::Uuid;

use super::{Store, one_line};
use crate::secrets::{self, Mint};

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
        let key = Mint::random().api_key();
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

    /// The games that the key created go on, and their own tokens still work.
    pub async fn revoke_key(&self, id_or_name: &str) -> Result<(), KeyError> {
        let revoked = sqlx::query!(
            "update api_keys set revoked_at = now() where id = (
                 select id from api_keys where revoked_at is null and $1 in (id::text, name) order by name = $1 limit 1
             )",
            id_or_name.trim(),
        )
        .execute(&self.pool)
        .await
        .map_err(KeyError::Database)?;
        if revoked.rows_affected() == 0 { Err(KeyError::Unknown(id_or_name.into())) } else { Ok(()) }
    }
}
