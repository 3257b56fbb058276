//! What any Confederate player does with its troops.

use super::{Actions, for_each_unit};
use crate::*;

/// Adds to the `convoy`'s actions what `defend` makes of each regiment and gun that is not loading.
pub(super) fn with_troops(table: &Table, convoy: Actions, mut defend: impl FnMut(&Unit) -> Option<Action>) -> Actions {
    let is_free = |unit: &Unit| unit.kind.is_troops() && !convoy.contains_key(&unit.id);
    let troops = for_each_unit(table, Army::Confederate, |unit| is_free(unit).then(|| defend(unit))?);
    troops.into_iter().chain(convoy).collect()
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
