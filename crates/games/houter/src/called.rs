//! `houter.called`: the result of a game that is stopped part-way.

use std::cmp::Ordering;

use sandtable_api::GameResult;

use super::state::State;
use super::{Setup, Side, victory};
use sandtable_rules::engine::Side as _;

pub(super) fn judge(setup: &Setup, state: &State) -> GameResult {
    let (field, needed) = (&state.field, setup.cargo.needed);
    let able = field.on_table().filter(|unit| !field.is_stranded(unit));
    let aboard: u32 = able.filter_map(|unit| state.secrets.cargo.get(&unit.id)).sum();
    let (delivered, union) = (state.delivered(), victory::union_score(setup, field));
    let confederate = delivered + aboard / 2;
    let (winner, verdict) = match confederate.cmp(&union) {
        Ordering::Less => (Some(Side::Union), format!("The Union wins, {union} to {confederate}")),
        Ordering::Equal => (None, format!("A draw, at {union} each")),
        _ if delivered + aboard < needed => (
            None,
            format!("A draw: the Confederates lead {confederate} to {union}, but needed {needed} away or aboard"),
        ),
        _ => (Some(Side::Confederate), format!("The Confederates win, {confederate} to {union}")),
    };
    let text = format!(
        "{verdict}. When time was called, {delivered} cargo had got away, and {aboard} more, which counts half, was \
         aboard vehicles that could still leave."
    );
    GameResult { winner: winner.map(Side::id), ending: Default::default(), text, tallies: Default::default() }
}
