//! `houter.victory`, `houter.end`, `houter.called`: the score, when the game is over, and who has won.

use crate::*;

/// Whether a vehicle is loaded is a secret, so it plays no part in this.
pub(crate) fn is_over(setup: &Setup, field: &Field) -> bool {
    field.turn >= setup.turns.last || (field.turn >= setup.turns.earliest_end.max(1) && !can_any_vehicle_leave(field))
}

fn can_any_vehicle_leave(field: &Field) -> bool {
    field.convoy().any(|unit| !field.is_stranded(unit))
}

fn stands_removed(field: &Field) -> u32 {
    let removed = |unit: &Unit| match unit.presence {
        Presence::Fled | Presence::Captured | Presence::Destroyed if unit.kind == Kind::Gun => 1,
        Presence::Fled | Presence::Captured | Presence::Destroyed => STANDS,
        _ => unit.stands_lost(),
    };
    field.units.values().filter(|unit| unit.side == Army::Confederate && unit.kind.is_troops()).map(removed).sum()
}

pub(crate) fn has_flag_in_time(setup: &Setup, field: &Field) -> bool {
    field.old_glory.is_some_and(|turn| turn <= setup.turns.old_glory_by)
}

pub(crate) fn union_score(setup: &Setup, field: &Field) -> u32 {
    stands_removed(field) + if has_flag_in_time(setup, field) { setup.params.old_glory_points } else { 0 }
}

/// The Confederates win only if `cargo` is as much as they need. `shortfall` ends the sentence that says it is not.
fn verdict(setup: &Setup, field: &Field, confederate: u32, cargo: u32, shortfall: &str) -> (Option<Army>, String) {
    let (union, needed) = (union_score(setup, field), setup.cargo.needed);
    match leader(|side| if side == Army::Union { union } else { confederate }) {
        None => (None, format!("A draw, at {union} each")),
        Some(Army::Union) => (Some(Army::Union), format!("The Union wins, {union} to {confederate}")),
        _ if cargo < needed => {
            (None, format!("A draw: the Confederates lead {confederate} to {union}, but needed {needed} {shortfall}"))
        }
        winner => (winner, format!("The Confederates win, {confederate} to {union}")),
    }
}

pub(crate) fn result(setup: &Setup, state: &State) -> GameResult {
    let (field, delivered) = (&state.field, state.delivered());
    let (winner, verdict) = verdict(setup, field, delivered, delivered, "to win");
    let text = format!(
        "{verdict}. Of {} units of contraband, {delivered} got away. The Union accounted for {}{}.",
        setup.cargo.in_depot,
        counted(stands_removed(field), "stand"),
        if has_flag_in_time(setup, field) { " and raised Old Glory" } else { "" },
    );
    game_result(winner, if can_any_vehicle_leave(field) { "turn_limit" } else { "vehicles_gone" }, text)
}

pub(crate) fn adjudicate(setup: &Setup, state: &State) -> GameResult {
    let (field, delivered) = (&state.field, state.delivered());
    let able = field.convoy().filter(|unit| !field.is_stranded(unit));
    let aboard: u32 = able.filter_map(|unit| state.secrets.cargo.get(&unit.id)).sum();
    let (winner, verdict) = verdict(setup, field, delivered + aboard / 2, delivered + aboard, "away or aboard");
    let text = format!(
        "{verdict}. When time was called, {delivered} cargo had got away, and {aboard} more, which counts half, was \
         aboard vehicles that could still leave."
    );
    game_result(winner, "", text)
}
