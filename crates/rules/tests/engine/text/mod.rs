//! The parser and the printer, on games as they begin. The conformance suite tries them on every game.

mod manual;
mod mistakes;
mod printing;
mod reading;

use sandtable_api::{Input, OrderError, SeatId, Settings, Time};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::engine::Language;
use sandtable_rules::{Game, Scenario, Seed};
use serde_json::{Value, json};

const HOUTER: &str = "houter-junction";

/// The first seat that is asked in some game.
struct Desk {
    game: Game,
    seat: SeatId,
    language: Language,
}

impl Desk {
    fn at(scenario: &str) -> Self {
        Self::of(&CATALOGUE.built_in(scenario).unwrap())
    }

    fn of(scenario: &Scenario) -> Self {
        Self::in_game(
            Game::create(scenario, &Settings::default(), Seed::from_bytes([7; 32]), Time::default()).unwrap().game,
        )
    }

    fn in_game(game: Game) -> Self {
        let seat = game.waiting_for().remove(0);
        let language = game.language(&seat, Time::default()).unwrap();
        Self { game, seat, language }
    }

    /// The Confederates, marking orders for turn 1.
    fn in_houter() -> Self {
        Self::at(HOUTER).passed().passed()
    }

    fn passed(self) -> Self {
        let prompt = self.game.prompt(&self.seat).unwrap().id;
        let input = Input::Orders { seat: self.seat, prompt, orders: Some(Vec::new()), ready: true };
        Self::in_game(self.game.step(&input, Time::default()).unwrap().game)
    }

    /// The orders that text stands for, whether or not the rules allow them.
    #[track_caller]
    fn read(&self, text: &str) -> Value {
        let read: Result<Vec<_>, _> = self.language.read_each(text).collect();
        match read {
            Ok(orders) => json!(orders),
            Err(mistake) => panic!("{text:?}: {mistake}"),
        }
    }

    fn errors(&self, text: &str) -> Vec<OrderError> {
        let prompt = self.game.prompt(&self.seat).unwrap().id;
        self.game.check_text(&self.seat, &prompt, text, Time::default()).unwrap().errors
    }
}

/// Houter Junction with other ids and names.
fn houter_with(changes: &[(&str, &str)]) -> Scenario {
    let change = |toml: String, (old, new): &(&str, &str)| {
        assert!(toml.contains(old), "{old}");
        toml.replace(old, new)
    };
    let toml = changes.iter().fold(CATALOGUE.built_in(HOUTER).unwrap().toml().to_string(), change);
    CATALOGUE.load("changed".into(), &toml).unwrap()
}
