//! The rules, played with scripted dice on a small table. Expected values come from the manual.

mod called;
mod commander;
mod correction;
mod deck;
mod melee;
mod morale;
mod movement;
mod offers;
mod setup;
mod shooting;
mod terrain;

use sandtable_api::{Event, GameResult, Point, Settings};
use serde_json::{Value, json};

use super::Belmont;
use sandtable_rules::engine::trial::{Script, Trial};

const DRAW: &str = "belmont.deck.draw";
const MUSKET: &str = "belmont.musket";
const CANISTER: &str = "belmont.canister";
const SHOT: &str = "belmont.shot";
const MELEE: &str = "belmont.melee";
const COMMANDER: &str = "belmont.commander";

const COLUMN: &str = r#"shape = "column""#;
const SKIRMISH: &str = r#"light = true, shape = "skirmish""#;
const CAVALRY: &str = r#"kind = "cavalry""#;
const GUN: &str = r#"kind = "gun""#;
const GENERAL: &str = r#"kind = "general""#;

type Play = Trial<Belmont>;

/// An open table 60" square. The British face east and the French west, so a line is 1.5" deep along x.
#[derive(Default)]
struct Layout {
    terrain: Vec<String>,
    setup: String,
    british: Vec<String>,
    french: Vec<String>,
}

fn table() -> Layout {
    Layout::default()
}

/// Two companies in line, `b` and `f`, with 4.5" between their fronts.
fn face_to_face() -> Layout {
    table().british("b", (20, 30), "").french("f", (26, 30), "")
}

fn entry(id: &str, (x, y): (impl Into<f64>, impl Into<f64>), facing: u32, more: &str) -> String {
    let more = if more.is_empty() { String::new() } else { format!(", {more}") };
    format!(r#"{{ id = "{id}", name = "{id}", at = [{}, {}], facing = {facing}{more} }}"#, x.into(), y.into())
}

impl Layout {
    fn british(mut self, id: &str, at: (impl Into<f64>, impl Into<f64>), more: &str) -> Self {
        self.british.push(entry(id, at, 90, more));
        self
    }

    fn french(mut self, id: &str, at: (impl Into<f64>, impl Into<f64>), more: &str) -> Self {
        self.french.push(entry(id, at, 270, more));
        self
    }

    /// A company for each side, far from everything, so that losing one unit does not end the game.
    fn reserves(self) -> Self {
        self.british("b-reserve", (3, 57), "").french("f-reserve", (57, 3), "")
    }

    /// Terrain that runs right across the table, from one x to another.
    fn belt(mut self, kind: &str, west: impl Into<f64>, east: impl Into<f64>) -> Self {
        let (west, east) = (west.into(), east.into());
        self.terrain
            .push(format!(r#"{{ kind = "{kind}", points = [[{west}, 0], [{east}, 0], [{east}, 60], [{west}, 60]] }}"#));
        self
    }

    /// A strip 3" wide from west to east, along y = 30.
    fn strip(mut self, kind: &str) -> Self {
        self.terrain.push(format!(r#"{{ kind = "{kind}", width = 3, points = [[0, 30], [60, 30]] }}"#));
        self
    }

    fn setup(mut self, line: &str) -> Self {
        self.setup += &format!("{line}\n");
        self
    }

    fn toml(&self) -> String {
        format!(
            r#"
            format = 1
            ruleset = "belmont"
            name = "Trial"
            map = {{ width = 60, height = 60, terrain = [{}], places = [{{ id = "well", name = "the well", x = 24, y = 30 }}] }}
            [setup]
            {}
            formations = [
                {{ id = "redcoats", name = "Redcoats", side = "british", pieces = [{}] }},
                {{ id = "bluecoats", name = "Bluecoats", side = "french", pieces = [{}] }},
            ]"#,
            self.terrain.join(", "),
            self.setup,
            self.british.join(", "),
            self.french.join(", ")
        )
    }

    /// Cards after those given are red.
    fn cards(&self, draws: impl IntoIterator<Item = u32>) -> Play {
        Trial::new(&self.toml(), &Settings::default(), Script::default().dice(DRAW, draws).always(DRAW, 1))
    }

    /// The British are to move.
    fn play(&self) -> Play {
        self.cards([])
    }
}

#[extend::ext]
impl Play {
    /// The whole side neither moves nor shoots.
    #[track_caller]
    fn hold(&mut self, side: &str) -> &mut Self {
        self.order(side, json!({"type": "hold", "formation": if side == "british" { "redcoats" } else { "bluecoats" }}))
    }

    #[track_caller]
    fn charge(&mut self, piece: &str, target: &str) -> &mut Self {
        self.british_only(json!([{"type": "charge", "piece": piece, "target": target}]))
    }

    /// Every other British unit holds its fire.
    #[track_caller]
    fn british_only(&mut self, mut orders: Value) -> &mut Self {
        orders.as_array_mut().unwrap().push(json!({"type": "hold", "formation": "redcoats"}));
        self.orders("british", orders)
    }

    /// The rule and the words with which a British order is refused.
    #[track_caller]
    fn refused(&mut self, order: Value) -> (String, String) {
        let error = self.refusal("british", json!([order]));
        (error.rule.unwrap().to_string(), error.detail)
    }

    /// The seats that are asked, each with the kind of its prompt.
    fn asked(&self) -> Vec<String> {
        self.game.waiting_for().iter().map(|seat| format!("{seat} {}", self.game.prompt(seat).unwrap().kind)).collect()
    }

    fn x(&self, id: &str) -> f64 {
        self.at(id).x.as_inches()
    }

    fn figures(&self, id: &str) -> u32 {
        self.piece(id).figures.unwrap()
    }

    fn result(&self) -> GameResult {
        self.game.result().unwrap().clone()
    }

    fn winner(&self) -> Option<String> {
        self.result().winner.map(|side| side.to_string())
    }
}

/// How far the British piece `b` gets from x = 10, when sent due east along y = 30.
fn distance_marched(layout: Layout, piece: &str, shape: Option<&str>) -> f64 {
    let mut play = layout.british("b", (10, 30), piece).french("f", (57, 3), "").play();
    play.order("british", json!({"type": "move", "piece": "b", "path": [[50, 30]], "shape": shape}));
    play.x("b") - 10.0
}

fn modifiers(roll: &Event) -> Vec<(&str, i32)> {
    roll.modifiers.iter().flatten().map(|modifier| (modifier.why.as_str(), modifier.value)).collect()
}

#[track_caller]
fn assert_near(inches: f64, expected: f64) {
    assert!((inches - expected).abs() <= 0.11, "{inches} is not within 0.11 of {expected}");
}
