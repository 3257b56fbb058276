//! The veteran for Last Stand Hill. Every turn survived is a chance of relief, so it spends each round where it buys
//! most time: on snipers, who never leave, and on thinning a group just enough to break its spirit. The death of Crazy
//! Horse triples the chance of relief, so nothing is spared on him.

use super::offered;
use crate::state::CRAZY_HORSE;
use crate::*;

/// Makes sure of the group that Crazy Horse rides with.
const OVERKILL: f64 = 1.6;
/// A group this many turns away is shot down to its last man. One further off is thinned to a remnant that may break.
const IMMINENT: f64 = 2.4;
const REMNANT: f64 = 1.5;

pub(super) fn orders(table: &Table) -> Vec<Order> {
    let (field, choices) = (Field::of(table), choices::choices(table));
    let firers = firers(field.state);
    let rally = Action::StandingOrder { duty: Duty::MakeForHill, turns: None, until_within: None };
    let mut orders: Vec<Order> = choices.formations.keys().map(|company| Order::new(company, &rally)).collect();
    for (id, menu) in &choices.pieces {
        orders.extend(match firers.contains(id) {
            true => offered(menu, "fire"),
            false if field.is_on_hill(id) => offered(menu, "barricade").or_else(|| offered(menu, "hold")),
            false => offered(menu, "move"),
        });
    }
    orders
}

fn firers(state: &State) -> Vec<PieceId> {
    let gaps = |at: Point| state.warriors.values().map(move |enemy| (enemy.spot.at.distance_to(at), enemy.group));

    // Each man can fire only at the nearest warrior. Those nearest the enemy will die first, so they spend theirs first.
    let armed = state.men(|id, man| man.gun.is_some() && state.is_free(id) && !man.is_on_stray());
    let mut gunmen: Vec<_> =
        armed.iter().filter_map(|id| Some((id, gaps(state.soldiers[id].spot.at).min()?))).collect();
    gunmen.sort_by_key(|(_, (gap, _))| *gap);
    let mut firers = Vec::new();
    for group in state.groups() {
        let nearest = state.soldiers.values().flat_map(|man| gaps(man.spot.at)).filter(|(_, own)| *own == group).min();
        let wanted = nearest.map_or(0, |(gap, _)| shots_wanted(state, group, gap));
        firers.extend(gunmen.iter().filter(|(_, (_, target))| *target == group).take(wanted).map(|(id, _)| *id));
    }
    // Any shot at all makes every group test its spirit.
    let may_break = |group| {
        let stays = spirit::throw(rule::SPIRIT, state.members(group).len()).chance_to_pass();
        state.kind_of(group) != Some(Kind::Sniper) && !is_led(state, group) && stays < 1.0
    };
    if firers.is_empty() && state.groups().into_iter().any(may_break) {
        firers.extend(gunmen.first().map(|(id, _)| *id));
    }
    firers.into_iter().cloned().collect()
}

/// Whether it is the group that Crazy Horse rides with, or the one that came just before it.
fn is_led(state: &State, group: Group) -> bool {
    state.warriors.get(CRAZY_HORSE).is_some_and(|him| [group.number, group.number + 1].contains(&him.group.number))
}

/// `gap` is between the group and the nearest cavalryman.
fn shots_wanted(state: &State, group: Group, gap: Length) -> usize {
    let Some(kind) = state.kind_of(group).filter(|_| !state.is_group_in_melee(group)) else { return 0 };
    let count = state.members(group).len() as f64;
    let shots_a_kill = margin(kind) / Gun::Carbine.throw(rule::CARBINE, 0, kind).chance_to_pass();
    let pace = advance::throw(kind).mean(|thrown| thrown.total.into());
    let shots = match kind {
        Kind::Sniper => (count - 0.5) * shots_a_kill,
        _ if is_led(state, group) => count * shots_a_kill * OVERKILL,
        _ if gap.as_inches() / pace < IMMINENT => (count - 1.0) * shots_a_kill,
        _ => (count - REMNANT) * shots_a_kill,
    };
    shots.max(0.0) as usize
}

/// The shots to spend on a kill, as a multiple of those that an unwounded man with a carbine would need.
fn margin(kind: Kind) -> f64 {
    match kind {
        Kind::Sniper => 2.1,
        Kind::Foot => 1.25,
        Kind::Mounted | Kind::CrazyHorse => 7.0 / 6.0,
    }
}
