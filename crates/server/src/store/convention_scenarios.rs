//! A convention's own copies of the uploaded scenarios that its rounds use.

use sandtable_api::{ConventionId, ScenarioId};
use sandtable_convention::Convention;
use sandtable_rules::Scenario;
use sqlx::PgConnection;

use super::Store;
use crate::error::Result;
use crate::packed;
use crate::workers::off_thread;

/// An upload that a convention is about to use.
pub(crate) struct NewCopy {
    pub(crate) scenario: Scenario,
    /// The ids of all that its rounds use.
    pub(crate) in_use: Vec<String>,
}

impl Store {
    pub(crate) async fn copied_scenarios(&self, id: ConventionId) -> Result<Vec<ScenarioId>> {
        let ids = sqlx::query_scalar!("select id from convention_scenarios where convention_id = $1 order by id", id.0);
        Ok(ids.fetch_all(&mut *self.connection().await?).await?.into_iter().map(ScenarioId::from).collect())
    }

    /// Its text.
    pub(crate) async fn copied_scenario(&self, id: ConventionId, scenario: &ScenarioId) -> Result<Option<String>> {
        let toml = sqlx::query_scalar!(
            "select toml from convention_scenarios where convention_id = $1 and id = $2",
            id.0,
            scenario.as_str(),
        );
        Ok(toml.fetch_optional(&mut *self.connection().await?).await?)
    }

    /// Makes the copies for conventions that were stored before there were any. SQL cannot, since it would have to
    /// decompress their state.
    pub(super) async fn copy_scenarios_of_older_conventions(&self) -> sqlx::Result<()> {
        let ids = sqlx::query_scalar!("select id from conventions where not has_copies");
        let ids = ids.fetch_all(&mut *self.connection().await?).await?;
        for id in ids {
            let state = sqlx::query_scalar!("select state from conventions where id = $1", id);
            let Some(state) = state.fetch_optional(&mut *self.connection().await?).await? else { continue };
            // One damaged convention must not stop every upload from being deleted.
            let Ok(convention) = off_thread(move || packed::decode::<Convention>(&state)).await else { continue };
            let in_use: Vec<String> = convention.scenarios().iter().map(ToString::to_string).collect();
            let copying = sqlx::query!(
                "with marked as (update conventions set has_copies = true where id = $1 returning id)
                 insert into convention_scenarios (convention_id, id, toml)
                 select marked.id, uploads.id, toml from marked, uploads where uploads.id = any($2)
                 on conflict do nothing",
                id,
                &in_use,
            );
            copying.execute(&mut *self.connection().await?).await?;
        }
        Ok(())
    }
}

impl NewCopy {
    /// Unused copies go only when another comes, so that a round can be deleted and paired again with its scenario.
    pub(super) async fn write(&self, id: ConventionId, connection: &mut PgConnection) -> sqlx::Result<()> {
        let copying = sqlx::query!(
            "with unused as (delete from convention_scenarios where convention_id = $1 and id <> all($4))
             insert into convention_scenarios (convention_id, id, toml) values ($1, $2, $3) on conflict do nothing",
            id.0,
            self.scenario.id().as_str(),
            self.scenario.toml(),
            &self.in_use,
        );
        copying.execute(connection).await.map(drop)
    }
}
