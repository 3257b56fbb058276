//! What wargames share: sides, pieces and their forces, tests that give their own odds, menus, victory and stock orders.
//!
//! A game takes what suits it. `docs/rulesets.md` builds one from these parts.

mod battle;
mod field;
mod forces;
mod menus;
mod mustering;
mod sides;
pub mod stock;
mod test;
mod unit_type;
mod victory;

use std::borrow::Borrow;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::battle::{Battle, PieceState};
pub use self::field::{Field, Piece};
pub use self::forces::{Forces, PieceNo, Profile, Setup};
pub use self::menus::picks;
pub use self::mustering::{FormationEntry, Recruit, check_forces, check_ids, piece_entries};
pub use self::test::{DicePool, Test};
pub use self::unit_type::{DiceCount, Stance, UnitType, Weapon};
pub use self::victory::{Score, game_result, leader};
use crate::engine::Ruleset;

/// What can be part of a saved game.
pub trait Saved: Clone + Serialize + DeserializeOwned + Send + Sync {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync> Saved for T {}

/// A ruleset whose pieces are kept by the kit. It names what it adds to them.
pub trait Wargame: Ruleset<Setup = Setup<Self>, Seen: Borrow<Battle<Self>>> + Clone {
    /// Its numbers, and whatever else a scenario fixes besides the forces.
    type Params: Send + Sync;
    /// What never changes about a piece, beyond its [`Profile`].
    type Traits: Send + Sync;
    /// What changes about a piece, beyond its [`PieceState`]. A struct, or `()`.
    type Condition: Saved + Default;
    /// Why a piece is off the table. Its serde name is the piece's `status` in a view.
    type Fate: Saved + Copy + PartialEq;
    type Phase: Saved + Copy + PartialEq;
    /// The rest of what is in plain sight. A struct, or `()`.
    type Extra: Saved;
}

/// The word by which a variant of an enum goes in JSON.
pub fn word(variant: &impl Serialize) -> &'static str {
    serde_variant::to_variant_name(variant).expect("only an enum has a word")
}
