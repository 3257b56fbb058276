//! The steps that time brings: the close of a live period, and a clock running out.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_api::{Input, Level, OnTimeout, Order, SeatId, Time};

use super::{Authorization, Games, LoadedGame, Snapshot};
use crate::error::Result;

impl Snapshot {
    /// When the game next needs a step that no request will bring.
    pub(super) fn wake_at(&self) -> Option<Time> {
        self.timer().into_iter().chain(self.computer_due_at()).min()
    }

    /// When the time that players have runs out.
    pub(super) fn timer(&self) -> Option<Time> {
        self.game.deadline().or_else(|| self.game.period_closes_at())
    }
}

impl Games {
    pub(super) async fn fire_timer(self: &Arc<Self>, loaded: &Arc<LoadedGame>, now: Time) -> Result<()> {
        let latest = self.latest(loaded).await?;
        if latest.timer().is_none_or(|due| now < due) {
            return Ok(());
        }
        let (game, asked_in) = (loaded.row.id, latest.game.asked_in());
        if self.store.was_stalled(game, asked_in).await? {
            let since = self.at(loaded, asked_in).await?.at;
            self.step(loaded, Authorization::Timer(now), Input::Outage { since }, None).await?;
            return self.store.set_stalled(game, None).await;
        }
        let input = match latest.game.deadline() {
            Some(deadline) => Input::Timeout { deadline, stand_ins: self.stand_ins(loaded, &latest).await },
            None => Input::TimeUp,
        };
        // The computer may have thought for a while, and the next decision must not be charged for that.
        self.step(loaded, Authorization::Timer(now.max(self.store.now())), input, None).await.map(drop)
    }

    /// The computer's orders for those who are late, if the clock calls for them. Where it fails, saved orders stand.
    async fn stand_ins(&self, loaded: &LoadedGame, latest: &Arc<Snapshot>) -> BTreeMap<SeatId, Vec<Order>> {
        let mut stand_ins = BTreeMap::new();
        if latest.game.on_timeout() == Some(OnTimeout::Computer) {
            for seat in latest.game.waiting_for() {
                let answer = self.think(loaded, latest, &seat, Level::default()).await;
                stand_ins.extend(answer.ok().and_then(|answer| Some((seat, answer.orders?))));
            }
        }
        stand_ins
    }
}
