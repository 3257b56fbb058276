//! Writes a step, with all that goes with it, exactly once or not at all.

use std::time::Duration;

use sandtable_api::{GameId, Status, Time};
use sandtable_rules::Scenario;
use sqlx::{PgConnection, Postgres, Transaction};
use tokio::time::Instant;
use uuid::Uuid;

use super::appending::{BEGIN, append};
use super::feed::write_metadata;
use super::{CredentialChange, GameRow, StepRow, Store, is_transient, seq_column};
use crate::error::Result;
use crate::monitoring::{COMMIT_SECONDS, COMMITS};
use crate::retry::Receipt;
use crate::secrets::Digest;

/// How often a request starts again after a [`Committed::Conflict`]. Each means that another request got through, so
/// only a flood of them reaches this.
pub(crate) const MAX_CONFLICTS: u32 = 32;
const MAX_ATTEMPTS: u32 = 3;
/// About what PostgreSQL adds to a step: its row, its indexes and its idempotency key.
pub(super) const ROW_OVERHEAD: u64 = 300;
const RESEND_PAUSE: Duration = Duration::from_millis(100);

/// One attempt at one step.
pub(crate) struct Commit {
    pub(crate) game: GameId,
    /// Present for step 1.
    pub(crate) creates: Option<(GameRow, Scenario)>,
    /// Tells this attempt from any other at the same `seq`.
    pub(crate) attempt: Uuid,
    pub(crate) step: StepRow,
    pub(crate) state: Vec<u8>,
    pub(crate) status: Status,
    pub(crate) wake_at: Option<Time>,
    /// The hash of a token that must still be good, if the caller has not seen to that.
    pub(crate) token: Option<Digest>,
    pub(crate) credentials: Vec<CredentialChange>,
    pub(crate) receipt: Option<Receipt>,
    /// As JSON. Only step 1 has any.
    pub(crate) metadata: Option<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Committed {
    Yes,
    /// The step's number or its idempotency key was taken, or its token or its game is gone. Nothing was written.
    Conflict,
}

impl Store {
    /// A connection lost during a commit leaves the outcome unknown, so the same attempt is sent again.
    pub(crate) async fn commit(&self, commit: &Commit) -> Result<Committed> {
        let mut attempts = 1;
        loop {
            match self.send(commit).await {
                Err(cause) if attempts < MAX_ATTEMPTS && is_transient(&cause) => {
                    tracing::warn!(%cause, game = %commit.game, seq = commit.step.seq.0, "sending a step again");
                    tokio::time::sleep(RESEND_PAUSE).await;
                    attempts += 1;
                }
                outcome => return Ok(outcome?),
            }
        }
    }

    async fn send(&self, commit: &Commit) -> sqlx::Result<Committed> {
        let began = Instant::now();
        let mut transaction = self.begin_with(BEGIN).await?;
        if commit.write(&mut transaction).await? {
            finish(transaction, began).await?;
            return Ok(Committed::Yes);
        }
        transaction.rollback().await?;
        // `write` waited for whichever transaction was in its way, so that one's step can now be seen.
        let winner = sqlx::query_scalar!(
            "select attempt from steps where game_id = $1 and seq = $2",
            commit.game.0,
            seq_column(commit.step.seq),
        )
        .fetch_optional(&mut *self.connection().await?)
        .await?;
        Ok(if winner == Some(commit.attempt) { Committed::Yes } else { Committed::Conflict })
    }
}

impl Commit {
    /// What it counts for against the limits on storage.
    pub(crate) fn bytes(&self) -> u64 {
        (self.step.input.len() + self.step.reports.len() + self.state.len()) as u64 + ROW_OVERHEAD
    }

    /// Returns false on a conflict, after which the transaction must be rolled back.
    pub(super) async fn write(&self, connection: &mut PgConnection) -> sqlx::Result<bool> {
        let has_head = match &self.creates {
            Some((row, scenario)) => insert_game(row, scenario, connection).await?,
            None => wait_for_head(self.game, connection).await?,
        };
        let is_appended = has_head
            && match append(&[self], connection).await {
                // A duplicate request has just created its own game.
                Err(sqlx::Error::Database(error)) if error.constraint() == Some("retries_pkey") => false,
                written => !written?.is_empty(),
            };
        if !is_appended {
            return Ok(false);
        }
        for change in &self.credentials {
            change.apply(self.game, connection).await?;
        }
        if let Some(json) = &self.metadata {
            write_metadata(self.game, json, connection).await?;
        }
        Ok(true)
    }
}

pub(super) async fn finish(transaction: Transaction<'_, Postgres>, began: Instant) -> sqlx::Result<()> {
    transaction.commit().await?;
    metrics::counter!(COMMITS).increment(1);
    metrics::histogram!(COMMIT_SECONDS).record(began.elapsed());
    Ok(())
}

/// Locks it. Returns false if the game is gone.
async fn wait_for_head(game: GameId, connection: &mut PgConnection) -> sqlx::Result<bool> {
    let locked = sqlx::query!("select from heads where game_id = $1 for update", game.0).execute(connection);
    Ok(locked.await?.rows_affected() == 1)
}

/// Inserts a game with its head before step 1. Returns false if it is there already.
async fn insert_game(row: &GameRow, scenario: &Scenario, connection: &mut PgConnection) -> sqlx::Result<bool> {
    let players: Vec<String> = row.players.iter().map(ToString::to_string).collect();
    let inserted = sqlx::query!(
        "with frozen as (
             insert into scenarios (hash, id, toml) values ($2, $3, $4) on conflict do nothing
         ), game as (
             insert into games (id, scenario, owner, advice_secret, convention, players) values ($1, $2, $5, $6, $7, $8)
             on conflict do nothing returning id
         )
         insert into heads (game_id, seq) select id, 0 from game",
        row.id.0,
        row.scenario,
        scenario.id().as_str(),
        scenario.toml(),
        row.owner,
        row.advice_secret,
        row.convention.map(|id| id.0),
        &players,
    );
    Ok(inserted.execute(connection).await?.rows_affected() == 1)
}
