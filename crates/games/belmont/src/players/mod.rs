//! Belmont Island's players.

mod recruit;
mod veteran;

use crate::Belmont;
use sandtable_api::Order;
use sandtable_rules::Random;
use sandtable_rules::Table;

use sandtable_rules::Tactics;

impl Tactics for Belmont {
    fn recruit(table: &Table<Self>, rng: &mut Random) -> Vec<Order> {
        recruit::orders(table, rng)
    }

    fn veteran(table: &Table<Self>, _: Option<&str>, _: &mut Random) -> Vec<Order> {
        veteran::orders(table)
    }
}
