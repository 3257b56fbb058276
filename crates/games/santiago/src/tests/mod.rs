//! Examples of play on a small sea, with numbers from the rule page.

mod adjudication;
mod collision;
mod correction;
mod damage;
mod fire;
mod live;
mod migration;
mod movement;
mod scenario;
mod seats;
mod secrecy;
mod victory;

use sandtable_api::santiago::PieceFacts;
use sandtable_api::{Input, OptionValue, SeatSettings, Settings, Time};
use sandtable_rules::engine::Game;
use sandtable_rules::engine::trial::{Script, Trial};
use serde_json::{Value, json};

use crate::*;

type Play = Trial<Santiago>;

/// The status of a ship that has none.
const IN_ACTION: &str = "";

const WATERLINE: [f64; 2] = [4.5, 0.05];
const HULL: [f64; 2] = [4.5, 0.5];
const FUNNEL: [f64; 2] = [4.5, 2.0];
const BRIDGE: [f64; 2] = [6.0, 1.6];
const TURRET: [f64; 2] = [7.5, 1.1];
const UPPERWORKS: [f64; 2] = [4.5, 1.1];

/// A sea 600" by 400", with a coast 20" deep and an island from (500, 300) to (540, 340). Shots do not scatter.
#[derive(Default)]
struct Waters {
    ships: Vec<String>,
    scatter: u32,
    last_turn: Option<u32>,
    potatoes: Vec<u32>,
    settings: Settings,
}

fn waters() -> Waters {
    Waters::default()
}

fn duel() -> Waters {
    abeam(100.0)
}

/// Two cruisers at rest and abeam of each other.
fn abeam(range: f64) -> Waters {
    waters().spanish("colon", [200.0, 100.0], 90, 0).american("brooklyn", [200.0, 101.5 + range], 90, 0)
}

/// Teresa leads Colon by 6".
fn line_ahead() -> Waters {
    waters().spanish("teresa", [200.0, 100.0], 90, 2).spanish("colon", [185.0, 100.0], 90, 2).watched()
}

impl Waters {
    fn ship(mut self, kind: &str, id: &str, [x, y]: [f64; 2], facing: i32, speed: u32) -> Self {
        let name = capitalised(id);
        self.ships
            .push(format!("id='{id}'\nname='{name}'\n{kind}\nat=[{x:?},{y:?}]\nfacing={facing}\nspeed={speed}\n"));
        self
    }

    fn spanish(self, id: &str, at: [f64; 2], facing: i32, speed: u32) -> Self {
        self.ship("side='spanish'\nclass='cruiser'\ntape=7", id, at, facing, speed)
    }

    fn american(self, id: &str, at: [f64; 2], facing: i32, speed: u32) -> Self {
        self.ship("side='american'\nclass='cruiser'\ntape=7", id, at, facing, speed)
    }

    fn battleship(self, id: &str, at: [f64; 2], facing: i32, speed: u32) -> Self {
        self.ship("side='american'\nclass='battleship'\ntape=6", id, at, facing, speed)
    }

    /// An American at rest, well out of the way.
    fn watched(self) -> Self {
        self.battleship("iowa", [300.0, 380.0], 90, 0)
    }

    /// Applies to the ship added last.
    fn arriving_on(mut self, turn: u32) -> Self {
        *self.ships.last_mut().unwrap() += &format!("arrives={turn}\n");
        self
    }

    fn scatter(self, scatter: u32) -> Self {
        Self { scatter, ..self }
    }

    fn last_turn(self, turn: u32) -> Self {
        Self { last_turn: Some(turn), ..self }
    }

    /// The pellets of the first few ships. The rest have 60.
    fn potatoes(self, pellets: &[u32]) -> Self {
        Self { potatoes: pellets.into(), ..self }
    }

    fn live(mut self) -> Self {
        self.settings.options.insert("gunnery".into(), OptionValue::Word("live".into()));
        self
    }

    fn seats(mut self, sides: &[&str]) -> Self {
        let seat = |side: &&str| SeatSettings { side: (*side).into(), ..SeatSettings::default() };
        self.settings.seats = Some(sides.iter().map(seat).collect());
        self
    }

    fn toml(&self) -> String {
        let ships: String = self.ships.iter().map(|ship| format!("[[setup.ships]]\n{ship}")).collect();
        format!(
            "format=1\nruleset='santiago'\nname='Trial'\n\
             [map]\nwidth=600\nheight=400\nplaces=[{{id='buoy',name='the buoy',x=100,y=300}}]\n\
             terrain=[{{kind='land',points=[[0,0],[600,0],[600,20],[0,20]]}},\
             {{kind='land',points=[[500,300],[540,300],[540,340],[500,340]]}}]\n\
             [setup]\nlast_turn={}\nscatter={}\nreload_seconds=2\ncountdown_seconds=3\npellets=[1,60]\n{ships}",
            self.last_turn.unwrap_or(20),
            self.scatter
        )
    }

    fn start(self) -> Play {
        let script = Script::default().dice(rule::POTATO, self.potatoes.clone()).always(rule::POTATO, 60);
        Trial::new(&self.toml(), &self.settings, script.always(rule::SCATTER, 50))
    }
}

fn salvo(ship: &str, target: &str, aims: &[[f64; 2]]) -> Value {
    json!({"type": "fire", "piece": ship, "target": target, "aim": aims})
}

fn steam(ship: &str, speed: u32) -> Value {
    json!({"type": "move", "piece": ship, "speed": speed})
}

/// A move for Colon with one field.
fn steer(field: &str, value: Value) -> Value {
    json!({"type": "move", "piece": "colon", field: value})
}

fn scuttle(ship: &str) -> Value {
    json!({"type": "scuttle", "piece": ship})
}

#[extend::ext]
impl Play {
    fn at_millis(&mut self, millis: i64) -> &mut Self {
        self.now = Time::from_millis(millis);
        self
    }

    fn phase(&self) -> String {
        self.view("").phase.to_string()
    }

    /// Answers one prompt with no orders, or lets a live period run out.
    fn pass(&mut self) -> &mut Self {
        if let Some(closes_at) = self.game.period_closes_at() {
            self.now = closes_at;
            self.try_step(Input::TimeUp).unwrap();
            return self;
        }
        let seat = self.game.waiting_for().remove(0);
        self.orders(seat.as_str(), json!([]))
    }

    /// Passes until a phase, which may be the present one.
    fn until(&mut self, phase: &str) -> &mut Self {
        while self.phase() != phase {
            self.pass();
        }
        self
    }

    fn spanish_fire(&mut self, ship: &str, target: &str, aims: &[[f64; 2]]) -> &mut Self {
        self.until("spanish_fire").order("spanish", salvo(ship, target, aims))
    }

    fn american_fire(&mut self, ship: &str, target: &str, aims: &[[f64; 2]]) -> &mut Self {
        self.until("american_fire").order("american", salvo(ship, target, aims))
    }

    fn ship_facts(&self, id: &str) -> PieceFacts {
        self.piece(id).facts.santiago
    }

    /// Its present and top speeds, in inches.
    fn speeds(&self, id: &str) -> (f64, f64) {
        let piece = self.piece(id);
        (piece.speed.unwrap().as_inches(), piece.top_speed.unwrap().as_inches())
    }

    fn lies(&self, id: &str) -> (Point, i32) {
        let piece = self.piece(id);
        (piece.centre().unwrap(), piece.facing.unwrap().as_degrees())
    }

    /// The Spanish and the American score.
    fn points(&self) -> (u32, u32) {
        let score = self.view("").score;
        (score["spanish"], score["american"])
    }
}
