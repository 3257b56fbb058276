//! Last Stand Hill's players.

mod recruit;
mod veteran;

use crate::*;

impl Tactics for LastStand {
    fn recruit(table: &Table, _: &mut Random) -> Vec<Order> {
        recruit::orders(table)
    }

    fn veteran(table: &Table, _: Option<&str>, _: &mut Random) -> Vec<Order> {
        veteran::orders(table)
    }
}

fn offered(menu: &[Choice], kind: &str) -> Option<Order> {
    menu.iter().find(|choice| choice.kind == kind).map(|choice| choice.example.clone())
}
