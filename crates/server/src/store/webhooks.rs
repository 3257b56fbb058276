//! Webhooks as their owners see them: registered, listed and removed.

use sandtable_api::{GameId, NewWebhook, SeatId, Seq, Time, WebhookError, WebhookId};
use uuid::Uuid;

use super::commit::ROW_OVERHEAD;
use super::credentials::insert_receipt;
use super::keys::ensure_live;
use super::{Committed, DatabaseError, Store, seq_column, seq_from};
use crate::error::{Error, Result};
use crate::retry::Receipt;

/// What never changes about a webhook.
pub(crate) struct Hook {
    pub(crate) id: WebhookId,
    pub(crate) game: GameId,
    /// Absent for the host's.
    pub(crate) seat: Option<SeatId>,
    pub(crate) settings: NewWebhook,
    /// The scheme, host and port.
    pub(crate) receiver: String,
    pub(crate) secret: String,
}

pub(crate) struct ListedHook {
    pub(crate) id: WebhookId,
    pub(crate) seat: Option<SeatId>,
    pub(crate) settings: NewWebhook,
    pub(crate) delivered: Seq,
    pub(crate) retry_at: Option<Time>,
    pub(crate) last_error: Option<WebhookError>,
    pub(crate) disabled: bool,
    pub(crate) paused: bool,
}

impl Store {
    /// A conflict unless the game is still at `head` with that many `others`, so that the caller's checks still hold.
    pub(crate) async fn add_webhook(
        &self,
        hook: &Hook,
        head: Seq,
        others: usize,
        owner: Option<Uuid>,
        receipt: Option<&Receipt>,
    ) -> Result<Committed> {
        let mut transaction = self.begin().await?;
        let added = sqlx::query!(
            "with head as (
                 update heads set has_webhooks = true, bytes = bytes + $8 where game_id = $2 and seq = $3 returning seq
             )
             insert into webhooks (id, game_id, seat, settings, receiver, secret, latest, delivered, due_at)
             select $1, $2, $4, $5, $6, $7, seq, seq, now() from head on conflict do nothing",
            hook.id.0,
            hook.game.0,
            seq_column(head),
            hook.seat.as_ref().map(SeatId::as_str),
            serde_json::to_string(&hook.settings).map_err(Error::internal)?,
            hook.receiver,
            hook.secret,
            ROW_OVERHEAD.cast_signed(),
        );
        let all = sqlx::query_scalar!(r#"select count(*) as "count!" from webhooks where game_id = $1"#, hook.game.0);
        if added.execute(&mut *transaction).await?.rows_affected() == 0
            || usize::try_from(all.fetch_one(&mut *transaction).await?) != Ok(others + 1)
            || !insert_receipt(receipt, hook.game, head, &mut transaction).await?
        {
            return Ok(Committed::Conflict);
        }
        if hook.seat.is_none() {
            ensure_live(owner, &mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(Committed::Yes)
    }

    /// Everyone's, oldest first.
    pub(crate) async fn webhooks(&self, game: GameId) -> Result<Vec<ListedHook>> {
        let rows = sqlx::query!(
            "select id, seat, settings, delivered, failures, error, disabled, paused,
                    (extract(epoch from due_at) * 1000)::bigint as due_at,
                    (extract(epoch from error_at) * 1000)::bigint as error_at
             from webhooks where game_id = $1 order by created_at",
            game.0,
        );
        let mut hooks = Vec::new();
        for row in rows.fetch_all(&mut *self.connection().await?).await? {
            let error = |(text, at)| WebhookError { at: Time::from_millis(at), text };
            hooks.push(ListedHook {
                id: WebhookId(row.id),
                seat: row.seat.map(SeatId::from),
                settings: read_settings(&row.settings)?,
                delivered: seq_from(row.delivered),
                retry_at: row.due_at.filter(|_| row.failures > 0 && !row.paused).map(Time::from_millis),
                last_error: row.error.zip(row.error_at).map(error),
                disabled: row.disabled,
                paused: row.paused,
            });
        }
        Ok(hooks)
    }

    /// Returns false if that seat, or the host, has no such webhook.
    pub(crate) async fn delete_webhook(&self, game: GameId, seat: Option<&SeatId>, id: WebhookId) -> Result<bool> {
        let deleted = sqlx::query!(
            "delete from webhooks where id = $1 and game_id = $2 and seat is not distinct from $3",
            id.0,
            game.0,
            seat.map(SeatId::as_str),
        );
        Ok(deleted.execute(&mut *self.connection().await?).await?.rows_affected() == 1)
    }

    /// How many a restore has paused.
    pub async fn paused_webhooks(&self) -> Result<u64, DatabaseError> {
        let count = sqlx::query_scalar!(r#"select count(*) as "count!" from webhooks where paused"#);
        Ok(count.fetch_one(&self.pool).await?.cast_unsigned())
    }

    /// Returns how many were paused. The pause does not count as time for which a receiver has been failing.
    pub async fn resume_webhooks(&self) -> Result<u64, DatabaseError> {
        let resume = sqlx::query!("update webhooks set paused = false, failing_since = null where paused");
        Ok(resume.execute(&self.pool).await?.rows_affected())
    }
}

/// Only a later release writes settings that this one cannot read. The cause is not logged, since it may quote the URL.
pub(super) fn read_settings(json: &str) -> Result<NewWebhook> {
    serde_json::from_str(json).map_err(|_| Error::newer_format())
}
