//! Time for which the service was down is given back to the players, in a step that comes before any other.

use std::sync::Arc;
use std::time::Duration;

use sandtable_api::{Input, Time};

use super::{Games, LoadedGame, Snapshot};
use crate::error::Result;
use crate::store::Outage;
use crate::workers::with_work_timeout;

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// A node whose last heartbeat is older than this may have been suspended, so it sends one before any time-out.
const STALE_MILLIS: i64 = 2_000;
/// A shorter gap between heartbeats may only mean that the node was busy.
const MIN_OUTAGE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Uptime {
    heartbeat_at: Time,
    /// Oldest first. There is one for each restart, so they stay few.
    outages: Vec<Outage>,
}

impl Games {
    pub(crate) async fn run_heartbeat(self: Arc<Self>) {
        loop {
            // A failure has been logged, and the next heartbeat will find the gap.
            let _ = with_work_timeout(async { self.heartbeat(&mut *self.uptime.lock().await).await }).await;
            tokio::time::sleep(HEARTBEAT_INTERVAL).await;
        }
    }

    async fn heartbeat(&self, uptime: &mut Uptime) -> Result<()> {
        let (now, known) = (self.store.now(), uptime.outages.last().map(|outage| outage.ended));
        self.store.heartbeat(MIN_OUTAGE).await?;
        let new = self.store.outages_after(known.unwrap_or_default()).await?;
        if !new.is_empty() {
            self.timer_set.notify_one();
        }
        uptime.outages.extend(new);
        uptime.heartbeat_at = now;
        Ok(())
    }

    /// Refunds every outage that the game is owed, and returns its latest step.
    pub(crate) async fn refund_downtime(&self, loaded: &Arc<LoadedGame>) -> Result<Arc<Snapshot>> {
        let refunding = async {
            let _guard = loaded.step_lock.lock().await;
            loop {
                let latest = self.latest(loaded).await?;
                if !self.refund_next_outage(loaded, &latest).await? {
                    return Ok(latest);
                }
            }
        };
        with_work_timeout(refunding).await
    }

    /// Call it under the game's step lock. Returns true if an outage was owed, in which case `latest` is now stale.
    ///
    /// The step is dated at the outage's end, so an outage is owed exactly when it ended after the game's last step.
    pub(super) async fn refund_next_outage(&self, loaded: &Arc<LoadedGame>, latest: &Arc<Snapshot>) -> Result<bool> {
        if latest.timer().is_none() {
            return Ok(false);
        }
        let Some(outage) = self.first_outage_after(latest.at).await? else { return Ok(false) };
        let input = Input::Outage { since: outage.began.max(latest.at) };
        self.play_and_commit(loaded, Arc::clone(latest), input, outage.ended, None, None).await?;
        Ok(true)
    }

    async fn first_outage_after(&self, time: Time) -> Result<Option<Outage>> {
        let mut uptime = self.uptime.lock().await;
        if self.store.now() > uptime.heartbeat_at.plus_millis(STALE_MILLIS) {
            self.heartbeat(&mut uptime).await?;
        }
        Ok(uptime.outages.get(uptime.outages.partition_point(|outage| outage.ended <= time)).copied())
    }
}
