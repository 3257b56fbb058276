//! A flat 72" by 48" table with units put straight onto it, ready for turn 1.
//!
//! The main line runs east along y = 10, and a branch leaves it at x = 40 for the south edge. The train stands at
//! x = 10 beside the depot, which covers x = 7 to 13 and y = 7 to 9. The County Seat covers x = 3 to 5 and y = 19 to 21.
//! A unit whose id begins with `fed` is the Union's and faces north; any other is Confederate and faces south.

use std::collections::BTreeMap;

use sandtable_api::houter::{Morale, PieceFacts};
use sandtable_api::{Event, Settings};
use sandtable_rules::engine::trial::Trial;

use super::*;
use crate::{Houter, Unit};

pub(super) type Game = Trial<Houter>;

pub(super) const CONFEDERATE: &str = "confederate";
pub(super) const UNION: &str = "union";

#[derive(Clone)]
pub(super) struct Model {
    id: &'static str,
    brigade: &'static str,
    fields: String,
    centre: Point,
    facing: Facing,
}

fn model(id: &'static str, fields: &str) -> Model {
    let (brigade, facing) = if id.starts_with("fed") { ("feds", Facing::NORTH) } else { ("rebs", Facing::SOUTH) };
    Model { id, brigade, fields: fields.into(), centre: Point::default(), facing }
}

/// An average regiment of 16 figures, with rifles.
pub(super) fn infantry(id: &'static str, shape: &str) -> Model {
    model(id, &format!("kind = 'infantry', shape = '{shape}'"))
}

pub(super) fn line(id: &'static str) -> Model {
    infantry(id, "line")
}

/// An average regiment of 12 figures, with carbines.
pub(super) fn cavalry(id: &'static str, shape: &str) -> Model {
    model(id, &format!("kind = 'cavalry', shape = '{shape}'"))
}

/// A light gun with 4 rounds of shot and 2 of canister.
pub(super) fn gun(id: &'static str, shape: &str) -> Model {
    model(id, &format!("kind = 'gun', shape = '{shape}'"))
}

pub(super) fn wagon(id: &'static str) -> Model {
    model(id, "kind = 'wagon', capacity = 8")
}

pub(super) fn mules(id: &'static str) -> Model {
    model(id, "kind = 'mules', capacity = 5")
}

/// It holds 6 rounds.
pub(super) fn ammunition_wagon(id: &'static str) -> Model {
    model(id, "kind = 'ammunition_wagon', stock = [6, 9]")
}

impl Model {
    pub(super) fn at(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self { centre: Point::at(x.into(), y.into()), ..self }
    }

    pub(super) fn facing(self, degrees: i32) -> Self {
        Self { facing: Facing::degrees(degrees), ..self }
    }

    pub(super) fn of(self, brigade: &'static str) -> Self {
        Self { brigade, ..self }
    }

    /// Adds fields as a scenario would write them.
    pub(super) fn having(self, fields: &str) -> Self {
        Self { fields: format!("{}, {fields}", self.fields), ..self }
    }

    fn is_union(&self) -> bool {
        self.id.starts_with("fed")
    }
}

/// A rectangle of terrain, from its north-west corner to its south-east.
pub(super) fn area(kind: &str, [west, north, east, south]: [f64; 4]) -> String {
    format!(
        "{{ kind = '{kind}', points = [[{west}, {north}], [{east}, {north}], [{east}, {south}], [{west}, {south}]] }},"
    )
}

pub(super) fn strip(kind: &str, width: f64, points: &[[f64; 2]]) -> String {
    format!("{{ kind = '{kind}', width = {width}, points = {points:?} }},")
}

