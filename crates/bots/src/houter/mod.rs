//! Houter Junction's `recruit`. It has no plan beyond this turn, but it goes for the objective.

mod confederate;
mod convoy;
mod tactics;
mod union;

use std::collections::BTreeMap;

use rand::Rng;
use sandtable_api::Order;
use sandtable_rules::houter::{Houter, Side, Stage};

type Table = sandtable_rules::Table<Houter>;

pub(crate) fn recruit(table: &Table, rng: &mut impl Rng) -> Vec<Order> {
    let actions = match (table.seen.field.stage, table.side) {
        (Stage::Orders, Some(Side::Confederate)) => confederate::actions(table, rng),
        (Stage::Orders, _) => union::actions(table, rng),
        // The scenario's own deployment and plan of entry are sound.
        _ => BTreeMap::new(),
    };
    actions.iter().filter(|(id, _)| table.commands(id)).map(|(id, action)| Order::new(id, action)).collect()
}
