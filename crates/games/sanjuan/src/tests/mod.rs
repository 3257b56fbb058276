//! Examples of play on a plain table, with scripted dice.

mod adjudication;
mod artillery;
mod casualties;
mod correction;
mod fire;
mod halves;
mod melee;
mod movement;
mod orders;
mod pin;
mod saves;
mod setup;
mod sight;
mod turn;
mod wire;

use sandtable_api::{SeatSettings, Settings};
use sandtable_rules::Scenario;
use sandtable_rules::engine::trial::{Script, Trial};
use serde_json::{Value, json};

use crate::*;

/// Two square summits, each with a trench along x = 20, behind one wire along x = 30.
/// The units `a` to `d` are American, and `s` and `t` Spanish. Only `a` and `s` have an officer, and `a-2` has a flag.
const TABLE: &str = r#"
format = 1
ruleset = "sanjuan"
name = "Trial"

[map]
width = 72
height = 48
terrain = [
  { kind = "summit", name = "North Hill", points = [[2, 2], [21, 2], [21, 20], [2, 20]] },
  { kind = "summit", name = "South Hill", points = [[2, 28], [21, 28], [21, 46], [2, 46]] },
  { kind = "trench", width = 1.5, points = [[20, 4], [20, 19]] },
  { kind = "trench", width = 1.5, points = [[20, 29], [20, 44]] },
  { kind = "wire", width = 0.5, points = [[30, 0], [30, 48]] },
]
places = [{ id = "ford", name = "the ford", x = 50, y = 24 }]

[setup]
last_turn = 6
start_depth = 6
blockhouse = [8, 36]
scatter = { range = 5, line = 2 }
machine_guns = { name = "Colts", at = [[70, 2], [70, 46]] }
gatlings = { name = "Gatlings", at = [[72, 20], [72, 28]] }
units = [
  { id = "a", name = "As", side = "american", figures = 12, officer = "Captain A", flag = true, at = [67, 8] },
  { id = "b", name = "Bs", side = "american", figures = 12, at = [67, 16] },
  { id = "c", name = "Cs", side = "american", figures = 12, at = [67, 32] },
  { id = "d", name = "Ds", side = "american", figures = 12, at = [67, 40] },
  { id = "s", name = "Esses", side = "spanish", figures = 8, officer = "Captain S", at = [20, 36], in_blockhouse = 2 },
  { id = "t", name = "Tees", side = "spanish", figures = 4, at = [20, 10] },
]
"#;

/// Berths in the blockhouse.
const INSIDE: [(f64, f64); 3] = [(8.6, 36.0), (8.6, 34.8), (8.6, 37.2)];

/// A Spaniard in the north trench.
const SENTRY: (&str, f64, f64) = ("t-1", 20.0, 10.0);

type Game = Trial<SanJuan>;

fn new_game() -> Game {
    Trial::new(TABLE, &Settings::default(), Script::default())
}

fn built_in() -> &'static Scenario {
    &MODULE.built_ins()[0]
}

fn seated(american: usize, spanish: usize) -> Settings {
    let seats = |side: &str, count| vec![SeatSettings { side: side.into(), ..SeatSettings::default() }; count];
    Settings { seats: Some([seats("american", american), seats("spanish", spanish)].concat()), ..Settings::default() }
}

/// A phase of turn 1 with only these figures on the table.
fn table(phase: Phase, figures: &[(&str, f64, f64)]) -> Game {
    arranged(&Settings::default(), phase, figures)
}

fn arranged(settings: &Settings, phase: Phase, figures: &[(&str, f64, f64)]) -> Game {
    let mut game = Game::new(TABLE, settings, Script::default());
    let battle = game.state();
    (battle.turn, battle.phase) = (1, phase);
    battle.pieces.iter_mut().for_each(|figure| figure.fate = figure.fate.or(Some(Fate::Killed)));
    for &(id, x, y) in figures {
        let figure = game.figure(id);
        (figure.fate, figure.base.centre) = (None, Point::at(x, y));
    }
    game
}

fn go(piece: &str, x: f64, y: f64) -> Value {
    json!({"type": "move", "piece": piece, "to": [x, y]})
}

#[extend::ext]
impl Game {
    fn figure(&mut self, id: &str) -> &mut kit::PieceState<SanJuan> {
        let pieces = self.pieces();
        let mut figures = pieces.iter().filter(|(id, piece)| piece.formation.is_some() && **id != "battery");
        let index = figures.position(|(each, _)| *each == id).unwrap();
        &mut self.state().pieces[index]
    }

    fn american(&mut self, orders: Value) -> &mut Self {
        self.orders("american", orders)
    }

    fn spanish(&mut self, orders: Value) -> &mut Self {
        self.orders("spanish", orders)
    }

    fn phase(&self) -> (u32, String) {
        let view = self.view("");
        (view.turn, view.phase.to_string())
    }

    /// Everyone holds until a phase of a turn is reached.
    #[track_caller]
    fn hold_until(&mut self, turn: u32, phase: &str) -> &mut Self {
        while self.phase() != (turn, phase.into()) {
            let seat = self.game.waiting_for().pop().expect("the game ended first").to_string();
            let units = self.choices(&seat).formations.into_keys();
            self.orders(&seat, units.map(|unit| json!({"type": "hold", "formation": unit})).collect());
        }
        self
    }

    #[track_caller]
    fn xy(&self, id: &str) -> (f64, f64) {
        let centre = self.at(id);
        (centre.x.as_inches(), centre.y.as_inches())
    }

    #[track_caller]
    fn assert_near(&self, id: &str, x: f64, y: f64) {
        let at = self.xy(id);
        assert!((at.0 - x).abs() <= 0.1 && (at.1 - y).abs() <= 0.1, "{id} is at {at:?}, not ({x}, {y})");
    }

    /// What has become of each figure: `killed`, `pinned` or `standing`.
    fn fates<const N: usize>(&self, ids: [&str; N]) -> [&'static str; N] {
        ids.map(|id| match self.piece(id) {
            piece if piece.status == Some("killed".into()) => "killed",
            piece if piece.facts.sanjuan.pinned => "pinned",
            _ => "standing",
        })
    }
}