pub(super) fn scenario(terrain: &str, models: &[Model]) -> String {
    let mut brigades: BTreeMap<_, String> = BTreeMap::new();
    for (index, model) in models.iter().enumerate() {
        let Model { id, fields, .. } = model;
        let (side, at) = match model.is_union() {
            true => ("side = 'union', entry = 'a'", String::new()),
            false => ("side = 'confederate'", format!(", at = [{}, 2]", 4 + 7 * index)),
        };
        *brigades.entry((model.brigade, side)).or_default() +=
            &format!("{{ id = '{id}', name = '{id}', {fields}{at} }},");
    }
    let brigade = |((id, side), units)| format!("{{ id = '{id}', name = '{id}', {side}, units = [{units}] }},");
    let brigades: String = brigades.into_iter().map(brigade).collect();
    format!(
        "format = 1
        ruleset = 'houter'
        name = 'Test table'
        [map]
        width = 72
        height = 48
        terrain = [{terrain}
            {{ kind = 'track', id = 'east', width = 1, points = [[2, 10], [72, 10]] }},
            {{ kind = 'track', id = 'south', width = 1, points = [[40, 10], [46, 18], [46, 48]] }},
        ]
        places = [
            {{ id = 'a', name = 'A', x = 10, y = 48 }},
            {{ id = 'b', name = 'B', x = 34, y = 48 }},
            {{ id = 'c', name = 'C', x = 60, y = 48 }},
        ]
        [setup]
        turns = {{ last = 16, earliest_end = 8, old_glory_by = 8, march_off_from = 9 }}
        cargo = {{ in_depot = 55, needed = 28 }}
        depot = {{ name = 'Depot', at = [10, 8] }}
        county_seat = {{ name = 'County Seat', at = [4, 20] }}
        entry_points = [{{ place = 'a', brigades = 3 }}, {{ place = 'b', brigades = 3 }}, {{ place = 'c', brigades = 2 }}]
        brigades = [{brigades}
            {{ id = 'railroad', name = 'Railroad', side = 'confederate', units = [{{ id = 'train', name = 'Train', kind = 'train', at = [10, 10] }}] }},
            {{ id = 'rear', name = 'Rear', side = 'union', entry = 'c', units = [{{ id = 'baggage', name = 'Baggage', kind = 'ammunition_wagon', stock = [1, 1] }}] }},
        ]"
    )
}

/// Until a test lays down other dice, units pass their morale tests and digging comes to nothing.
pub(super) fn before_deployment(toml: &str) -> Game {
    let script = Script::default()
        .always("houter.ammunition", 3)
        .always("houter.ammunition.stock", 1)
        .always("houter.morale", 6)
        .always("houter.works", 1);
    Game::new(toml, &Settings::default(), script)
}

pub(super) fn built_in() -> Game {
    before_deployment(crate::MODULE.built_ins()[0].toml())
}

pub(super) fn table(models: impl IntoIterator<Item = Model>) -> Game {
    table_with("", models)
}

pub(super) fn table_with(terrain: &str, models: impl IntoIterator<Item = Model>) -> Game {
    let models: Vec<Model> = models.into_iter().collect();
    let mut game = before_deployment(&scenario(terrain, &models));
    game.play([]).play([]).state().secrets.arrivals.clear();
    for Model { id, centre, facing, .. } in models {
        let unit = game.unit(id);
        (unit.centre, unit.facing, unit.presence) = (centre, facing, Presence::OnTable);
    }
    game
}

/// A Union unit at (24, 44), and a Confederate one `gap` inches due north of it.
pub(super) fn face_off(terrain: &str, fed: Model, reb: Model, gap: f64) -> Game {
    let ids = [fed.id, reb.id];
    let mut game = table_with(terrain, [fed.at(24, 44), reb.at(24, 0)]);
    let [near, far] = ids.map(|id| game.unit(id).base());
    let far_half = if far.facing.as_degrees() % 180 == 0 { far.depth / 2 } else { far.width / 2 };
    game.unit(ids[1]).centre.y = near.front().y - Length::rounded(gap) - far_half;
    game
}

