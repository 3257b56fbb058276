//! What a game's own computer players must provide.

use sandtable_api::Order;

use super::{Ruleset, Table};

/// A player's own source of chance. It has nothing to do with the game's dice.
pub type Random = rand_chacha::ChaCha20Rng;

/// How the computer plays a game. A [`Table`] holds only what one seat can see, so it cannot cheat.
pub trait Tactics: Ruleset {
    /// Plans that a veteran can be held to whatever happens, each as its name and the side that it is for. If the
    /// veteran does as well that way, the game lacks a real decision.
    const FIXED_PLANS: &'static [(&'static str, &'static str)] = &[];

    fn recruit(table: &Table<Self>, rng: &mut Random) -> Vec<Order>;

    fn veteran(table: &Table<Self>, _fixed_plan: Option<&str>, rng: &mut Random) -> Vec<Order> {
        Self::recruit(table, rng)
    }
}
