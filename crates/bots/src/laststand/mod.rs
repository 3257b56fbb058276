//! Last Stand Hill's players.

mod recruit;
mod veteran;

use rand_chacha::ChaCha20Rng;
use sandtable_api::Order;
use sandtable_rules::Table;
use sandtable_rules::laststand::LastStand;

use crate::player::Dogma;
use crate::registry::Tactics;

impl Tactics for LastStand {
    fn recruit(table: &Table<Self>, _: &mut ChaCha20Rng) -> Vec<Order> {
        recruit::orders(table)
    }

    fn veteran(table: &Table<Self>, _: Option<Dogma>, _: &mut ChaCha20Rng) -> Vec<Order> {
        veteran::orders(table)
    }
}
