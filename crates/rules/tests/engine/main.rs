//! The engine, tried through Houter Junction as a server would drive it.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

mod answers;
mod chat;
mod clock;
mod correcting;
mod hosting;
mod lateness;
mod mistakes;
mod orders;
mod saving;
mod scenario;
mod seating;
mod seats;
mod text;
mod verify;

use sandtable_api::{
    Event, Formation, GameId, Input, Order, Record, RecordedStep, SeatSettings, Settings, Time, View, You,
};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::{Audience, Game, Outcome, Rejection, RejectionKind, Reports, Scenario, Seed};
use serde_json::{Value, json};

const CONFEDERATE: &str = "confederate";
const UNION: &str = "union";

fn houter() -> Scenario {
    CATALOGUE.built_in("houter-junction").unwrap()
}

fn brigades(side: &str) -> Vec<Formation> {
    houter().details().formations.iter().filter(|formation| formation.side == side).cloned().collect()
}

fn seated(sides: &[&str]) -> Settings {
    let seat = |side: &&str| SeatSettings { side: (*side).into(), ..SeatSettings::default() };
    Settings { seats: Some(sides.iter().map(seat).collect()), ..Settings::default() }
}

fn hold(brigade: &Formation) -> Value {
    json!({"type": "hold", "formation": brigade.id})
}

fn read_orders(orders: Value) -> Vec<Order> {
    serde_json::from_value(orders).unwrap()
}

/// A game with real dice, and its steps so far.
struct Sitting {
    game: Game,
    steps: Vec<RecordedStep>,
    last_reports: Reports,
    now: Time,
}

impl Sitting {
    fn try_new(settings: &Settings) -> Result<Self, Rejection> {
        let Outcome { game, reports } = Game::create(&houter(), settings, Seed::from_bytes([7; 32]), Time::default())?;
        let mut sitting = Self { game, steps: Vec::new(), last_reports: reports, now: Time::default() };
        sitting.note(Input::Create { settings: settings.clone() });
        Ok(sitting)
    }

    fn new() -> Self {
        Self::try_new(&Settings::default()).unwrap()
    }

    /// With the default deployment and entry, and every seat yet to mark orders.
    fn on_turn_one(settings: &Settings) -> Self {
        let mut sitting = Self::try_new(settings).unwrap();
        sitting.pass_until(|view| view.turn == 1);
        sitting
    }

    fn pass_until(&mut self, is_reached: impl Fn(&View) -> bool) {
        while !is_reached(&self.view("")) {
            self.send(self.game.waiting_for()[0].as_str(), json!([])).unwrap();
        }
    }

    fn step(&mut self, input: Input) -> Result<(), Rejection> {
        Outcome { game: self.game, reports: self.last_reports } = self.game.step(&input, self.now)?;
        self.note(input);
        Ok(())
    }

    fn note(&mut self, input: Input) {
        let (seq, events) = (self.game.seq(), self.last_reports.told_to(&Audience::AllSeeing));
        self.steps.push(RecordedStep { seq, at: self.now, rules: houter().module().version, input, events });
    }

    fn answer(&mut self, seat: &str, orders: Option<Value>, ready: bool) -> Result<(), Rejection> {
        let prompt = self.game.prompt(&seat.into())?.id;
        self.step(Input::Orders { seat: seat.into(), prompt, orders: orders.map(read_orders), ready })
    }

    fn send(&mut self, seat: &str, orders: Value) -> Result<(), Rejection> {
        self.answer(seat, Some(orders), true)
    }

    /// A spectator, if it is neither a seat nor `umpire`.
    fn viewer(&self, seat: &str) -> You {
        let found = self.game.seats().find(|(id, _)| **id == seat);
        let unseated = if seat == "umpire" { You::Umpire } else { You::Spectator };
        found.map_or(unseated, |(seat, side)| You::Player { seat: seat.clone(), side: side.clone() })
    }

    fn view(&self, seat: &str) -> View {
        self.game.view(GameId::default(), &self.viewer(seat))
    }

    /// What a seat was told of the last step.
    fn told(&self, seat: &str) -> Vec<Event> {
        let you = self.viewer(seat);
        self.last_reports.heard_by(&you, &self.game.audience(&you))
    }

    /// The kind of refusal that an input meets.
    fn refusal(&mut self, input: Input) -> Option<RejectionKind> {
        self.step(input).err().map(|why| why.kind)
    }

    /// Ends the game, if it has not ended, and checks that its record holds.
    fn verified(mut self) -> Record {
        if self.game.result().is_none() {
            let seat = self.game.seats().map(|(seat, _)| seat.clone()).next().unwrap();
            self.step(Input::Concede { seat }).unwrap();
        }
        let record = self.record().unwrap();
        assert_eq!(sandtable_rules::verify(CATALOGUE, &record).map(drop), Ok(()));
        record
    }

    fn record(&self) -> Option<Record> {
        self.game.record(self.steps.clone())
    }
}
