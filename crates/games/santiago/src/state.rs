//! What changes during a game. The potatoes are kept apart from the battle, all of which is public.

use std::collections::BTreeMap;

use sandtable_api::santiago::Hits;
use sandtable_api::{Point, Time};
use serde::{Deserialize, Serialize};

use super::gunnery::Gunnery;
use super::setup::{Model, Navy};
use sandtable_rules::engine::Audience;
use sandtable_rules::ground::Base;

/// A ship's place in the scenario's list.
pub(super) type ShipNumber = usize;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) battle: Battle,
    /// One for each ship.
    pub(super) potatoes: Vec<Potato>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Potato {
    pub(super) side: Navy,
    pub(super) pellets: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Battle {
    pub(super) gunnery: Gunnery,
    pub(super) turn: u32,
    /// Whose half of the turn it is.
    pub(super) side: Navy,
    pub(super) phase: Phase,
    pub(super) ships: Vec<Ship>,
}

impl Battle {
    pub(super) fn postpone(&mut self, millis: i64) {
        let opening = if let Phase::Live { opens_at } = &mut self.phase { Some(opens_at) } else { None };
        for time in self.ships.iter_mut().filter_map(|ship| ship.loaded_at.as_mut()).chain(opening) {
            *time = time.plus_millis(millis);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Move,
    Salvo,
    Live { opens_at: Time },
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ship {
    pub base: Base,
    /// In units.
    pub speed: u32,
    pub(super) fate: Fate,
    pub(super) hits: Hits,
    /// Points on its side view.
    pub(super) holes: Vec<Point>,
    /// How many of the holes have been judged.
    pub(super) judged: usize,
    pub(super) bridge_moves: u32,
    pub(super) turret_moves: u32,
    pub(super) loaded_at: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Waiting,
    InAction,
    /// Scuttled, and still afloat.
    Sinking {
        moves: u32,
    },
    Scuttled,
    Sunk,
    Aground,
    Struck,
    Escaped,
    /// Off the table, but not to freedom.
    Left,
}

impl Fate {
    pub(super) fn is_on_table(self) -> bool {
        self.is_under_way() || matches!(self, Self::Aground | Self::Struck)
    }

    pub(super) fn is_under_way(self) -> bool {
        matches!(self, Self::InAction | Self::Sinking { .. })
    }
}

impl Ship {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            base: model.berth(),
            speed: model.speed,
            fate: if model.arrives.is_some() { Fate::Waiting } else { Fate::InAction },
            hits: Hits::default(),
            holes: Vec::new(),
            judged: 0,
            bridge_moves: 0,
            turret_moves: 0,
            loaded_at: None,
        }
    }

    /// Takes it out of the fight. A ship already scuttled stays scuttled, whatever finishes it.
    pub(super) fn retire(&mut self, fate: Fate) {
        let is_scuttled = matches!(self.fate, Fate::Sinking { .. });
        self.fate = if is_scuttled && fate != Fate::Aground { Fate::Scuttled } else { fate };
        (self.speed, self.bridge_moves, self.turret_moves) = (0, 0, 0);
    }
}

/// What one audience knows.
pub struct Seen {
    pub(super) battle: Battle,
    pellets: BTreeMap<ShipNumber, u32>,
}

impl Seen {
    pub fn phase(&self) -> Phase {
        self.battle.phase
    }

    /// Absent for an enemy's ship.
    pub fn pellets(&self, ship: ShipNumber) -> Option<u32> {
        self.pellets.get(&ship).copied()
    }
}

impl State {
    /// `santiago.ammunition`
    pub(super) fn seen_by(&self, audience: Audience<Navy>) -> Seen {
        let known = self.potatoes.iter().enumerate().filter(|(_, potato)| audience.knows(potato.side));
        Seen { battle: self.battle.clone(), pellets: known.map(|(ship, potato)| (ship, potato.pellets)).collect() }
    }
}
