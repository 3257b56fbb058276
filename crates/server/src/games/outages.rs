//! Time for which the service was down is given back to the players, in a step that comes before any other.

use std::sync::Arc;
use std::time::Duration;

use sandtable_api::{Input, Time};

use super::{Games, Slot, Snapshot};
use crate::error::Result;
use crate::store::Outage;
use crate::workers::unless_stuck;

const BEAT_INTERVAL: Duration = Duration::from_secs(1);
/// A node whose last beat is older than this may have been asleep, so it beats before it judges anyone late.
const STALE_MILLIS: i64 = 2_000;
/// A shorter gap in the pulse may be no more than a busy moment.
const SHORTEST_OUTAGE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Uptime {
    beat_at: Time,
    /// Oldest first. There is one for each restart, so they stay few.
    outages: Vec<Outage>,
}

impl Games {
    pub(crate) async fn keep_pulse(self: Arc<Self>) {
        loop {
            // A failure has been logged, and the next beat will find the gap.
            let _ = unless_stuck(async { self.beat(&mut *self.uptime.lock().await).await }).await;
            tokio::time::sleep(BEAT_INTERVAL).await;
        }
    }

    async fn beat(&self, uptime: &mut Uptime) -> Result<()> {
        let (now, known) = (self.store.now(), uptime.outages.last().map(|outage| outage.ended));
        self.store.beat(SHORTEST_OUTAGE).await?;
        let new = self.store.outages_after(known.unwrap_or_default()).await?;
        if !new.is_empty() {
            self.alarm.notify_one();
        }
        uptime.outages.extend(new);
        uptime.beat_at = now;
        Ok(())
    }

    /// Returns the game, with nothing more owed to it.
    pub(crate) async fn excuse_outages(&self, slot: &Arc<Slot>) -> Result<Arc<Snapshot>> {
        let excusing = async {
            let _turn = slot.turn.lock().await;
            loop {
                let latest = self.latest(slot).await?;
                if !self.excuse_an_outage(slot, &latest).await? {
                    return Ok(latest);
                }
            }
        };
        unless_stuck(excusing).await
    }

    /// Call it in the game's turn. Returns true if an outage was owed, so that `latest` is no longer the latest.
    ///
    /// The step is dated at the outage's end, so an outage is owed exactly when it ended after the game's last step.
    pub(super) async fn excuse_an_outage(&self, slot: &Arc<Slot>, latest: &Arc<Snapshot>) -> Result<bool> {
        if latest.timer().is_none() {
            return Ok(false);
        }
        let Some(outage) = self.first_outage_after(latest.at).await? else { return Ok(false) };
        let input = Input::Outage { since: outage.began.max(latest.at) };
        self.play_and_commit(slot, Arc::clone(latest), input, outage.ended, None, None).await?;
        Ok(true)
    }

    async fn first_outage_after(&self, time: Time) -> Result<Option<Outage>> {
        let mut uptime = self.uptime.lock().await;
        if self.store.now() > uptime.beat_at.plus_millis(STALE_MILLIS) {
            self.beat(&mut uptime).await?;
        }
        Ok(uptime.outages.get(uptime.outages.partition_point(|outage| outage.ended <= time)).copied())
    }
}
