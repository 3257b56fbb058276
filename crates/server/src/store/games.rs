//! Games, their frozen scenarios and their heads.

use std::collections::HashMap;

use sandtable_api::{ConventionId, GameId, PlayerId, ScenarioId, Seq};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Store, seq_from};
use crate::error::Result;

/// What never changes about a game.
#[derive(Clone)]
pub(crate) struct GameRow {
    pub(crate) id: GameId,
    /// The hash of its frozen scenario.
    pub(crate) scenario: Vec<u8>,
    /// The API key that created it.
    pub(crate) owner: Option<Uuid>,
    /// Seeds the computer's orders and suggestions. It is not the dice seed, so they tell nothing of the dice.
    pub(crate) advice_secret: Vec<u8>,
    pub(crate) convention: Option<ConventionId>,
    /// The convention's players at this table, in the order of the seats.
    pub(crate) players: Vec<PlayerId>,
}

impl Store {
    pub(crate) async fn game(&self, id: GameId) -> Result<Option<GameRow>> {
        let row =
            sqlx::query!("select scenario, owner, advice_secret, convention, players from games where id = $1", id.0)
                .fetch_optional(&mut *self.connection().await?)
                .await?;
        Ok(row.map(|row| GameRow {
            id,
            scenario: row.scenario,
            owner: row.owner,
            advice_secret: row.advice_secret,
            convention: row.convention.map(ConventionId),
            players: row.players.into_iter().map(PlayerId::from).collect(),
        }))
    }

    /// The id and text of a frozen scenario.
    pub(crate) async fn scenario(&self, hash: &[u8]) -> Result<(ScenarioId, String)> {
        let row = sqlx::query!("select id, toml from scenarios where hash = $1", hash)
            .fetch_one(&mut *self.connection().await?)
            .await?;
        Ok((row.id.into(), row.toml))
    }

    /// The last step of a game, and the bytes that it stores, unless it has been deleted.
    pub(crate) async fn head(&self, id: GameId) -> Result<Option<(Seq, u64)>> {
        let head = sqlx::query!("select seq, bytes from heads where game_id = $1", id.0);
        let head = head.fetch_optional(&mut *self.connection().await?).await?;
        Ok(head.map(|head| (seq_from(head.seq), head.bytes.cast_unsigned())))
    }

    pub(crate) async fn heads(&self, ids: &[GameId]) -> Result<HashMap<GameId, Seq>> {
        let ids: Vec<Uuid> = ids.iter().map(|id| id.0).collect();
        let rows = sqlx::query!("select game_id, seq from heads where game_id = any($1)", &ids)
            .fetch_all(&mut *self.connection().await?)
            .await?;
        Ok(rows.into_iter().map(|row| (GameId(row.game_id), seq_from(row.seq))).collect())
    }

    /// Those that an API key created.
    pub(crate) async fn count_games(&self, key: Uuid) -> Result<u64> {
        let held = sqlx::query_scalar!(r#"select count(*) as "held!" from games where owner = $1"#, key);
        Ok(held.fetch_one(&mut *self.connection().await?).await?.cast_unsigned())
    }

    pub(crate) async fn delete_games(&self, ids: &[GameId]) -> sqlx::Result<()> {
        let mut transaction = self.begin().await?;
        delete_games(ids, &mut transaction).await?;
        transaction.commit().await
    }
}

pub(super) async fn delete_games(ids: &[GameId], connection: &mut PgConnection) -> sqlx::Result<()> {
    let ids: Vec<Uuid> = ids.iter().map(|id| id.0).collect();
    // The heads first, as a commit takes them, or the two could deadlock.
    sqlx::query!("delete from heads where game_id = any($1)", &ids).execute(&mut *connection).await?;
    // Then the owners, as placing steps in a feed does.
    sqlx::query!(
        "select 1 as found from api_keys where id in (select owner from games where id = any($1)) for no key update",
        &ids,
    )
    .fetch_all(&mut *connection)
    .await?;
    sqlx::query!("delete from games where id = any($1)", &ids).execute(&mut *connection).await?;
    super::uploads::delete_unused_copies(connection).await
}
