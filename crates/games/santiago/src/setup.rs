//! The `[setup]` table of a scenario file, its checks, and the numbers in the rules.

use std::ops::RangeInclusive;

use sandtable_rules::engine::Starter;
use sandtable_rules::kit::{Forces, check_ids};
use utoipa::ToSchema;

use crate::passage::is_ashore;
use crate::ships::{BEAM, Class, LENGTH, Traits};
use crate::*;

const MAX_SHIPS: usize = 100;
const TURNS: RangeInclusive<u32> = 1..=100;
const TAPES: RangeInclusive<u32> = 1..=12;
const PELLETS: RangeInclusive<u32> = 1..=200;
const SECONDS: RangeInclusive<u32> = 1..=10;
const WIDEST_SCATTER: Length = Length::inches(20);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// From 1 to 100.
    last_turn: u32,
    /// The farthest that a shot can stray, for each 100" of range: from 0 to 20 inches.
    scatter: Length,
    /// From 1 to 10.
    reload_seconds: u32,
    /// The warning given before a live firing period, from 1 to 10.
    countdown_seconds: u32,
    /// The fewest and the most in a potato, from 1 to 200.
    #[schema(min_items = 2, max_items = 2)]
    pellets: [u32; 2],
    /// Up to 100, in the order in which they move.
    ships: Vec<ShipEntry>,
}

/// What never changes about a ship, and how it starts.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ShipEntry {
    id: PieceId,
    name: String,
    side: Navy,
    class: Class,
    /// Its top speed when undamaged, from 1 to 12 units of 9".
    tape: u32,
    at: Point,
    facing: Facing,
    /// The speed at which it starts, in units. The default is 0.
    #[serde(default)]
    speed: u32,
    /// The turn on which it comes on, if it is not there from the start.
    arrives: Option<u32>,
}

pub struct Params {
    pub(crate) last_turn: u32,
    /// `santiago.move`. A ship may make its sharpest turn, in degrees, at the start of each unit.
    pub(crate) unit: Length,
    pub(crate) knots_a_unit: u32,
    pub(crate) sharpest_turn: i32,
    /// `santiago.fire` and `santiago.gunnery`
    pub(crate) scatter: Length,
    pub(crate) pellets: [u32; 2],
    pub(crate) period_seconds: u32,
    pub(crate) reload_seconds: u32,
    pub(crate) countdown_seconds: u32,
    /// `santiago.turret`: how long a ship fires with the other hand, and how many times as slowly and wildly.
    pub(crate) other_hand_moves: u32,
    pub(crate) other_hand_handicap: u32,
    /// `santiago.strike`
    pub(crate) striking_distance: Length,
    /// `santiago.victory`: the points for a Spanish ship that escapes, strikes, or is lost in any other way.
    pub(crate) escape_points: u32,
    pub(crate) prize_points: u32,
    pub(crate) loss_points: u32,
}

impl File {
    pub(crate) fn set_up(self) -> kit::Setup<Santiago> {
        let params = Params {
            last_turn: self.last_turn,
            unit: Length::inches(9),
            knots_a_unit: 3,
            sharpest_turn: 45,
            scatter: self.scatter,
            pellets: self.pellets,
            period_seconds: 10,
            reload_seconds: self.reload_seconds,
            countdown_seconds: self.countdown_seconds,
            other_hand_moves: 2,
            other_hand_handicap: 2,
            striking_distance: Length::inches(27),
            escape_points: 5,
            prize_points: 3,
            loss_points: 2,
        };
        let (formations, profiles) = self.ships.into_iter().map(ShipEntry::muster).unzip();
        kit::Setup { forces: Forces::new(formations, profiles), params }
    }

    pub(crate) fn check(self, ground: &Ground, mistakes: &mut Mistakes) {
        if !mistakes.within("/setup/ships", "the number of ships", self.ships.len(), 0..=MAX_SHIPS) {
            return;
        }
        let [fewest, most] = self.pellets;
        mistakes.within("/setup/last_turn", "`last_turn`", self.last_turn, TURNS);
        mistakes.within("/setup/reload_seconds", "`reload_seconds`", self.reload_seconds, SECONDS);
        mistakes.within("/setup/countdown_seconds", "`countdown_seconds`", self.countdown_seconds, SECONDS);
        mistakes.within("/setup/scatter", "`scatter`", self.scatter, Length::ZERO..=WIDEST_SCATTER);
        if mistakes.within("/setup/pellets/0", "the first number of pellets", fewest, PELLETS) {
            mistakes.within("/setup/pellets/1", "the second number of pellets", most, fewest..=*PELLETS.end());
        }
        for &side in Navy::ALL {
            if !self.ships.iter().any(|ship| ship.side == side && ship.arrives.is_none()) {
                let side = side.name();
                mistakes.add("/setup/ships", format!("{side} need at least one ship on the table at the start"));
            }
        }
        let entries = || self.ships.iter().enumerate().map(|(index, ship)| (format!("/setup/ships/{index}"), ship));
        check_ids(entries().map(|(path, ship)| (path, ship.id.as_str())), ground, mistakes);
        let ashore = |_, base: &Base| is_ashore(ground, base).then(|| "is not wholly at sea".to_string());
        let mut starters = Vec::new();
        for (path, ship) in entries() {
            ship.check(&path, self.last_turn.max(1), mistakes);
            let starter = Starter { path: format!("{path}/at"), id: ship.id.as_str(), base: ship.berth() };
            // Whatever starts on a latecomer's spot may well have left it.
            if ship.arrives.is_some() {
                ground.check_starts(&[starter], ashore, mistakes)
            } else {
                starters.push(starter)
            }
        }
        ground.check_starts(&starters, ashore, mistakes);
    }
}

impl ShipEntry {
    fn berth(&self) -> Base {
        Base { centre: self.at, facing: self.facing, width: BEAM, depth: LENGTH }
    }

    fn check(&self, path: &str, last_turn: u32, mistakes: &mut Mistakes) {
        let (id, path) = (quoted(self.id.as_str()), |key| format!("{path}/{key}"));
        mistakes.within(path("tape"), format!("the `tape` of {id}"), self.tape, TAPES);
        mistakes.within(path("speed"), format!("the `speed` of {id}"), self.speed, 0..=self.tape);
        if let Some(turn) = self.arrives {
            mistakes.within(path("arrives"), format!("the turn on which {id} `arrives`"), turn, 1..=last_turn);
        }
    }

    /// Each ship is a formation of its own, so that each can have a seat.
    fn muster(self) -> (Formation, Profile) {
        let (start, formation) = (self.berth(), FormationId::from(self.id.as_str()));
        let Self { id, name, side, class, tape, speed, arrives, .. } = self;
        let stances = vec![Stance { width: BEAM, depth: LENGTH, ..Stance::default() }];
        let unit = UnitType { kind: word(&class), figures: 1, stances, ..UnitType::default() };
        let traits = Traits { rating: class.rating(), tape, start_speed: speed, arrives };
        let pieces = vec![id.clone()];
        let alone = Formation { id: formation.clone(), name: name.clone(), side: side.id(), pieces, divisible: false };
        (alone, Profile { id, name, side, formation, unit, traits, start, start_shape: None })
    }
}
