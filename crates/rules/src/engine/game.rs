//! A game of any ruleset at one step, and everything that can be read from it.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_api::{
    self as api, CheckedOrders, Choices, DiceProof, GameResult, Input, Level, Order, OrderError, PieceId, Prompt,
    PromptId, Record, RecordedScenario, RecordedStep, SeatId, Seq, SideId, Sight, Stage, Standpoint, Time, Venue, You,
};
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::clock::Timing;
use super::dice::Dice;
use super::rules_state::{AnyRulesState, RulesState};
use super::seats::{Authority, Seat};
use super::{Audience, Options, Rejection, RejectionKind, Ruleset, Scenario, Status, Table};
use crate::prose::{all_of, quoted};

/// A game at one step. It never changes: [`Game::step`] makes the next one, so a failed step leaves no trace.
pub struct Game {
    pub(super) scenario: Scenario,
    pub(super) ledger: Ledger,
    /// Shared with the step before, unless this one changed it.
    pub(super) position: Arc<dyn AnyRulesState>,
}

/// The part of a game that is the same for every ruleset.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub(super) seq: Seq,
    pub(super) name: Option<String>,
    pub(super) options: Options,
    pub(super) advice: bool,
    pub(super) chat: bool,
    pub(super) convention: Option<Venue>,
    pub(super) seats: Vec<Seat>,
    pub(super) umpire: Option<Umpire>,
    pub(super) lobby: bool,
    pub(super) timing: Timing,
    /// Counts the times that the rules have stopped to ask, so that no prompt id comes twice.
    pub(super) decision: u32,
    /// The step that put the present decision.
    pub(super) asked_in: Seq,
    pub(super) answers: BTreeMap<SeatId, Answer>,
    /// Sides that answered the present decision, and were asked again because a seat changed hands.
    pub(super) asked_again: BTreeSet<SideId>,
    pub(super) dice: Dice,
    /// That of the release which took the last step, so that a finished game's record never changes. 0.1.0 saved none.
    pub(super) record_format: Option<u32>,
    /// A result that a convention's organiser has given, and may yet withdraw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ruling: Option<GameResult>,
    pub(super) result: Option<GameResult>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Umpire {
    /// Present while somebody has the token.
    pub(super) name: Option<String>,
}

/// The present decision as it is put to one seat.
pub(super) struct Question<'a> {
    pub(super) seat: &'a Seat,
    pub(super) prompt: Prompt,
    pub(super) command: Authority,
    pub(super) answered: bool,
}

impl Game {
    /// The most orders that one answer may hold.
    pub const MAX_ORDERS: usize = 500;

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn name(&self) -> Option<&str> {
        self.ledger.name.as_deref()
    }

    pub fn seq(&self) -> Seq {
        self.ledger.seq
    }

    /// The step that put the present decision.
    pub fn asked_in(&self) -> Seq {
        self.ledger.asked_in
    }

    /// What a seat has saved or sent for the present decision.
    pub fn saved_orders(&self, seat: &SeatId) -> Option<&[Order]> {
        self.ledger.answers.get(seat).map(|answer| answer.orders.as_slice())
    }

    /// Present once the game is over.
    pub fn result(&self) -> Option<&GameResult> {
        self.ledger.result.as_ref()
    }

    /// Each seat and its side, in the order in which they were asked for.
    pub fn seats(&self) -> impl Iterator<Item = (&SeatId, &SideId)> {
        self.ledger.seats.iter().map(|seat| (&seat.id, &seat.side))
    }

    /// The level at which the computer plays a seat, if it does.
    pub fn computer(&self, seat: &SeatId) -> Option<Level> {
        self.seat(seat).ok()?.computer
    }

    /// The seats that a lobby offers: those that nobody answers for, and those where the computer is a stand-in.
    pub fn free_seats(&self) -> impl Iterator<Item = &SeatId> {
        self.ledger.seats.iter().filter(|seat| !seat.is_taken() || seat.has_stand_in()).map(|seat| &seat.id)
    }

    pub fn was_reissued(&self, seat: &SeatId) -> bool {
        self.seat(seat).is_ok_and(|seat| seat.reissued)
    }