#[extend::ext]
pub(super) impl Game {
    /// Both sides give their share of `orders`, and the turn is played.
    #[track_caller]
    fn play(&mut self, orders: impl IntoIterator<Item = Value>) -> &mut Self {
        let orders: Vec<_> = orders.into_iter().map(|order| (self.side_of(&order), order)).collect();
        let waiting_for = self.view(UNION).waiting_for;
        assert!(!waiting_for.is_empty(), "the game is over");
        for seat in waiting_for {
            let own = orders.iter().filter(|(side, _)| seat == side.as_str());
            self.orders(seat.as_str(), own.map(|(_, order)| order.clone()).collect());
        }
        self
    }

    /// Plays turns without orders until it is time to mark orders for `turn`.
    #[track_caller]
    fn wait_for_turn(&mut self, turn: u32) -> &mut Self {
        for _ in self.view(UNION).turn..turn {
            self.play([]);
        }
        self
    }

    /// The id of the rule that forbids an order.
    #[track_caller]
    fn refuses(&mut self, order: Value) -> String {
        let side = self.side_of(&order);
        self.forbids(&side, order)
    }

    fn allows(&self, order: Value) -> bool {
        self.check(&self.side_of(&order), json!([order])).errors.is_empty()
    }

    fn side_of(&self, order: &Value) -> String {
        let mut pieces = self.pieces().into_iter();
        let named = pieces.find(|(id, piece)| {
            order["piece"] == id.as_str()
                || piece.formation.as_ref().is_some_and(|id| order["formation"] == id.as_str())
        });
        named.and_then(|(_, piece)| piece.side).expect("the order names a unit or brigade").to_string()
    }

    fn unit(&mut self, id: &str) -> &mut Unit {
        self.state().field.unit_mut(&id.into())
    }

    /// Moves cargo from the depot to a vehicle.
    fn stow(&mut self, vehicle: &str, cargo: u32) -> &mut Self {
        let holders = &mut self.state().secrets.cargo;
        *holders.get_mut("depot").unwrap() -= cargo;
        *holders.get_mut(vehicle).unwrap() += cargo;
        self
    }

    fn at_speed(&mut self, speed: u32) -> &mut Self {
        self.state().field.train.speed = speed;
        self
    }

    #[track_caller]
    fn spot(&self, id: &str) -> (f64, f64) {
        let centre = self.at(id);
        (centre.x.as_inches(), centre.y.as_inches())
    }

    fn facts(&self, id: &str) -> PieceFacts {
        self.piece(id).facts.houter
    }

    fn cargo(&self, id: &str) -> u32 {
        self.facts(id).cargo.unwrap()
    }

    fn speed(&self) -> f64 {
        self.piece("train").speed.unwrap().as_inches()
    }

    /// Its figures and its morale.
    fn condition(&self, id: &str) -> (u32, Morale) {
        (self.piece(id).figures.unwrap(), self.facts(id).morale.unwrap())
    }

    fn score(&self, side: &str) -> u32 {
        self.view(side).score[side]
    }

    fn rolls_by(&self, id: &str, rule: &str) -> Vec<Event> {
        self.rolls(rule).into_iter().filter(|roll| roll.piece == Some(id.into())).collect()
    }

    /// The modifiers on a piece's latest roll under `rule`, such as "flank+3 cover-2".
    #[track_caller]
    fn modifiers(&self, id: &str, rule: &str) -> String {
        let modifiers = self.rolls_by(id, rule).pop().expect("it has rolled").modifiers.unwrap();
        modifiers.iter().map(|each| format!("{}{:+}", each.why, each.value)).collect::<Vec<_>>().join(" ")
    }

    /// The number of dice in the latest roll under `rule`, their sides, its `needs` and its outcome.
    #[track_caller]
    fn last_roll(&self, rule: &str) -> String {
        let roll = self.rolls(rule).pop().expect("there has been a roll");
        let needs = roll.needs.map(|needs| format!(" needs {needs}")).unwrap_or_default();
        format!("{}D{}{needs}: {}", roll.dice.len(), roll.sides.unwrap(), roll.outcome.unwrap())
    }
}

/// Two dice that show `total`.
pub(super) fn two_dice(total: u32) -> [u32; 2] {
    [total / 2, total.div_ceil(2)]
}
