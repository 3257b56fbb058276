//! A convention's organiser gives a table its result, or takes that back.
//!
//! The end of a game shows its secrets and its dice, so a ruling that may yet be withdrawn only pauses it.

use sandtable_api::{Event, GameResult, Time};

use super::{Game, Outcome, Rejection, RejectionKind};

impl Game {
    pub(super) fn ensure_no_ruling(&self) -> Result<(), Rejection> {
        let detail = "The organiser has given this table a result. Play goes on only if they take it back.";
        self.ledger.ruling.as_ref().map_or(Ok(()), |_| Err(Rejection::new(RejectionKind::GamePaused, detail)))
    }
}

impl Outcome {
    pub(super) fn rule(&mut self, result: &GameResult, ends: bool, now: Time) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        if ends {
            self.finish(result.clone());
        } else {
            self.reports.announce(Event { side: result.winner.clone(), ..Event::new("ruling", &result.text) });
            self.game.ledger.ruling = Some(result.clone());
            self.hold_clock(now);
        }
        Ok(())
    }

    pub(super) fn withdraw_ruling(&mut self, resume: bool, now: Time) -> Result<(), Rejection> {
        let no_ruling = || Rejection::new(RejectionKind::WrongTime, "This table has no ruling to take back.");
        self.game.ledger.ruling.take().ok_or_else(no_ruling)?;
        self.reports.announce(Event::new("ruling_withdrawn", "The organiser takes the ruling back. The game goes on."));
        if resume { self.resume(now) } else { Ok(()) }
    }
}
