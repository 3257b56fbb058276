//! Steps of many games share one transaction, and so one wait for the disk.

use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{Connection, Postgres};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::appending::{BEGIN, append};
use super::commit::finish;
use super::pool::with_timeout;
use super::{Commit, Committed, Store, one_line};
use crate::error::{Error, Result};
use crate::monitoring::QUEUE_LENGTH;
use crate::workers::has_backlog;

const MAX_BATCH_SIZE: usize = 128;
/// Each batch has a cost of its own. While steps are queuing for a core, batches begin no more often than this.
const BUSY_INTERVAL: Duration = Duration::from_millis(15);

/// A queued commit. It is returned to its sender unless its batch is known to have written it.
pub(super) struct Queued {
    commit: Commit,
    reply: oneshot::Sender<Option<Commit>>,
}

impl Store {
    /// As [`Self::commit`], but batched with other games' steps, unless it creates a game or changes a credential.
    pub(crate) async fn commit_batched(&self, commit: Commit) -> Result<Committed> {
        if commit.creates.is_some() || !commit.credentials.is_empty() {
            return Box::pin(self.commit(&commit)).await;
        }
        let (reply, left_over) = oneshot::channel();
        self.queue.send(Queued { commit, reply }).map_err(Error::unavailable)?;
        match left_over.await.map_err(Error::unavailable)? {
            Some(commit) => Box::pin(self.commit(&commit)).await,
            None => Ok(Committed::Yes),
        }
    }

    /// Needs no bound on its queue, because each game has one step in flight.
    pub(super) async fn commit_batches(self, mut queue: mpsc::UnboundedReceiver<Queued>) {
        let (mut batch, length) = (Vec::new(), || metrics::gauge!(QUEUE_LENGTH, "queue" => "commits"));
        let mut kept = None;
        while self.pool.close_event().do_until(queue.recv_many(&mut batch, MAX_BATCH_SIZE)).await.is_ok() {
            let (began, size) = (Instant::now(), batch.len());
            length().set((size + queue.len()) as f64);
            let commits: Vec<_> = batch.iter().map(|queued| &queued.commit).collect();
            let written = with_timeout(self.write_batch(&commits, &mut kept)).await.unwrap_or_else(|cause| {
                tracing::warn!(cause = one_line(&cause), size, "a batch failed, so its steps are sent singly");
                Vec::new()
            });
            for Queued { commit, reply } in batch.drain(..) {
                // It fails only if the step has been given up as stuck.
                let _ = reply.send((!written.contains(&commit.attempt)).then_some(commit));
            }
            length().set(queue.len() as f64);
            if has_backlog() {
                sleep_until(began + BUSY_INTERVAL).await;
            }
            // The pool rotates its connections, but the one just used is fastest, so it is kept while work waits.
            kept = kept.filter(|_| !queue.is_empty());
        }
    }

    /// Returns the attempts that were written. It leaves its connection in `kept`, if all went well.
    async fn write_batch(
        &self,
        commits: &[&Commit],
        kept: &mut Option<PoolConnection<Postgres>>,
    ) -> sqlx::Result<Vec<Uuid>> {
        let began = Instant::now();
        let mut connection = match kept.take() {
            Some(connection) => connection,
            None => self.connection().await?,
        };
        let mut transaction = connection.begin_with(BEGIN).await?;
        let written = append(commits, &mut transaction).await?;
        finish(transaction, began).await?;
        *kept = Some(connection);
        Ok(written)
    }
}
