//! Belmont Island's players.

mod recruit;
mod veteran;

use rand_chacha::ChaCha20Rng;
use sandtable_api::Order;
use sandtable_rules::Table;
use sandtable_rules::belmont::Belmont;

use crate::player::Dogma;
use crate::registry::Tactics;

impl Tactics for Belmont {
    fn recruit(table: &Table<Self>, rng: &mut ChaCha20Rng) -> Vec<Order> {
        recruit::orders(table, rng)
    }

    fn veteran(table: &Table<Self>, _: Option<Dogma>, _: &mut ChaCha20Rng) -> Vec<Order> {
        veteran::orders(table)
    }
}
