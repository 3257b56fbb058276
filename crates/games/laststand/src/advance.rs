//! `laststand.advance`: foot and mounted warriors close with the cavalry.

use crate::mover::Mover;
use crate::*;

pub(crate) fn close_in(play: &mut Play) {
    if play.state.soldiers.is_empty() {
        return;
    }
    for group in play.state.groups() {
        if let Some(kind @ (Kind::Foot | Kind::Mounted)) = play.state.kind_of(group) {
            advance(play, group, kind);
        }
    }
}

/// For the inches that a group advances.
pub(crate) fn throw(kind: Kind) -> Throw {
    Throw::d6(rule::ADVANCE, kind.stats().advance_dice)
}

fn advance(play: &mut Play, group: Group, kind: Kind) {
    let mut free = play.state.members(group);
    free.retain(|id| !play.state.is_in_melee(id));
    if free.is_empty() {
        return;
    }
    let name = play.state.group_name(group);
    let inches = play.cx.total(throw(kind), Event::new("roll", format!("{name} rolls for distance")), "inches");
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
    let field @ Field { state, .. } = play.field();
    let start = state.base_of(id)?;
    let is_open = |soldier: &PieceId| !field.is_surrounded(soldier);
    let closest = nearest(start, state.soldier_bases())?;
    let target = if is_open(&closest) {
        closest
    } else {
        nearest(start, state.soldier_bases().filter(|(soldier, _)| is_open(soldier))).unwrap_or(closest)
    };
    let target = state.base_of(&target)?;
    let mover = Mover::new(field, id, start, reach);
    let berth = start.is_within(reach, &target).then(|| mover.against(target)).flatten();
    let end = berth.unwrap_or_else(|| mover.toward(target.centre, |_| true));
    play.state.warriors.get_mut(id)?.spot = end.into();
    (end != start).then(|| Move { piece: id.clone(), path: vec![start.centre, end.centre] })
}
