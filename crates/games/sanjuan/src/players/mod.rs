//! San Juan Hill's players.

mod assault;
mod defence;
mod recruit;
mod slope;
mod veteran;

use crate::SanJuan;
use sandtable_api::Order;
use sandtable_rules::Random;
use sandtable_rules::Table;

use sandtable_rules::Tactics;

const STAND_OFF: &str = "stand-off";

impl Tactics for SanJuan {
    const FIXED_PLANS: &[(&str, &str)] = &[(STAND_OFF, "american")];

    fn recruit(table: &Table<Self>, rng: &mut Random) -> Vec<Order> {
        recruit::orders(table, rng)
    }

    fn veteran(table: &Table<Self>, fixed_plan: Option<&str>, _: &mut Random) -> Vec<Order> {
        veteran::orders(table, fixed_plan == Some(STAND_OFF))
    }
}
