//! The ids of the rules, as the manual gives them.

pub(super) const DECK: &str = "belmont.deck";
pub(super) const DRAW: &str = "belmont.deck.draw";
pub(super) const SEQUENCE: &str = "belmont.sequence";
pub(super) const INITIATIVE: &str = "belmont.initiative";
pub(super) const MOVE: &str = "belmont.move";
pub(super) const MUSKET: &str = "belmont.musket";
pub(super) const CANISTER: &str = "belmont.canister";
pub(super) const SHOT: &str = "belmont.shot";
pub(super) const MELEE: &str = "belmont.melee";
pub(super) const COMMANDER: &str = "belmont.commander";
pub(super) const MORALE: &str = "belmont.morale";
