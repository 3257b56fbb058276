//! `laststand.advance`: foot and mounted warriors close with the cavalry.

use sandtable_api::{Event, Length, Move, PieceId};

use super::field::{MAX_OPPONENTS, nearest};
use super::mover::Mover;
use super::state::{Group, Kind};
use super::{Play, rule};
use sandtable_rules::engine::Throw;

pub(super) fn close_in(play: &mut Play) {
    if play.state.soldiers.is_empty() {
        return;
    }
    for group in play.state.groups() {
        match play.state.kind_of(group) {
            Some(Kind::Foot) => advance(play, group, 1),
            Some(Kind::Mounted) => advance(play, group, 2),
            _ => {}
        }
    }
}

fn advance(play: &mut Play, group: Group, dice: u32) {
    let mut free = play.state.members(group);
    free.retain(|id| !play.state.is_in_melee(id));
    if free.is_empty() {
        return;
    }
    let name = play.state.group_name(group);
    let inches = play.cx.total(
        Throw::d6(rule::ADVANCE, dice),
        Event::new("roll", format!("{name} rolls for distance")),
        "inches",
    );
    let moves: Vec<Move> = free.iter().filter_map(|id| go_for_nearest(play, id, Length::inches(inches))).collect();
    let Some(first) = moves.first() else { return };

    let state = &*play.state;
    let engaged = free.iter().find_map(|id| state.opponents(id).into_iter().next());
    let base = state.warriors[&first.piece].spot.base();
    let Some(target) = engaged.clone().or_else(|| nearest(base, state.soldier_bases())) else { return };
    let whom = play.setup.company(&target).map_or_else(|| play.setup.name(&target), |company| company.name.clone());
    let text = if engaged.is_some() {
        format!("{name} falls on {whom}.")
    } else {
        let target = state.soldiers[&target].spot.base();
        let gap = free.iter().map(|id| state.warriors[id].spot.base().distance_to(&target)).min().unwrap_or_default();
        format!("{name} is {}\" from {whom}.", gap.as_inches().ceil())
    };
    play.cx.tell(Event::new("move", text).rule(rule::ADVANCE).target(&target).moves(moves));
}

/// One warrior makes for the nearest cavalryman who is not already surrounded.
fn go_for_nearest(play: &mut Play, id: &PieceId, reach: Length) -> Option<Move> {
    let state = &*play.state;
    let start = state.base_of(id)?;
    let is_open = |soldier: &PieceId| state.opponents(soldier).len() < MAX_OPPONENTS;
    let closest = nearest(start, state.soldier_bases())?;
    let target = if is_open(&closest) {
        closest
    } else {
        nearest(start, state.soldier_bases().filter(|(soldier, _)| is_open(soldier))).unwrap_or(closest)
    };
    let target = state.base_of(&target)?;
    let mover = Mover::new(play.ground, state, id, start, reach);
    let berth = start.is_within(reach, &target).then(|| mover.against(target)).flatten();
    let end = berth.unwrap_or_else(|| mover.toward(target.centre, |_| true));
    play.state.warriors.get_mut(id)?.spot = end.into();
    (end != start).then(|| Move { piece: id.clone(), path: vec![start.centre, end.centre] })
}
