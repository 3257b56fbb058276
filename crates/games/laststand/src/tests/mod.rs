//! Examples of play with scripted dice, a file for each procedure. This file lays the table for them.

mod adjudication;
mod correction;
mod crazy_horse;
mod events;
mod fire;
mod melee;
mod morale;
mod mounted;
mod movement;
mod setup;
mod standing_orders;
mod stray_horse;
mod warriors;

use sandtable_api::{Input, OptionValue, SeatSettings, Settings};
use sandtable_rules::engine::trial::{Script, Trial};
use serde_json::{Value, json};

use crate::state::CRAZY_HORSE;
use crate::*;

type Game = Trial<LastStand>;

/// The event roll for a stray horse, which fills a turn without bringing any warriors.
const QUIET: [u32; 2] = [5, 6];
const QUIET_TURNS: usize = 60;

/// A 72" by 48" table whose hill is the square from (10, 10) to (20, 20). Position N is at (6N, 48).
struct Layout {
    /// The figures of the companies `hq`, and `c`, which makes for the hill.
    companies: [Vec<String>; 2],
    settings: Settings,
    script: Script,
}

fn table() -> Layout {
    Layout { companies: Default::default(), settings: Settings::default(), script: Script::default() }
}

/// One trooper, `a`, at (30, 24).
fn lone_trooper() -> Game {
    table().trooper("a", 30, 24).start()
}

impl Layout {
    fn enlist(mut self, company: usize, id: &str, grade: &str, x: f64, y: f64) -> Self {
        self.companies[company]
            .push(format!(r#"{{ id = "{id}", name = "{id}", grade = "{grade}", at = [{x}, {y}] }}"#));
        self
    }

    fn figure(self, id: &str, grade: &str, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.enlist(0, id, grade, x.into(), y.into())
    }

    fn trooper(self, id: &str, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.figure(id, "trooper", x, y)
    }

    /// A trooper of the company that makes for the hill.
    fn outlier(self, id: &str, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.enlist(1, id, "trooper", x.into(), y.into())
    }

    fn option(mut self, name: &str) -> Self {
        self.settings.options.insert(name.into(), OptionValue::Flag(true));
        self
    }

    fn two_seats(mut self) -> Self {
        self.settings.seats = Some(vec![SeatSettings { side: "cavalry".into(), ..SeatSettings::default() }; 2]);
        self
    }

    /// Dice for the first turns, which are otherwise quiet.
    fn dice(self, rule: &str, dice: impl IntoIterator<Item = u32>) -> Self {
        Self { script: self.script.dice(rule, dice), ..self }
    }

    fn toml(&self) -> String {
        let places = (2..=12).map(|n| format!(r#"{{ id = "p{n}", name = "position {n}", x = {}, y = 48 }}"#, 6 * n));
        let company = |(id, figures): (&str, &Vec<String>)| {
            let (bound, figures) = (id == "c", figures.join(", "));
            format!(r#"{{ id = "{id}", name = "{id}", makes_for_hill = {bound}, figures = [{figures}] }}"#)
        };
        let companies = ["hq", "c"].into_iter().zip(&self.companies).filter(|(_, figures)| !figures.is_empty());
        format!(
            r#"format = 1
            ruleset = "laststand"
            name = "Trial"
            [map]
            width = 72
            height = 48
            terrain = [{{ kind = "summit", id = "top", points = [[10, 10], [20, 10], [20, 20], [10, 20]] }}]
            places = [{{ id = "hill", name = "the hill", x = 15, y = 15 }}, {}]
            [setup]
            hill = "top"
            positions = ["p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9", "p10", "p11", "p12"]
            companies = [{}]"#,
            places.collect::<Vec<_>>().join(", "),
            companies.map(company).collect::<Vec<_>>().join(", "),
        )
    }

    /// Unless a test says otherwise, groups keep their spirit and advance by ones, and snipers miss.
    fn start(self) -> Game {
        let toml = self.toml();
        let arriving = [rule::EVENT_NUMBER, rule::ARRIVAL, rule::ARRIVAL_WEAPONS];
        let acting = [rule::STRAY_HORSE, rule::SPIRIT, rule::MELEE_SPIRIT, rule::ADVANCE, rule::SNIPE];
        let script = arriving.into_iter().chain(acting).fold(self.script, |script, rule| script.always(rule, 1));
        Trial::new(&toml, &self.settings, script.dice(rule::EVENT, QUIET.repeat(QUIET_TURNS)))
    }
}

#[extend::ext]
impl Game {
    /// Sets down a warrior with a firearm. Those whose ids begin with the same letter are one group.
    fn warrior(&mut self, id: &str, kind: Kind, x: impl Into<f64>, y: impl Into<f64>) -> &mut Self {
        let group = Group { number: id.as_bytes()[0].into(), led: false };
        let spot = Spot { at: Point::at(x, y), facing: Facing::NORTH };
        self.state().warriors.insert(id.into(), Warrior { spot, kind, weapon: Arms::Firearm, group });
        if kind == Kind::CrazyHorse {
            self.state().crazy_horse = CrazyHorse::Fighting;
        }
        self
    }

    fn soldier(&mut self, id: &str) -> &mut Soldier {
        self.state().soldiers.get_mut(id).unwrap()
    }

    fn give(&mut self, order: Value) -> &mut Self {
        self.order("cavalry", order)
    }

    /// Plays a turn in which no figure of `hq` does anything.
    fn hold(&mut self) -> &mut Self {
        self.give(json!({"type": "hold", "formation": "hq"}))
    }

    fn fire(&mut self, id: &str) -> &mut Self {
        self.orders("cavalry", json!([{"type": "hold", "formation": "hq"}, {"type": "fire", "piece": id}]))
    }

    /// The rule under which an order is refused.
    fn refused(&mut self, order: Value) -> String {
        self.forbids("cavalry", order)
    }

    fn has(&self, id: &str) -> bool {
        self.pieces().get(id).is_some_and(|piece| piece.centre().is_some())
    }

    fn count(&self, kind: &str) -> usize {
        self.pieces().values().filter(|piece| piece.kind == kind).count()
    }

    fn weapon(&self, id: &str) -> String {
        self.piece(id).weapon.unwrap().to_string()
    }

    /// Absent for a man who is dead.
    fn wounds(&self, id: &str) -> Option<u32> {
        self.piece(id).facts.laststand.wounds
    }

    fn is_mounted(&self, id: &str) -> bool {
        self.piece(id).facts.laststand.mounted
    }

    fn turn(&self) -> u32 {
        self.view("cavalry").turn
    }
}

fn order(kind: &str, id: &str) -> Value {
    json!({"type": kind, "piece": id})
}

fn go(id: &str, x: impl Into<f64>, y: impl Into<f64>) -> Value {
    json!({"type": "move", "piece": id, "to": Point::at(x, y)})
}

/// The sum of a roll's modifiers.
fn bonus(roll: &Event) -> i32 {
    roll.modifiers.iter().flatten().map(|modifier| modifier.value).sum()
}

/// The id that a warrior of some kind has in these tests.
fn id_for(kind: Kind) -> &'static str {
    if kind == Kind::CrazyHorse { CRAZY_HORSE } else { "w" }
}
