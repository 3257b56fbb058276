//! Claims the webhooks that are due, and works on each in a task of its own, so that a slow receiver delays no other.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use metrics::{counter, gauge};
use sandtable_api::{Time, WebhookFormat};
use tokio::task::{Id, JoinError, JoinSet};

use super::http_sender::Failure;
use super::{backoff, channel, standard};
use crate::app::App;
use crate::error::{Code, Result};
use crate::monitoring::{DELIVERIES, WEBHOOKS_IN_FLIGHT};
use crate::store::{Claim, Cursor, Lease};
use crate::workers::with_work_timeout;

const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// Short, so that another node soon takes over from one that has died. It is renewed while a receiver is slow.
const LEASE_TERM: Duration = Duration::from_secs(6);
const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);
const CLAIMED_AT_ONCE: u16 = 8;
const MAX_IN_FLIGHT: usize = 256;
/// One receiver may have the webhooks of hundreds of games, and must not use all of [`MAX_IN_FLIGHT`].
const MAX_PER_RECEIVER: usize = 8;
/// After this long, a webhook goes to the back of the queue.
const TURN: Duration = Duration::from_secs(2);
const STUCK_AFTER: Duration = Duration::from_secs(60);

/// What came of looking at a webhook once.
pub(super) enum Attempt {
    Delivered(Cursor),
    Failed(Failure),
    /// The receiver will never take it in full, so it is skipped.
    Dropped(Cursor, Failure),
    /// It has nothing to send until its game moves, or until `wake_at`.
    Idle {
        cursor: Option<Cursor>,
        wake_at: Option<Time>,
    },
}

/// Stopping abandons what is in flight, which is sent again when its lease runs out.
pub(crate) async fn deliver(app: App) {
    let (mut tasks, mut receivers) = (JoinSet::new(), HashMap::<Id, String>::new());
    loop {
        while let Some(ended) = tasks.try_join_next_with_id() {
            receivers.remove(&id_of(ended));
        }
        let claims = match tasks.len() {
            MAX_IN_FLIGHT.. => Vec::new(),
            _ => {
                // Half of the capacity is kept for webhooks whose last delivery worked.
                let (busy, retries) = (busy(receivers.values()), tasks.len() < MAX_IN_FLIGHT / 2);
                with_work_timeout(app.store.claim_webhooks(CLAIMED_AT_ONCE, &busy, retries, LEASE_TERM))
                    .await
                    .unwrap_or_default()
            }
        };
        let may_be_more = claims.len() == usize::from(CLAIMED_AT_ONCE);
        for claim in claims {
            let receiver = claim.hook.receiver.clone();
            receivers.insert(tasks.spawn(work_under_lease(Arc::clone(&app), claim)).id(), receiver);
        }
        gauge!(WEBHOOKS_IN_FLIGHT).set(tasks.len() as f64);
        if !may_be_more {
            tokio::select! {
                Some(ended) = tasks.join_next_with_id() => drop(receivers.remove(&id_of(ended))),
                () = tokio::time::sleep(POLL_INTERVAL) => {}
            }
        }
    }
}

fn id_of(ended: Result<(Id, ()), JoinError>) -> Id {
    ended.map_or_else(|panic| panic.id(), |(id, ())| id)
}

fn busy<'a>(in_flight: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut counts = HashMap::<&String, usize>::new();
    in_flight.for_each(|receiver| *counts.entry(receiver).or_default() += 1);
    counts.into_iter().filter(|(_, count)| *count >= MAX_PER_RECEIVER).map(|(name, _)| name.clone()).collect()
}

/// A failure of the database has been logged, and the lease will run out.
async fn work_under_lease(app: App, claim: Claim) {
    tokio::select! {
        () = keep_lease(&app, claim.lease) => {}
        _ = tokio::time::timeout(STUCK_AFTER, work(&app, claim)) => {}
    }
}

/// Returns when the lease is known to be lost, as it is when the webhook is removed.
async fn keep_lease(app: &App, lease: Lease) {
    loop {
        tokio::time::sleep(RENEWAL_INTERVAL).await;
        if let Ok(false) = with_work_timeout(app.store.renew_lease(lease, LEASE_TERM)).await {
            return;
        }
    }
}

async fn work(app: &App, mut claim: Claim) -> Result<()> {
    let started = Instant::now();
    while started.elapsed() < TURN {
        let attempt = match claim.hook.settings.format {
            WebhookFormat::Discord => channel::post_next(app, &claim).await,
            _ => standard::send_next(app, &claim).await,
        };
        match attempt {
            Ok(Attempt::Delivered(cursor)) => {
                counter!(DELIVERIES, "outcome" => "delivered").increment(1);
                if !app.store.move_cursor(claim.lease, &cursor).await? {
                    return Ok(());
                }
                claim = Claim { cursor, failures: 0, failing_since: None, ..claim };
            }
            Ok(Attempt::Failed(failure)) => return record(app, &claim, failure).await,
            Ok(Attempt::Dropped(cursor, failure)) => {
                app.store.move_cursor(claim.lease, &cursor).await?;
                return record(app, &claim, failure).await;
            }
            Ok(Attempt::Idle { cursor, wake_at }) => {
                if let Some(cursor) = cursor {
                    app.store.move_cursor(claim.lease, &cursor).await?;
                }
                return app.store.release_webhook(claim.lease, wake_at).await;
            }
            Err(error) if error.code == Code::Internal => {
                return record(app, &claim, Failure::new("The server failed to prepare a delivery. Report it.")).await;
            }
            Err(error) => return Err(error),
        }
    }
    app.store.release_webhook(claim.lease, Some(app.store.now())).await
}

async fn record(app: &App, claim: &Claim, failure: Failure) -> Result<()> {
    let failing_for = claim.failing_since.map_or(0, |since| app.store.now().as_millis() - since.as_millis());
    let failing_for = Duration::from_millis(failing_for.try_into().unwrap_or_default());
    let wait = backoff::wait(claim.failures, failing_for, failure.retry_after, rand::random());
    let wait = wait.filter(|_| !failure.is_final);
    counter!(DELIVERIES, "outcome" => if wait.is_some() { "failed" } else { "disabled" }).increment(1);
    let (game, webhook) = (claim.hook.game, claim.hook.id);
    tracing::info!(%game, %webhook, cause = failure.text, disabled = wait.is_none(), "a delivery failed");
    app.store.fail_webhook(claim.lease, &failure.text, wait).await
}
