//! What changes during a game. The cards to come are not here, or anywhere: each is drawn as it is turned.

use sandtable_rules::kit::stock::March;

use crate::deck::Pack;
use crate::victory::Ending;
use crate::*;

sides!(Army {
    British: "british", "the British";
    French: "french", "the French";
});

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    /// Its `turn` counts the cards turned so far, jokers included.
    pub(crate) battle: Battle,
    /// Moves that wait while a general decides about the shooting that came before them.
    pub(crate) marches: Vec<March>,
}

/// How far the deck and the turn have got.
#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub(crate) pack: Pack,
    /// Who goes first this turn.
    pub(crate) first: Army,
    /// Whose half of the turn it is.
    pub(crate) active: Army,
    /// By army.
    pub(crate) staffs: [Staff; 2],
}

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

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Condition {
    /// Rolled against it, and not yet taken.
    pub(crate) hits: u32,
}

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
pub(crate) struct Staff {
    pub(crate) standing_order: Intervention,
    /// The last turn on which he stepped in.
    pub(crate) intervened_on: Option<u32>,
}

impl State {
    pub(crate) fn new(board: &Board) -> Self {
        let (first, staffs) = (Army::British, Default::default());
        let progress = Progress { pack: Pack::FULL, first, active: first, staffs };
        Self { battle: Battle::new(board, Phase::Card, progress), marches: Vec::new() }
    }
}
