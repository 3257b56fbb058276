//! `houter.victory`, `houter.end`: the score, and when the game is over.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sandtable_api::GameResult;

use super::state::State;
use super::unit::STANDS;
use super::{Field, Kind, Presence, Setup, Side, Unit};
use sandtable_rules::engine::Side as _;
use sandtable_rules::prose::counted;

pub(super) const OLD_GLORY_POINTS: u32 = 10;

/// Whether a vehicle is loaded is a secret, so it plays no part in this.
pub(super) fn is_over(setup: &Setup, field: &Field) -> bool {
    field.turn >= setup.turns.last || (field.turn >= setup.turns.earliest_end.max(1) && !can_any_vehicle_leave(field))
}

fn can_any_vehicle_leave(field: &Field) -> bool {
    field.on_table().any(|unit| unit.kind.carries_cargo() && !field.is_stranded(unit))
}

fn stands_removed(field: &Field) -> u32 {
    let removed = |unit: &Unit| match unit.presence {
        Presence::Fled | Presence::Captured | Presence::Destroyed if unit.kind == Kind::Gun => 1,
        Presence::Fled | Presence::Captured | Presence::Destroyed => STANDS,
        _ => unit.stands_lost(),
    };
    field.units.values().filter(|unit| unit.side == Side::Confederate && unit.kind.is_troops()).map(removed).sum()
}

fn has_flag_in_time(setup: &Setup, field: &Field) -> bool {
    field.old_glory.is_some_and(|turn| turn <= setup.turns.old_glory_by)
}

pub(super) fn union_score(setup: &Setup, field: &Field) -> u32 {
    stands_removed(field) + if has_flag_in_time(setup, field) { OLD_GLORY_POINTS } else { 0 }
}

pub(super) fn result(setup: &Setup, state: &State) -> GameResult {
    let (field, needed) = (&state.field, setup.cargo.needed);
    let (delivered, union) = (state.delivered(), union_score(setup, field));
    let (winner, verdict) = match delivered.cmp(&union) {
        Ordering::Less => (Some(Side::Union), format!("The Union wins, {union} to {delivered}.")),
        Ordering::Equal => (None, format!("A draw, at {union} each.")),
        _ if delivered < needed => {
            (None, format!("A draw: the Confederates lead {delivered} to {union}, but needed {needed} to win."))
        }
        _ => (Some(Side::Confederate), format!("The Confederates win, {delivered} to {union}.")),
    };
    let text = format!(
        "{verdict} Of {} units of contraband, {delivered} got away. The Union accounted for {}{}.",
        setup.cargo.in_depot,
        counted(stands_removed(field), "stand"),
        if has_flag_in_time(setup, field) { " and raised Old Glory" } else { "" },
    );
    let ending = if can_any_vehicle_leave(field) { "turn_limit" } else { "vehicles_gone" }.into();
    GameResult { winner: winner.map(Side::id), ending, text, tallies: BTreeMap::new() }
}
