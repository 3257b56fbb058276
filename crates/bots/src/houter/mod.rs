//! Houter Junction's players, and the drill that they share.

mod convoy;
mod defending;
mod raiding;
mod recruit;
mod tactics;
mod veteran;

use std::collections::BTreeMap;

use rand_chacha::ChaCha20Rng;
use sandtable_api::houter::Action;
use sandtable_api::{Order, PieceId};
use sandtable_rules::houter::{Houter, Side, Stage};

use crate::player::Dogma;
use crate::registry::Tactics;

type Table = sandtable_rules::Table<Houter>;
type Actions = BTreeMap<PieceId, Action>;

impl Tactics for Houter {
    fn recruit(table: &Table, rng: &mut ChaCha20Rng) -> Vec<Order> {
        match (table.seen.field.stage, table.side) {
            (Stage::Orders, Some(Side::Confederate)) => own(table, recruit::confederate::actions(table, rng)),
            (Stage::Orders, _) => own(table, recruit::union::actions(table, rng)),
            // The scenario's own deployment and plan of entry are sound.
            _ => Vec::new(),
        }
    }

    fn veteran(table: &Table, dogma: Option<Dogma>, _: &mut ChaCha20Rng) -> Vec<Order> {
        match (table.seen.field.stage, table.side) {
            (Stage::Orders, Some(Side::Confederate)) => own(table, veteran::confederate::actions(table, dogma)),
            (Stage::Orders, _) => own(table, veteran::union::actions(table)),
            (Stage::Entry, _) => veteran::union::entry(table),
            _ => Vec::new(),
        }
    }
}

fn own(table: &Table, actions: Actions) -> Vec<Order> {
    actions.iter().filter(|(id, _)| table.commands(id)).map(|(id, action)| Order::new(id, action)).collect()
}
