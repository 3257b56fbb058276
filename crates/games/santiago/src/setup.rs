//! The `[setup]` table of a scenario file, and its checks.

use std::ops::RangeInclusive;

use sandtable_api::{Facing, Formation, FormationId, Length, PieceId, Point, SideId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::passage::is_ashore;
use sandtable_rules::engine::Starter;
use sandtable_rules::engine::{Member, Mistakes, Side};
use sandtable_rules::ground::{Base, Ground};
use sandtable_rules::prose::quoted;

pub(super) const SHIP_LENGTH: Length = Length::inches(9);
pub(super) const SHIP_BEAM: Length = Length::hundredths(150);

const MAX_SHIPS: usize = 100;
const TURNS: RangeInclusive<u32> = 1..=100;
const TAPES: RangeInclusive<u32> = 1..=12;
const PELLETS: RangeInclusive<u32> = 1..=200;
const SECONDS: RangeInclusive<u32> = 1..=10;
const WIDEST_SCATTER: Length = Length::inches(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Navy {
    Spanish,
    American,
}

impl Side for Navy {
    const ALL: &'static [Self] = &[Self::Spanish, Self::American];

    fn id(self) -> SideId {
        match self {
            Self::Spanish => "spanish".into(),
            Self::American => "american".into(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Spanish => "the Spanish",
            Self::American => "the Americans",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Class {
    Cruiser,
    Battleship,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// From 1 to 100.
    pub(super) last_turn: u32,
    /// The farthest that a shot can stray, for each 100" of range: from 0 to 20 inches.
    pub(super) scatter: Length,
    /// From 1 to 10.
    pub(super) reload_seconds: u32,
    /// The warning given before a live firing period, from 1 to 10.
    pub(super) countdown_seconds: u32,
    /// The fewest and the most in a potato, from 1 to 200.
    #[schema(min_items = 2, max_items = 2)]
    pub(super) pellets: [u32; 2],
    /// Up to 100, in the order in which they move.
    pub(super) ships: Vec<Model>,
}

/// What never changes about a ship, and how it starts.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub id: PieceId,
    pub(super) name: String,
    pub side: Navy,
    pub(super) class: Class,
    /// Its top speed when undamaged, from 1 to 12 units of 9".
    pub(super) tape: u32,
    at: Point,
    facing: Facing,
    /// The speed at which it starts, in units. The default is 0.
    #[serde(default)]
    pub(super) speed: u32,
    /// The turn on which it comes on, if it is not there from the start.
    pub(super) arrives: Option<u32>,
}

impl Model {
    pub(super) fn berth(&self) -> Base {
        Base { centre: self.at, facing: self.facing, width: SHIP_BEAM, depth: SHIP_LENGTH }
    }

    /// Each ship is a formation of its own, so that each can have a seat.
    pub(super) fn formation(&self) -> FormationId {
        self.id.as_str().into()
    }
}

impl Setup {
    pub(super) fn checked(self, ground: &Ground, mistakes: &mut Mistakes) -> Option<Self> {
        if !mistakes.within("/setup/ships", "the number of ships", self.ships.len(), 0..=MAX_SHIPS) {
            return None;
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
                mistakes
                    .add("/setup/ships", format!("{} need at least one ship on the table at the start", side.name()));
            }
        }
        let ashore = |_, base: &Base| is_ashore(ground, base).then(|| "is not wholly at sea".to_string());
        let mut starters = Vec::new();
        for (index, ship) in self.ships.iter().enumerate() {
            self.check_ship(index, ground, mistakes);
            let starter =
                Starter { path: format!("/setup/ships/{index}/at"), id: ship.id.as_str(), base: ship.berth() };
            // Whatever starts on a latecomer's spot may well have left it.
            if ship.arrives.is_some() {
                ground.check_starts(&[starter], ashore, mistakes)
            } else {
                starters.push(starter)
            }
        }
        ground.check_starts(&starters, ashore, mistakes);
        Some(self)
    }

    fn check_ship(&self, index: usize, ground: &Ground, mistakes: &mut Mistakes) {
        let (ship, path) = (&self.ships[index], |key| format!("/setup/ships/{index}/{key}"));
        let id = quoted(ship.id.as_str());
        mistakes.plain_id(path("id"), ship.id.as_str());
        if self.ships[..index].iter().any(|other| other.id == ship.id) || ground.place(ship.id.as_str()).is_some() {
            mistakes.add(path("id"), format!("another ship or a place has the same id as {id}; give each its own"));
        }
        mistakes.within(path("tape"), format!("the `tape` of {id}"), ship.tape, TAPES);
        mistakes.within(path("speed"), format!("the `speed` of {id}"), ship.speed, 0..=ship.tape);
        if let Some(turn) = ship.arrives {
            mistakes.within(
                path("arrives"),
                format!("the turn on which {id} `arrives`"),
                turn,
                1..=self.last_turn.max(1),
            );
        }
    }

    pub(super) fn formations(&self) -> Vec<Formation> {
        let alone = |ship: &Model| Formation {
            id: ship.formation(),
            name: ship.name.clone(),
            side: ship.side.id(),
            pieces: vec![ship.id.clone()],
            divisible: false,
        };
        self.ships.iter().map(alone).collect()
    }

    pub(super) fn roster(&self) -> Vec<Member<Navy>> {
        let member = |ship: &Model| Member { id: ship.id.clone(), side: ship.side, formation: Some(ship.formation()) };
        self.ships.iter().map(member).collect()
    }
}
