//! The lease under which one node at a time moves a webhook's cursor. Each write holds only while the lease does.

use std::time::Duration;

use sandtable_api::{GameId, SeatId, Seq, Time, WebhookId};
use uuid::Uuid;

use super::webhooks::read_settings;
use super::{Hook, Store, seq_column, seq_from};
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) struct Lease {
    webhook: WebhookId,
    id: Uuid,
}

/// A webhook that this node may work on.
pub(crate) struct Claim {
    pub(crate) hook: Hook,
    pub(crate) lease: Lease,
    /// The game's head when it was claimed. No later step is sent, since it may be the one that ends the webhook.
    pub(crate) latest: Seq,
    pub(crate) cursor: Cursor,
    /// Since the last success.
    pub(crate) failures: u32,
    pub(crate) failing_since: Option<Time>,
}

/// How far a webhook has got.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub(crate) delivered: Seq,
    /// Whatever else its format must remember.
    pub(crate) memory: Option<String>,
}

impl Store {
    /// Takes up to `most` that are due, but none for the `busy` receivers, and none that last failed unless `retries`.
    pub(crate) async fn claim_webhooks(
        &self,
        max: u16,
        busy: &[String],
        retries: bool,
        term: Duration,
    ) -> Result<Vec<Claim>> {
        let lease = Uuid::new_v4();
        let rows = sqlx::query!(
            "with due as materialized (
                 select id from webhooks
                 where due_at <= now() and not paused and receiver <> all($2) and ($5 or failures = 0)
                 order by due_at limit $1 for update skip locked
             )
             update webhooks
             set lease = $3, held_until = now() + make_interval(secs => $4), due_at = now() + make_interval(secs => $4)
             from due where webhooks.id = due.id
             returning webhooks.id, game_id, seat, settings, receiver, secret, latest, delivered, memory, failures,
                       (extract(epoch from failing_since) * 1000)::bigint as failing_since",
            i64::from(max),
            busy,
            lease,
            term.as_secs_f64(),
            retries,
        );
        let claims = rows.fetch_all(&mut *self.connection().await?).await?.into_iter().filter_map(|row| {
            let (id, game, settings) = (WebhookId(row.id), GameId(row.game_id), read_settings(&row.settings).ok()?);
            let seat = row.seat.map(SeatId::from);
            Some(Claim {
                hook: Hook { id, game, seat, settings, receiver: row.receiver, secret: row.secret },
                lease: Lease { webhook: id, id: lease },
                latest: seq_from(row.latest),
                cursor: Cursor { delivered: seq_from(row.delivered), memory: row.memory },
                failures: row.failures.cast_unsigned(),
                failing_since: row.failing_since.map(Time::from_millis),
            })
        });
        Ok(claims.collect())
    }

    /// Returns false if the lease has ended.
    pub(crate) async fn renew_lease(&self, lease: Lease, term: Duration) -> Result<bool> {
        let renewed = sqlx::query!(
            "update webhooks
             set held_until = now() + make_interval(secs => $3), due_at = now() + make_interval(secs => $3)
             where id = $1 and lease = $2",
            lease.webhook.0,
            lease.id,
            term.as_secs_f64(),
        );
        Ok(renewed.execute(&mut *self.connection().await?).await?.rows_affected() == 1)
    }

    /// Returns false if the lease has ended.
    pub(crate) async fn move_cursor(&self, lease: Lease, cursor: &Cursor) -> Result<bool> {
        let moved = sqlx::query!(
            "update webhooks set delivered = $3, memory = $4, failures = 0, failing_since = null
             where id = $1 and lease = $2",
            lease.webhook.0,
            lease.id,
            seq_column(cursor.delivered),
            cursor.memory,
        );
        Ok(moved.execute(&mut *self.connection().await?).await?.rows_affected() == 1)
    }

    /// It falls due at `wake_at`, or as soon as it is behind its game.
    pub(crate) async fn release_webhook(&self, lease: Lease, wake_at: Option<Time>) -> Result<()> {
        let release = sqlx::query!(
            "update webhooks set lease = null, held_until = null,
                 due_at = case when latest > delivered then now() else to_timestamp($3::bigint / 1000.0) end
             where id = $1 and lease = $2",
            lease.webhook.0,
            lease.id,
            wake_at.map(Time::as_millis),
        );
        Ok(release.execute(&mut *self.connection().await?).await.map(drop)?)
    }

    /// With no `wait`, it is disabled.
    pub(crate) async fn fail_webhook(&self, lease: Lease, error: &str, wait: Option<Duration>) -> Result<()> {
        let failure = sqlx::query!(
            "update webhooks set lease = null, error = $3, error_at = now(), disabled = $4::float8 is null,
                 failures = failures + 1, failing_since = coalesce(failing_since, now()),
                 held_until = now() + make_interval(secs => $4), due_at = now() + make_interval(secs => $4)
             where id = $1 and lease = $2",
            lease.webhook.0,
            lease.id,
            error,
            wait.map(|wait| wait.as_secs_f64()),
        );
        Ok(failure.execute(&mut *self.connection().await?).await.map(drop)?)
    }
}
