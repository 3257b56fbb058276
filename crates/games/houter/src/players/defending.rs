//! What any Confederate player does with its troops.

use crate::{Kind, Side, Unit};
use sandtable_api::houter::Action;

use super::{Actions, Table};

/// Adds to the convoy's `actions` what `defend` makes of each regiment and gun that is not loading.
pub(super) fn with_troops(
    table: &Table,
    mut actions: Actions,
    mut defend: impl FnMut(&Unit) -> Option<Action>,
) -> Actions {
    let troops = table.seen.field.units_of(Side::Confederate).filter(|unit| unit.kind.is_troops());
    for unit in troops.filter(|unit| unit.takes_orders()) {
        if !actions.contains_key(&unit.id) {
            actions.extend(defend(unit).map(|action| (unit.id.clone(), action)));
        }
    }
    actions
}

/// With nothing better to do, a gun saves its rounds, and infantry in the open dig in unless an `enemy` is near.
pub(super) fn stand_by(table: &Table, unit: &Unit, enemy: Option<&Unit>) -> Option<Action> {
    let is_in_cover = || table.seen.field.is_in_cover(&table.board.ground, unit, None);
    match unit.kind {
        Kind::Gun => Some(Action::Hold { save_rounds: true }),
        Kind::Infantry if enemy.is_none() && !is_in_cover() => Some(Action::Dig {}),
        _ => None,
    }
}
