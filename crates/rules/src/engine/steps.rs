//! How a game changes: creating, ordering, undoing, conceding and the end of a live period. Other files have the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_api::{
    Event, GameResult, Input, Order, Prompt, PromptId, Record, SeatId, Seq, Settings, Time, tidy_stored_name,
};

use super::answer::Answer;
use super::arranging::arrange;
use super::clock::Timing;
use super::dice::Dice;
use super::game::{Ledger, Umpire};
use super::rules_state::{Playing, StepContext, to_change};
use super::seats::{Authority, Seat, senior_player};
use super::{Game, Options, Rejection, RejectionKind, Reports, Scenario, Seed, Status};
use crate::prose::{capitalised, counted};

/// A step that has been worked out, and has yet to be stored.
pub struct Outcome {
    /// The game after it.
    pub game: Game,
    pub reports: Reports,
}

impl Game {
    /// Step 1.
    pub fn create(scenario: &Scenario, settings: &Settings, seed: Seed, now: Time) -> Result<Outcome, Rejection> {
        Self::create_with(scenario, settings, Dice::new(seed), now)
    }

    pub(super) fn create_with(
        scenario: &Scenario,
        settings: &Settings,
        mut dice: Dice,
        now: Time,
    ) -> Result<Outcome, Rejection> {
        let details = scenario.details();
        let name =
            settings.name.as_deref().map(tidy_stored_name).transpose().map_err(|why| Rejection::field("/name", why))?;
        let options = Options::settle(&details.summary.options, &settings.options)?;
        let seats = arrange(details, settings.seats.as_deref())?;
        let timing = Timing::new(settings.clock.clone(), now)?;

        let mut reports = Reports::default();
        reports.announce(Event::new("created", format!("A game of {} begins.", details.summary.name)));
        let position = scenario.board().start(&options, StepContext { dice: &mut dice, reports: &mut reports, now });
        let ledger = Ledger {
            seq: Seq::FIRST,
            name,
            options,
            advice: settings.advice.unwrap_or(true),
            chat: settings.chat.unwrap_or(true),
            convention: settings.convention,
            seats,
            umpire: settings.umpire.then(Umpire::default),
            lobby: false,
            timing,
            decision: 0,
            asked_in: Seq::FIRST,
            answers: BTreeMap::new(),
            asked_again: BTreeSet::new(),
            dice,
            record_format: Some(Record::FORMAT),
            ruling: None,
            result: None,
        };
        let mut outcome = Outcome { game: Self { scenario: scenario.clone(), ledger, position }, reports };
        outcome.open_next_decision(now);
        outcome.start_clock_if_all_are_seated(now);
        Ok(outcome)
    }

    /// Works out the next step. `now` is when the input arrived.
    pub fn step(&self, input: &Input, now: Time) -> Result<Outcome, Rejection> {
        let ledger = Ledger { seq: self.seq().next(), record_format: Some(Record::FORMAT), ..self.ledger.clone() };
        let game = Self { scenario: self.scenario.clone(), ledger, position: Arc::clone(&self.position) };
        let mut next = Outcome { game, reports: Reports::default() };
        match input {
            Input::Join { seat, name } if seat.is_umpire() && self.has_umpire() => next.join_as_umpire(name),
            Input::Join { seat, name } => next.join(self.seat(seat)?, name),
            Input::Reissue { seat } if seat.is_umpire() && self.has_umpire() => next.reissue_umpire(),
            Input::Reissue { seat } => next.reissue(self.seat(seat)?),
            Input::Relink { seat } => next.relink(self.seat(seat)?),
            Input::Rename { seat: None, name } => next.rename_game(name),
            Input::Rename { seat: Some(seat), name } => next.rename_seat(self.seat(seat)?, name),
            Input::Lobby { open } => next.set_lobby(*open),
            Input::Assign { seat, to } => next.assign(self.seat(seat)?, to, now),
            Input::Orders { seat, prompt, orders, ready } => {
                next.take_orders(self.seat(seat)?, prompt, orders.as_deref(), *ready, now)
            }
            Input::Undo { seat } => next.undo(self.seat(seat)?),
            Input::Concede { seat } => next.concede(self.seat(seat)?),
            Input::TimeUp => next.time_up(now),
            Input::Chat { from, text } => next.chat(from, text),
            Input::SideChat { seat, text } => next.chat_with_side(self.seat(seat)?, text.as_deref()),
            Input::Announce { text } => next.announce(text),
            Input::SetClock { clock } => next.set_clock(clock.as_ref(), now),
            Input::Pause => next.pause(now),
            Input::Resume => next.resume(now).map(|()| next.play_on_if_nobody_is_awaited(now)),
            Input::Extend { seconds } => next.extend(*seconds, now),
            Input::Outage { since } => next.excuse_outage(*since, now),
            Input::Advance { seen } => next.advance(*seen, now),
            Input::Timeout { deadline, stand_ins } => next.time_out(*deadline, stand_ins, now),
            Input::CallTime => next.call_time(),
            Input::Rule { result, ends } => next.rule(result, *ends, now),
            Input::WithdrawRuling { resume } => next.withdraw_ruling(*resume, now),
            Input::SlipOpened { seat, openings } => next.announce_openings(self.seat(seat)?, openings),
            Input::Correct { correction } => next.correct(correction, now),
            _ => Err(Rejection::field("/type", "A game that has begun cannot take that input.")),
        }?;
        next.start_clock_if_all_are_seated(now);
        Ok(next)
    }
}

