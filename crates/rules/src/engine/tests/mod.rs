//! The engine, tried through Houter Junction as a server would drive it.

mod answers;
mod options;
mod orders;
mod saving;
mod scenario;
mod seating;
mod seats;
mod verify;

use sandtable_api::{
    Event, Formation, GameId, Input, Order, Record, RecordedStep, SeatSettings, Settings, Time, View, You,
};
use serde_json::{Value, json};

use super::{Audience, Game, Outcome, Rejection, Reports, Scenario, Seed};

const CONFEDERATE: &str = "confederate";
const UNION: &str = "union";

fn houter() -> Scenario {
    Scenario::built_in("houter-junction").unwrap()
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
}

impl Sitting {
    fn try_new(settings: &Settings) -> Result<Self, Rejection> {
        let Outcome { game, reports } = Game::create(&houter(), settings, Seed::from_bytes([7; 32]), Time::default())?;
        let mut sitting = Self { game, steps: Vec::new(), last_reports: reports };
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
        Outcome { game: self.game, reports: self.last_reports } = self.game.step(&input, Time::default())?;
        self.note(input);
        Ok(())
    }

    fn note(&mut self, input: Input) {
        let (seq, events) = (self.game.seq(), self.last_reports.told_to(&Audience::AllSeeing));
        self.steps.push(RecordedStep { seq, at: Time::default(), rules: houter().rules_version(), input, events });
    }

    fn answer(&mut self, seat: &str, orders: Option<Value>, ready: bool) -> Result<(), Rejection> {
        let prompt = self.game.prompt(&seat.into())?.id;
        self.step(Input::Orders { seat: seat.into(), prompt, orders: orders.map(read_orders), ready })
    }

    fn send(&mut self, seat: &str, orders: Value) -> Result<(), Rejection> {
        self.answer(seat, Some(orders), true)
    }

    /// A spectator, if there is no such seat.
    fn viewer(&self, seat: &str) -> You {
        let found = self.game.seats().find(|(id, _)| **id == seat);
        found.map_or(You::Spectator, |(seat, side)| You::Player { seat: seat.clone(), side: side.clone() })
    }

    fn view(&self, seat: &str) -> View {
        self.game.view(GameId::default(), &self.viewer(seat))
    }

    /// What a seat was told of the last step.
    fn told(&self, seat: &str) -> Vec<Event> {
        self.last_reports.told_to(&self.game.audience(&self.viewer(seat)))
    }

    fn record(&self) -> Option<Record> {
        self.game.record(self.steps.clone())
    }
}
