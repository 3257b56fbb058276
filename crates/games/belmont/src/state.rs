//! What changes during a game. The cards to come are not here, or anywhere: each is drawn as it is turned.

use sandtable_api::belmont::{Intervention, Shape};
use serde::{Deserialize, Serialize};

use super::deck::Pack;
use super::plan::March;
use super::setup::Setup;
use super::units::Army;
use super::victory::Ending;
use sandtable_rules::ground::Base;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) battle: Battle,
    /// Moves that wait while a general decides about the shooting that came before them.
    pub(super) marches: Vec<March>,
}

/// All that lies on the table, for anyone to see.
#[derive(Clone, Serialize, Deserialize)]
pub struct Battle {
    /// The cards turned so far, jokers included.
    pub turn: u32,
    pub phase: Phase,
    pub(super) pack: Pack,
    /// Who goes first this turn.
    pub(super) first: Army,
    /// Whose half of the turn it is.
    pub(super) active: Army,
    /// By piece number.
    pub(super) pieces: Vec<Condition>,
    /// By army.
    staffs: [Staff; 2],
}

/// The next thing to be played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Card,
    Initiative,
    Orders,
    /// The volleys have been rolled, and their hits have yet to be taken.
    ShootingHits,
    Movement,
    /// The melees have been rolled, and their hits have yet to be taken.
    MeleeHits,
    Over(Ending),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Condition {
    /// For a piece that has gone, where it last stood.
    pub(super) base: Base,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shape: Option<Shape>,
    pub(super) figures: u32,
    /// Rolled against it, and not yet taken.
    pub(super) hits: u32,
    /// The enemy that it moved into contact with, for as long as it stays in melee.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) charged: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fate: Option<Fate>,
}

/// Why a piece has left the table.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Broken,
    Captured,
    Fled,
    Wounded,
}

/// What an army's general has been told, and has done.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Staff {
    pub(super) standing_order: Intervention,
    /// The last turn on which he stepped in.
    pub(super) intervened_on: Option<u32>,
}

impl State {
    pub(super) fn new(setup: &Setup) -> Self {
        let battle = Battle {
            turn: 0,
            phase: Phase::Card,
            pack: Pack::FULL,
            first: Army::British,
            active: Army::British,
            pieces: setup.deployment.clone(),
            staffs: Default::default(),
        };
        Self { battle, marches: Vec::new() }
    }
}

impl Battle {
    pub(super) fn staff(&self, army: Army) -> Staff {
        self.staffs[army as usize]
    }

    pub(super) fn staff_mut(&mut self, army: Army) -> &mut Staff {
        &mut self.staffs[army as usize]
    }
}
