//! The computer as a player: when its seats are due, and what it answers.

use std::sync::Arc;

use sandtable_api::{Answer, Level, SeatId, Time};

use super::{Authorization, Games, LoadedGame, Snapshot};
use crate::error::{Code, Result};
use crate::secrets;

/// Between the steps of a game with nobody but the computer in it, so that it takes only a share of the server.
const UNATTENDED_PAUSE_MILLIS: i64 = 250;
/// Between answers in a live period. Just over a second, so that a gun which takes whole seconds to load is ready.
const LIVE_INTERVAL_MILLIS: i64 = 1_050;

impl Snapshot {
    fn awaited_computers(&self) -> Vec<(SeatId, Level)> {
        let awaited = self.game.waiting_for().into_iter();
        awaited.filter_map(|seat| self.game.computer(&seat).map(|level| (seat, level))).collect()
    }

    pub(super) fn computer_due_at(&self) -> Option<Time> {
        let computers = self.game.seats().filter(|(seat, _)| self.game.computer(seat).is_some()).count();
        let (seat, _) = (computers > 0 && !self.game.is_paused()).then(|| self.awaited_computers().pop())??;
        Some(match self.game.prompt(&seat).ok()?.opens_at {
            Some(opens_at) if self.at < opens_at => opens_at,
            Some(opens_at) => {
                let intervals = (self.at.as_millis() - opens_at.as_millis()) / LIVE_INTERVAL_MILLIS;
                opens_at.plus_millis((intervals + 1) * LIVE_INTERVAL_MILLIS)
            }
            None if computers == self.game.seats().count() => self.at.plus_millis(UNATTENDED_PAUSE_MILLIS),
            None => self.at,
        })
    }
}

impl Games {
    /// The computer's answer to a seat's prompt, from what that seat can see.
    pub(crate) async fn think(
        &self,
        loaded: &LoadedGame,
        at: &Arc<Snapshot>,
        seat: &SeatId,
        level: Level,
    ) -> Result<Answer> {
        let prompt = at.game.prompt(seat)?.id;
        let seed =
            secrets::derive(&loaded.row.advice_secret, &[seat.as_str().as_bytes(), &at.game.seq().0.to_be_bytes()]);
        let (at, seat, now) = (Arc::clone(at), seat.clone(), self.store.now());
        let thinking = move || Ok(sandtable_bots::suggest(&at.game, &seat, level, seed, now)?);
        let orders = self.computer_queue.run(loaded.row.id, thinking).await?;
        Ok(Answer { prompt, orders: Some(orders), text: None, ready: None })
    }

    /// Answers once for each computer seat that is due. A player that fails takes the defaults, so play never stalls.
    pub(super) async fn play_computer_seats(
        self: &Arc<Self>,
        loaded: &Arc<LoadedGame>,
        mut latest: Arc<Snapshot>,
        woken_at: Time,
    ) -> Result<()> {
        let now = || woken_at.max(self.store.now());
        if latest.computer_due_at().is_none_or(|due| now() < due) {
            return Ok(());
        }
        for (seat, level) in latest.awaited_computers() {
            let prompt = latest.game.prompt(&seat)?.id;
            let defaults = Answer { prompt, orders: Some(Vec::new()), text: None, ready: None };
            let answer = self.think(loaded, &latest, &seat, level).await.unwrap_or_else(|_| defaults.clone());
            let step = match self.answer(loaded, Authorization::Timer(now()), seat.clone(), answer, None).await {
                Err(error) if matches!(error.code, Code::IllegalOrders | Code::InvalidField | Code::Internal) => {
                    tracing::error!(game = %loaded.row.id, %seat, "the computer's orders failed, so it takes the defaults");
                    self.answer(loaded, Authorization::Timer(now()), seat, defaults, None).await
                }
                step => step,
            };
            latest = step?.snapshot;
        }
        Ok(())
    }
}
