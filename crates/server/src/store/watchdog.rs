//! Gives up on a database that has stopped answering. It limits each wait, since the whole job may be of any size.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::workers::lock;

const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// Clones share one deadline. A [`Store`](super::Store) resets it each time that it takes a connection.
#[derive(Clone)]
pub struct Watchdog {
    timeout: Duration,
    /// When the present wait began, and how long it may last.
    wait: Arc<Mutex<(Instant, Duration)>>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the database has not answered in {} seconds; check that PostgreSQL is running and that its disk is not full, \
     or raise --database-timeout",
    .0.as_secs()
)]
pub struct Unresponsive(Duration);

impl Watchdog {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, wait: Arc::new(Mutex::new((Instant::now(), timeout))) }
    }

    /// Abandons `work` if it goes for longer than the timeout without a reset.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Result<T, Unresponsive> {
        self.reset();
        let expiry = async {
            loop {
                let (began, allowed) = *lock(&self.wait);
                if began.elapsed() >= allowed {
                    return Unresponsive(allowed);
                }
                sleep(CHECK_INTERVAL).await;
            }
        };
        tokio::select! {
            biased;
            done = work => Ok(done),
            unresponsive = expiry => Err(unresponsive),
        }
    }

    pub(super) fn timeout(&self) -> Duration {
        self.timeout
    }

    pub(super) fn reset(&self) {
        self.allow_at_least(Duration::ZERO);
    }

    /// Holds until the next reset.
    pub(super) fn allow_at_least(&self, wait: Duration) {
        *lock(&self.wait) = (Instant::now(), wait.max(self.timeout));
    }

    /// SQL by which PostgreSQL gives up on a lock first. Otherwise it would run the statement after we had left.
    pub(super) fn lock_timeout_sql(&self) -> String {
        format!("set lock_timeout = {}", (self.timeout / 2).as_millis())
    }
}
