//! The ids of the rules, as the manual gives them.

pub(crate) const DECK: &str = "belmont.deck";
pub(crate) const DRAW: &str = "belmont.deck.draw";
pub(crate) const SEQUENCE: &str = "belmont.sequence";
pub(crate) const INITIATIVE: &str = "belmont.initiative";
pub(crate) const MOVE: &str = "belmont.move";
pub(crate) const MUSKET: &str = "belmont.musket";
pub(crate) const CANISTER: &str = "belmont.canister";
pub(crate) const SHOT: &str = "belmont.shot";
pub(crate) const MELEE: &str = "belmont.melee";
pub(crate) const COMMANDER: &str = "belmont.commander";
pub(crate) const MORALE: &str = "belmont.morale";