    pub fn has_umpire(&self) -> bool {
        self.ledger.umpire.is_some()
    }

    pub fn gives_advice(&self) -> bool {
        self.ledger.advice
    }

    pub fn waiting_for(&self) -> Vec<SeatId> {
        waiting_for(&self.questions())
    }

    pub fn stage(&self) -> Stage {
        Stage {
            status: self.status(),
            turn: self.position.show_no_pieces(&Audience::Public).turn,
            waiting_for: self.waiting_for(),
            asked_in: self.ledger.asked_in,
            deadline: self.deadline(),
            result: self.result().cloned(),
        }
    }

    pub fn status(&self) -> api::Status {
        match self.result() {
            Some(_) => api::Status::Finished,
            None if self.is_paused() => api::Status::Paused,
            None => api::Status::Playing,
        }
    }

    /// Whose reports a viewer is given at this step.
    pub fn audience(&self, you: &You) -> Audience {
        match you {
            _ if self.result().is_some() => Audience::AllSeeing,
            You::Umpire => Audience::AllSeeing,
            You::Player { side, .. } => Audience::Side(side.clone()),
            _ => Audience::Public,
        }
    }

    /// What a piece of either side could fire at, as far as the viewer can tell. Absent if there is no such piece.
    pub fn sight(&self, you: &You, piece: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        let audience = self.audience(you);
        let is_known = || self.position.show(&audience).pieces.contains_key(piece);
        let mut sight =
            self.position.sight(&audience, piece, standpoint).or_else(|| is_known().then(Sight::default))?;
        sight.lines.sort_by_key(|line| line.range);
        Some(sight)
    }

    /// What a seat has to decide, or why it has nothing.
    pub fn prompt(&self, seat: &SeatId) -> Result<Prompt, Rejection> {
        Ok(self.open_question(seat, None)?.prompt)
    }

    pub fn choices(&self, seat: &SeatId, now: Time) -> Choices {
        let choices =
            |open: Question| Choices { prompt: Some(open.prompt.id), ..self.position.choices(&open.command, now) };
        self.open_question(seat, None).map(choices).unwrap_or_default()
    }

    /// Tries orders, or else the seat's saved ones, without giving them.
    pub fn check(
        &self,
        seat: &SeatId,
        prompt: &PromptId,
        orders: Option<&[Order]>,
        now: Time,
    ) -> Result<CheckedOrders, Rejection> {
        let question = self.open_question(seat, Some(prompt))?;
        Ok(self.position.check(&question.command, self.given_or_saved(seat, orders)?, now))
    }

    /// The errors that [`Self::check`] would give, without the work of a preview.
    pub fn faults(&self, seat: &SeatId, orders: &[Order], now: Time) -> Result<Vec<OrderError>, Rejection> {
        let question = self.open_question(seat, None)?;
        let accepted = self.position.accept(&question.command, self.given_or_saved(seat, Some(orders))?, now);
        Ok(accepted.err().unwrap_or_default())
    }

    /// What a seat sees, if the game is one of `R` and the seat has something to decide.
    pub fn table<R: Ruleset>(&self, seat: &SeatId, now: Time) -> Option<Table<R>> {
        let position = (&*self.position as &dyn Any).downcast_ref::<RulesState<R>>()?;
        Some(position.table_for(&self.open_question(seat, None).ok()?.command, now))
    }

    /// The record of a finished game, given all its steps.
    pub fn record(&self, mut steps: Vec<RecordedStep>) -> Option<Record> {
        for step in &mut steps {
            if let Input::SideChat { text, .. } = &mut step.input {
                *text = None;
            }
        }
        Some(Record {
            format: self.ledger.record_format.unwrap_or(1),
            result: self.result()?.clone(),
            scenario: RecordedScenario { id: self.scenario.id().clone(), toml: self.scenario.toml().into() },
            dice: self.dice_proof(),
            steps,
        })
    }

    pub(super) fn dice_proof(&self) -> DiceProof {
        let seed = &self.ledger.dice.seed;
        DiceProof { commitment: seed.commitment(), seed: self.result().map(|_| seed.to_hex()) }
    }

