//! Santiago's players.

mod doctrine;
mod helm;
mod recruit;
mod veteran;

use crate::Santiago;
use sandtable_api::Order;
use sandtable_rules::Random;
use sandtable_rules::Table;

use sandtable_rules::Tactics;

impl Tactics for Santiago {
    fn recruit(table: &Table<Self>, rng: &mut Random) -> Vec<Order> {
        recruit::orders(table, rng)
    }

    fn veteran(table: &Table<Self>, _: Option<&str>, rng: &mut Random) -> Vec<Order> {
        veteran::orders(table, rng)
    }
}
