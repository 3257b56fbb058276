//! Players' own scenarios.

use sandtable_api::ScenarioSummary;
use sandtable_rules::Scenario;
use sqlx::PgConnection;
use uuid::Uuid;

use super::Store;
use crate::error::{Error, Result};
use crate::secrets::Digest;

impl Store {
    /// Returns false if the same idempotency key was there first.
    pub(crate) async fn add_upload(
        &self,
        new: &Scenario,
        owner: Option<Uuid>,
        token: Option<&Digest>,
        retry: Option<&Digest>,
    ) -> Result<bool> {
        let summary = serde_json::to_string(&new.details().summary).map_err(Error::internal)?;
        let inserted = sqlx::query!(
            "insert into uploads (id, owner, retry, summary, toml, token) values ($1, $2, $3, $4, $5, $6)
             on conflict do nothing",
            new.id().as_str(),
            owner,
            retry.map(|hash| hash.as_slice()),
            summary,
            new.toml(),
            token.map(|hash| hash.as_slice()),
        );
        Ok(inserted.execute(&mut *self.connection().await?).await?.rows_affected() == 1)
    }

    /// The summary and text of what was uploaded with an idempotency key, and whether it has an owner's token.
    pub(crate) async fn uploaded_with(&self, retry: &Digest) -> Result<Option<(ScenarioSummary, String, bool)>> {
        let row = sqlx::query!("select summary, toml, token from uploads where retry = $1", retry.as_slice());
        let row = row.fetch_optional(&mut *self.connection().await?).await?;
        row.map(|row| Ok((summary_from(&row.summary)?, row.toml, row.token.is_some()))).transpose()
    }

    /// The text of an upload, and the API key that made it.
    pub(crate) async fn upload(&self, id: &str) -> Result<Option<(String, Option<Uuid>)>> {
        let row = sqlx::query!("select toml, owner from uploads where id = $1", id);
        Ok(row.fetch_optional(&mut *self.connection().await?).await?.map(|row| (row.toml, row.owner)))
    }

    /// Oldest first.
    pub(crate) async fn uploads_of(&self, owner: Uuid) -> Result<Vec<ScenarioSummary>> {
        let rows = sqlx::query_scalar!("select summary from uploads where owner = $1 order by created_at, id", owner);
        let rows = rows.fetch_all(&mut *self.connection().await?).await?;
        rows.iter().map(|summary| summary_from(summary)).collect()
    }

    pub(crate) async fn delete_upload(&self, id: &str) -> sqlx::Result<()> {
        // Not at start-up, since a node of an earlier release may store a convention after that.
        self.copy_scenarios_of_older_conventions().await?;
        let mut transaction = self.begin().await?;
        sqlx::query!("delete from uploads where id = $1", id).execute(&mut *transaction).await?;
        delete_unused_copies(&mut transaction).await?;
        transaction.commit().await
    }
}

/// The frozen copy of an upload goes once the upload and its last game have. One that is locked is being given a game.
pub(super) async fn delete_unused_copies(connection: &mut PgConnection) -> sqlx::Result<()> {
    let deleted = sqlx::query!(
        "delete from scenarios where hash in (
             select hash from scenarios
             where id like 'upload-%'
               and not exists (select from uploads where uploads.id = scenarios.id)
               and not exists (select from games where games.scenario = scenarios.hash)
             for update skip locked
         )",
    );
    deleted.execute(connection).await.map(drop)
}

pub(super) fn summary_from(json: &str) -> Result<ScenarioSummary> {
    serde_json::from_str(json).map_err(Error::internal)
}
