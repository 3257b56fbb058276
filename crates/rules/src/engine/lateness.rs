//! Going on without those who are still deciding: at the host's word, at the deadline, or when time is called.

use std::collections::BTreeMap;

use sandtable_api::{Event, GameResult, OnTimeout, Order, SeatId, Seq, SideId, Time};

use super::answer::Answer;
use super::seats::Seat;
use super::steps::about;
use super::{Outcome, Rejection, RejectionKind};
use crate::prose::{all_of, capitalised};

type StandIns = BTreeMap<SeatId, Vec<Order>>;

impl Outcome {
    pub(super) fn advance(&mut self, seen: Option<Seq>, now: Time) -> Result<(), Rejection> {
        self.game.ensure_running()?;
        if seen.is_some_and(|seen| seen < self.game.ledger.asked_in) {
            let detail = "Play has moved on by itself. See who is awaited now, before you move it on again.";
            return Err(Rejection::new(RejectionKind::StalePrompt, detail));
        }
        if let Some(closes_at) = self.game.period_closes_at() {
            let detail = format!("A live period waits for nobody. It closes by itself at {closes_at}.");
            return Err(Rejection::new(RejectionKind::WrongTime, detail));
        }
        self.reports.announce(Event::new("advanced", "The host moves play on."));
        self.answer_for_the_late(&StandIns::new(), now);
        Ok(())
    }

    /// Whoever sends this input answers for `deadline` being the game's own.
    pub(super) fn time_out(&mut self, deadline: Time, stand_ins: &StandIns, now: Time) -> Result<(), Rejection> {
        if self.game.deadline().is_none() || now < deadline {
            return Err(Rejection::new(RejectionKind::WrongTime, "The clock has not run out."));
        }
        self.reports.announce(Event::new("timeout", "The clock runs out."));
        match self.absent_sides().as_slice() {
            sides @ [_, ..] if self.game.on_timeout() == Some(OnTimeout::Forfeit) => self.forfeit(sides),
            _ => self.answer_for_the_late(stand_ins, now),
        }
        Ok(())
    }

    pub(super) fn call_time(&mut self) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        self.reports.announce(Event::new("called", "The organiser calls time."));
        let result = self.game.position.adjudicate();
        self.finish(GameResult { ending: "called".into(), ..result });
        Ok(())
    }

    /// The sides whose seats were all asked, and have given no answer. The computer is never absent.
    fn absent_sides(&self) -> Vec<SideId> {
        let questions = self.game.questions();
        let is_late = |seat: &Seat| {
            seat.computer.is_none() && questions.iter().any(|asked| asked.seat.id == seat.id && !asked.answered)
        };
        let is_absent = |side: &&SideId| {
            let mut seats = self.game.ledger.seats.iter().filter(|seat| seat.side == **side && !seat.is_idle());
            !self.game.ledger.asked_again.contains(*side) && seats.all(is_late)
        };
        self.game.scenario.details().summary.sides.iter().filter(is_absent).cloned().collect()
    }

    fn forfeit(&mut self, sides: &[SideId]) {
        let board = self.game.scenario.board();
        let names = capitalised(&all_of(sides.iter().map(|side| board.side_name(side))));
        let (winner, text) = match sides {
            [side] => (board.rival(side), format!("{names} ran out of time, and forfeited the game.")),
            _ => (None, format!("{names} both ran out of time. The game is drawn.")),
        };
        self.finish(GameResult { winner, ending: "forfeit".into(), text, tallies: BTreeMap::new() });
    }

    fn answer_for_the_late(&mut self, stand_ins: &StandIns, now: Time) {
        let late = self.game.questions().into_iter().filter(|question| !question.answered);
        let late: Vec<Seat> = late.map(|question| question.seat.clone()).collect();
        for seat in late {
            let saved = self.game.ledger.answers.remove(&seat.id).unwrap_or_default().orders;
            // It does not say whether any orders were saved, which only the seat's own side knows.
            let (orders, outcome) = match stand_ins.get(&seat.id) {
                Some(orders) => (orders.clone(), "The computer answers this once"),
                None => (saved, "Any saved orders stand"),
            };
            self.reports.announce(about(&seat, "late", format!("{} has not answered. {outcome}.", seat.title())));
            self.game.ledger.answers.insert(seat.id, Answer::new(orders, true));
        }
        self.play_if_all_are_ready(now);
    }
}
