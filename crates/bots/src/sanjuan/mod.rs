//! San Juan Hill's players.

mod assault;
mod defence;
mod recruit;
mod slope;
mod veteran;

use rand_chacha::ChaCha20Rng;
use sandtable_api::Order;
use sandtable_rules::Table;
use sandtable_rules::sanjuan::SanJuan;

use crate::player::Dogma;
use crate::registry::Tactics;

impl Tactics for SanJuan {
    fn recruit(table: &Table<Self>, rng: &mut ChaCha20Rng) -> Vec<Order> {
        recruit::orders(table, rng)
    }

    fn veteran(table: &Table<Self>, dogma: Option<Dogma>, _: &mut ChaCha20Rng) -> Vec<Order> {
        veteran::orders(table, dogma == Some(Dogma::StandOff))
    }
}
