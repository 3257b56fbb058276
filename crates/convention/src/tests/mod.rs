//! A convention run as the server would run it, with results made up.

mod players;
mod rounds;
mod standings;

use sandtable_api::{ConventionId, ConventionView, GameId, NewRound, Ruling, Time};
use serde_json::{Value, json};

use crate::{Convention, ConventionError, GameStates, read_roster};

const SIDES: [&str; 2] = ["blue", "grey"];

struct Event {
    convention: Convention,
    games: GameStates,
}

impl Event {
    fn with(roster: &str) -> Self {
        let mut event = Self { convention: Convention::new("Trial").unwrap(), games: GameStates::new() };
        event.send(roster).unwrap();
        event
    }

    /// The ids are `p1` to `p5`.
    fn of_five() -> Self {
        Self::with("Name\nAnn\nBea\nCy\nDi\nEd")
    }

    fn send(&mut self, roster: &str) -> Result<(), ConventionError> {
        self.convention
            .set_roster(&read_roster(roster.as_bytes(), Default::default()).unwrap().players, Time::default())
    }

    fn view(&self) -> ConventionView {
        self.convention.view(ConventionId::default(), &self.games)
    }

    fn draft(&mut self, pairing: Value) -> Result<u32, ConventionError> {
        let new: NewRound = serde_json::from_value(json!({"scenario": "any", "pairing": pairing})).unwrap();
        self.convention.pair(&new, &SIDES.map(Into::into), &self.games, 1)
    }

    fn start(&mut self, round: u32) -> Result<(), ConventionError> {
        self.convention.start(round, GameId::default, Time::default())
    }

    fn rule(&mut self, round: u32, table: u32, mut ruling: Value) -> Result<(), ConventionError> {
        ruling["reason"] = "So it fell".into();
        let ruling: Ruling = serde_json::from_value(ruling).unwrap();
        self.convention.rule(round, table, &ruling, &self.games, Time::default()).map(drop)
    }

    /// Plays a round by hand. Each table is its players, by side, and the ruling on it.
    fn play(&mut self, tables: &[(&str, &str, Value)]) {
        let round = self.draft(tables.iter().map(|(first, second, _)| table(first, second)).collect()).unwrap();
        self.start(round).unwrap();
        (1..).zip(tables).for_each(|(number, (.., ruling))| self.rule(round, number, ruling.clone()).unwrap());
    }

    fn change(&mut self, player: &str, change: Value) -> Result<(), ConventionError> {
        self.convention.change_player(&player.into(), &serde_json::from_value(change).unwrap(), Time::default())
    }

    fn add(&mut self, player: Value) -> Result<String, ConventionError> {
        Ok(self.convention.add_player(&serde_json::from_value(player).unwrap(), Time::default())?.to_string())
    }
}

fn table(first: &str, second: &str) -> Value {
    json!({"players": [{"id": first, "side": SIDES[0]}, {"id": second}]})
}

fn won(winner: &str) -> Value {
    json!({"winner": winner})
}

fn drawn() -> Value {
    json!({})
}

/// The refusal, with its kind and any pointer, must say all of these.
#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, ConventionError>, parts: &[&str]) {
    let refusal = format!("{:?}", outcome.unwrap_err());
    assert!(parts.iter().all(|part| refusal.contains(part)), "{parts:?} are not all in {refusal}");
}
