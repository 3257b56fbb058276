//! Houter Junction's players, and the drill that they share.

mod convoy;
mod defending;
mod raiding;
mod recruit;
mod tactics;
mod veteran;

use crate::*;

type Actions = BTreeMap<PieceId, Action>;

const LEAVE_EARLY: &str = "leave-early";
const WAIT_FOR_ALL: &str = "wait-for-all";
const NO_TRAIN: &str = "no-train";

impl Tactics for Houter {
    const FIXED_PLANS: &[(&str, &str)] =
        &[(LEAVE_EARLY, "confederate"), (WAIT_FOR_ALL, "confederate"), (NO_TRAIN, "confederate")];

    fn recruit(table: &Table, rng: &mut Random) -> Vec<Order> {
        match (table.seen.field.stage, table.side) {
            (Stage::Orders, Some(Army::Confederate)) => own(table, recruit::confederate::actions(table, rng)),
            (Stage::Orders, _) => own(table, recruit::union::actions(table, rng)),
            // The scenario's own deployment and plan of entry are sound.
            _ => Vec::new(),
        }
    }

    fn veteran(table: &Table, fixed_plan: Option<&str>, _: &mut Random) -> Vec<Order> {
        match (table.seen.field.stage, table.side) {
            (Stage::Orders, Some(Army::Confederate)) => own(table, veteran::confederate::actions(table, fixed_plan)),
            (Stage::Orders, _) => own(table, veteran::union::actions(table)),
            (Stage::Entry, _) => veteran::union::entry(table),
            _ => Vec::new(),
        }
    }
}

/// What `act` makes of each of a side's units that can be given an order.
fn for_each_unit(table: &Table, side: Army, mut act: impl FnMut(&Unit) -> Option<Action>) -> Actions {
    table.seen.field.in_command(side).filter_map(|unit| Some((unit.id.clone(), act(unit)?))).collect()
}

fn own(table: &Table, actions: Actions) -> Vec<Order> {
    actions.iter().filter(|(id, _)| table.commands(id)).map(|(id, action)| Order::new(id, action)).collect()
}