    pub(super) fn seat(&self, id: &SeatId) -> Result<&Seat, Rejection> {
        let seats = &self.ledger.seats;
        seats.iter().find(|seat| seat.id == *id).ok_or_else(|| {
            let detail = format!(
                "There is no seat {}; there are {}.",
                quoted(id.as_str()),
                all_of(seats.iter().map(|seat| &seat.id))
            );
            Rejection::new(RejectionKind::UnknownSeat, detail)
        })
    }

    pub(super) fn ensure_playing(&self) -> Result<(), Rejection> {
        let detail = "The game is over. Read its record, or create another.";
        self.result().map_or(Ok(()), |_| Err(Rejection::new(RejectionKind::GameOver, detail)))
    }

    /// One for each seat that is asked, in the order of the seats.
    pub(super) fn questions(&self) -> Vec<Question<'_>> {
        let (asks, period) = match self.position.status() {
            _ if self.result().is_some() || self.ledger.ruling.is_some() => return Vec::new(),
            Status::Deciding(asks) => (asks, None),
            Status::Live { asks, opens_at, closes_at } => (asks, Some((*opens_at, *closes_at))),
            Status::Over(_) => return Vec::new(),
        };
        let question = |seat| {
            let (ask, command) = asks.iter().find_map(|ask| Some((ask, Seat::command_for(seat, ask)?)))?;
            let prompt = Prompt {
                id: format!("{}-{}", ask.kind, self.ledger.decision).into(),
                kind: ask.kind.into(),
                text: ask.text.clone(),
                deadline: self.deadline(),
                repeats: period.is_some(),
                opens_at: period.map(|(opens_at, _)| opens_at),
                closes_at: period.map(|(_, closes_at)| closes_at),
            };
            let answered = self.ledger.answers.get(&seat.id).is_some_and(|answer| answer.ready);
            Some(Question { seat, prompt, command, answered })
        };
        self.ledger.seats.iter().filter_map(question).collect()
    }

    /// The question that a seat may answer now. If it quotes a prompt, that must be the one.
    pub(super) fn open_question(&self, seat: &SeatId, quoted_id: Option<&PromptId>) -> Result<Question<'_>, Rejection> {
        self.seat(seat)?;
        self.ensure_playing()?;
        // Nobody is awaited in a live period with no gunners, or after a correction in a pause.
        let awaited =
            || Some(all_of(self.waiting_for())).filter(|seats| !seats.is_empty()).unwrap_or("play to go on".into());
        let Some(question) = self.questions().into_iter().find(|question| question.seat.id == *seat) else {
            let detail = format!("You have nothing to decide now. The game is waiting for {}.", awaited());
            return Err(Rejection::new(RejectionKind::NoPrompt, detail));
        };
        if question.answered {
            let detail =
                format!("You have answered, and the game is waiting for {}. Undo to change your orders.", awaited());
            return Err(Rejection::new(RejectionKind::AlreadyAnswered, detail));
        }
        if let Some(stale) = quoted_id.filter(|id| **id != question.prompt.id) {
            let (stale, present) = (quoted(stale.as_str()), quoted(question.prompt.id.as_str()));
            let detail = format!("The prompt {stale} is not open. Read the view again, and answer {present}.");
            return Err(Rejection::new(RejectionKind::StalePrompt, detail));
        }
        Ok(question)
    }

    pub(super) fn given_or_saved<'a>(
        &'a self,
        seat: &SeatId,
        given: Option<&'a [Order]>,
    ) -> Result<&'a [Order], Rejection> {
        let orders = given.or(self.saved_orders(seat)).unwrap_or_default();
        if orders.len() > Self::MAX_ORDERS {
            let detail = format!("There are {} orders. Send at most {}.", orders.len(), Self::MAX_ORDERS);
            return Err(Rejection::field("/orders", detail));
        }
        Ok(orders)
    }
}

pub(super) fn waiting_for(questions: &[Question]) -> Vec<SeatId> {
    questions.iter().filter(|question| !question.answered).map(|question| question.seat.id.clone()).collect()
}