impl Outcome {
    fn take_orders(
        &mut self,
        seat: &Seat,
        prompt: &PromptId,
        orders: Option<&[Order]>,
        ready: bool,
        now: Time,
    ) -> Result<(), Rejection> {
        self.game.ensure_running()?;
        let question = self.game.open_question(&seat.id, Some(prompt))?;
        let (prompt, command) = (question.prompt, question.command);
        ensure_in_period(&prompt, now)?;
        let orders = self.game.given_or_saved(&seat.id, orders)?;
        let accepted = self.game.position.accept(&command, orders, now).map_err(Rejection::orders)?;

        if prompt.repeats && ready {
            self.game.ledger.answers.remove(&seat.id);
            self.play(vec![Playing { command, orders: accepted.orders, plan: Some(accepted.plan) }], now);
            // The prompt stays the same for as long as the period does.
            if self.game.period_closes_at() != prompt.closes_at {
                self.open_next_decision(now);
            }
            return Ok(());
        }
        if ready {
            self.reports.announce(about(seat, "ready", format!("{} is ready.", seat.title())));
        } else {
            let text = format!("{} saves {}.", seat.title(), counted(accepted.orders.len() as u32, "order"));
            self.reports.tell_side(&seat.side, about(seat, "saved", text));
        }
        let answer = Answer::accepted(accepted, ready, &self.game.position);
        self.game.ledger.answers.insert(seat.id.clone(), answer);
        self.play_if_all_are_ready(now);
        Ok(())
    }

    pub(super) fn play_if_all_are_ready(&mut self, now: Time) {
        let questions = self.game.questions();
        if questions.iter().all(|question| question.answered) {
            let commands: Vec<(SeatId, Authority)> =
                questions.into_iter().map(|question| (question.seat.id.clone(), question.command)).collect();
            let Game { ledger, position, .. } = &mut self.game;
            let playing = |(seat, command)| ledger.answers.remove(&seat).unwrap_or_default().playing(command, position);
            let answers = commands.into_iter().map(playing).collect();
            self.play(answers, now);
            self.open_next_decision(now);
        }
    }

    fn play(&mut self, answers: Vec<Playing>, now: Time) {
        let step = StepContext { dice: &mut self.game.ledger.dice, reports: &mut self.reports, now };
        to_change(&mut self.game.position).play(answers, step);
    }

    fn undo(&mut self, seat: &Seat) -> Result<(), Rejection> {
        self.game.ensure_running()?;
        let Some(answer) = self.game.ledger.answers.get_mut(&seat.id).filter(|answer| answer.ready) else {
            let detail =
                "You have no answer to take back. An answer can be undone only while others are still deciding.";
            return Err(Rejection::new(RejectionKind::NothingToUndo, detail));
        };
        answer.ready = false;
        self.reports.announce(about(seat, "undone", format!("{} takes their orders back.", seat.title())));
        Ok(())
    }

    fn concede(&mut self, seat: &Seat) -> Result<(), Rejection> {
        self.game.ensure_playing()?;
        if let Some(senior) = senior_player(&self.game.ledger.seats, &seat.side)
            && senior.id != seat.id
            && !seat.assignment.first
        {
            let detail = format!("{} speaks for your side. Ask them to concede.", senior.person());
            return Err(Rejection::new(RejectionKind::NotFirstSeat, detail));
        }
        let board = self.game.scenario.board();
        self.reports.announce(about(seat, "conceded", format!("{} concedes.", seat.title())));
        let text = format!("{} conceded the game.", capitalised(board.side_name(&seat.side)));
        self.finish(GameResult {
            winner: board.rival(&seat.side),
            ending: "conceded".into(),
            text,
            tallies: BTreeMap::new(),
        });
        Ok(())
    }

    fn time_up(&mut self, now: Time) -> Result<(), Rejection> {
        if self.game.period_closes_at().is_none_or(|due| now < due) {
            return Err(Rejection::new(RejectionKind::WrongTime, "No period has run out."));
        }
        let step = StepContext { dice: &mut self.game.ledger.dice, reports: &mut self.reports, now };
        to_change(&mut self.game.position).time_up(step);
        self.open_next_decision(now);
        Ok(())
    }

    fn open_next_decision(&mut self, now: Time) {
        self.game.ledger.decision += 1;
        self.game.ledger.asked_in = self.game.seq();
        self.game.ledger.answers.clear();
        self.game.ledger.asked_again.clear();
        self.time_new_decision(now);
        match self.game.position.status() {
            Status::Over(result) => self.finish(result.clone()),
            Status::Deciding(_) => assert!(!self.game.waiting_for().is_empty(), "the rules stopped with nobody to ask"),
            Status::Live { .. } => {}
        }
    }

    pub(super) fn finish(&mut self, result: GameResult) {
        self.reports.announce(Event { side: result.winner.clone(), ..Event::new("result", &result.text) });
        (self.game.ledger.ruling, self.game.ledger.result) = (None, Some(result));
        self.stop_clock();
    }
}

pub(super) fn ensure_in_period(prompt: &Prompt, now: Time) -> Result<(), Rejection> {
    let detail = match (prompt.opens_at, prompt.closes_at) {
        (Some(opens_at), _) if now < opens_at => format!("Too early. Send orders from {opens_at}."),
        (_, Some(closes_at)) if now >= closes_at => format!("Too late. The period closed at {closes_at}."),
        _ => return Ok(()),
    };
    Err(Rejection::new(RejectionKind::WrongTime, detail))
}

pub(super) fn about(seat: &Seat, kind: &str, text: String) -> Event {
    Event { seat: Some(seat.id.clone()), side: Some(seat.side.clone()), ..Event::new(kind, text) }
}
