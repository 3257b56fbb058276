//! Last Stand Hill's players.

mod recruit;
mod veteran;

use crate::LastStand;
use sandtable_api::Order;
use sandtable_rules::Random;
use sandtable_rules::Table;

use sandtable_rules::Tactics;

impl Tactics for LastStand {
    fn recruit(table: &Table<Self>, _: &mut Random) -> Vec<Order> {
        recruit::orders(table)
    }

    fn veteran(table: &Table<Self>, _: Option<&str>, _: &mut Random) -> Vec<Order> {
        veteran::orders(table)
    }
}
