//! The veteran for Last Stand Hill. Every turn survived is a chance of relief, so it spends each round where it buys
//! most time: on snipers, who never leave, and on thinning a group just enough to break its spirit. The death of Crazy
//! Horse triples the chance of relief, so nothing is spared on him.

use std::collections::BTreeMap;

use crate::LastStand;
use sandtable_api::laststand::{Action, Duty};
use sandtable_api::{Order, Piece, PieceId, Point};
use sandtable_rules::ground::Geometry;
use sandtable_rules::{Ruleset, Table};

use super::recruit::offered;

const SHOTS_A_SNIPER: f64 = 12.6;
/// Makes sure of the group that Crazy Horse rides with.
const OVERKILL: f64 = 1.6;
/// A group this many turns away is shot down to its last man. One further off is thinned to a remnant that may break.
const IMMINENT: f64 = 2.4;
const REMNANT: f64 = 1.5;

/// Warriors who came together.
struct Group<'a> {
    kind: &'a str,
    warriors: Vec<Point>,
    is_led: bool,
    is_in_melee: bool,
}

pub(super) fn orders(table: &Table<LastStand>) -> Vec<Order> {
    let pieces = LastStand::view(table).pieces;
    let cavalry = || {
        pieces
            .iter()
            .filter(|(_, piece)| piece.kind == "cavalryman")
            .filter_map(|(id, piece)| Some((id, piece, piece.centre()?)))
    };
    let groups = groups(&pieces);
    let gap = |group: &Group, man: Point| group.warriors.iter().map(|warrior| warrior.distance_to(man)).min();

    // Each man can fire only at the nearest warrior. Those nearest the enemy will die first, so they spend theirs first.
    let mut gunmen: Vec<(&PieceId, u32, f64)> = Vec::new();
    for (id, _, at) in cavalry().filter(|(_, piece, _)| can_fire(piece)) {
        let nearest = groups.iter().filter_map(|(number, group)| Some((gap(group, at)?, *number))).min();
        gunmen.extend(nearest.map(|(gap, number)| (id, number, gap.as_inches())));
    }
    gunmen.sort_by(|one, other| one.2.total_cmp(&other.2));
    let mut firers: Vec<&PieceId> = Vec::new();
    for (number, group) in &groups {
        let nearest = cavalry().filter_map(|(.., at)| gap(group, at)).min().unwrap_or_default();
        let facing = gunmen.iter().filter(|(.., target, _)| target == number);
        firers.extend(facing.take(shots_wanted(group, nearest.as_inches())).map(|(id, ..)| *id));
    }
    // Any shot at all makes every group test its spirit.
    if firers.is_empty()
        && groups.values().any(|group| group.kind != "sniper" && !group.is_led && group.warriors.len() < 6)
    {
        firers.extend(gunmen.first().map(|(id, ..)| *id));
    }

    let choices = LastStand::choices(table);
    let rally = Action::StandingOrder { duty: Duty::MakeForHill, turns: None, until_within: None };
    let mut orders: Vec<Order> = choices.formations.keys().map(|company| Order::new(company, &rally)).collect();
    for (id, menu) in &choices.pieces {
        let is_on_hill = pieces[id].centre().is_some_and(|at| table.board.setup.is_on_hill(&table.board.ground, at));
        orders.extend(match firers.contains(&id) {
            true => offered(menu, "fire"),
            false if is_on_hill => offered(menu, "barricade").or_else(|| offered(menu, "hold")),
            false => offered(menu, "move"),
        });
    }
    orders
}

fn can_fire(man: &Piece) -> bool {
    man.weapon.as_ref().is_some_and(|weapon| *weapon != "club")
        && man.status.as_ref().is_none_or(|status| *status == "holding_horses")
}

fn groups(pieces: &BTreeMap<PieceId, Piece>) -> BTreeMap<u32, Group<'_>> {
    let mut groups = BTreeMap::new();
    let leader =
        pieces.values().find(|piece| piece.kind == "crazy_horse").and_then(|piece| piece.facts.laststand.group);
    for piece in pieces.values() {
        let (Some(number), Some(at)) = (piece.facts.laststand.group, piece.centre()) else { continue };
        let is_led = leader.is_some_and(|own| own == number || own == number + 1);
        let group = groups.entry(number).or_insert(Group {
            kind: piece.kind.as_str(),
            warriors: Vec::new(),
            is_led,
            is_in_melee: false,
        });
        group.warriors.push(at);
        group.is_in_melee |= piece.status.is_some();
    }
    groups
}

/// `gap` is the inches between the group and the nearest cavalryman.
fn shots_wanted(group: &Group, gap: f64) -> usize {
    let count = group.warriors.len() as f64;
    let (shots_a_kill, pace) = if group.kind == "foot_warrior" { (4.5, 3.5) } else { (2.8, 7.0) };
    let turns = gap / pace;
    let shots = match group.kind {
        _ if group.is_in_melee => 0.0,
        "sniper" => (count - 0.5) * SHOTS_A_SNIPER,
        _ if group.is_led => count * shots_a_kill * OVERKILL,
        _ if turns < IMMINENT => (count - 1.0) * shots_a_kill,
        _ => (count - REMNANT) * shots_a_kill,
    };
    shots.max(0.0) as usize
}
