//! The American veteran. Each man fires for as long as he has time in hand, and then goes in.

use std::collections::BTreeMap;

use super::slope::{Slope, at};
use crate::choices::move_to;
use crate::*;

/// The moves that a man keeps in hand against being pinned. One who is later than this gives up, and fires.
const SLACK: i32 = 1;
const MAX_ON_ONE: i32 = 3;
const CLOSE: Length = Length::inches(18);
/// The width of the advance, as a multiple of the hill's.
const FRONTAGE: f64 = 1.2;
/// What a defender is worth as a target, where one on the other hill is 1. Those indoors can only be pinned.
const INDOORS: f64 = 0.3;
const ON_BLOCKHOUSE_HILL: f64 = 1.5;
/// For sharing out fire: a rough idea of the rifles that a gun is worth, and of those that it takes to kill a man.
const RIFLES_TO_A_GUN: f64 = 3.5;
const RIFLES_TO_A_KILL: f64 = 12.0;

pub(super) fn advance(slope: &Slope) -> Vec<Order> {
    let [first, second] = &slope.field.params.hills[..] else { return Vec::new() };
    let mut men: Vec<&Piece> = slope.attackers.iter().collect();
    men.sort_by_cached_key(|man| at(man).distance_to(first.middle) - at(man).distance_to(second.middle));
    let [near, far] = [first, second].map(|hill| resistance(slope, hill));
    let share = (men.len() as f64 * near / (near + far)).round() as usize;
    let (left, right) = men.split_at(share.max(1).min(men.len()));
    let mut wings = [left.to_vec(), right.to_vec()];
    // A man who cannot reach his own hill in time may still reach the other.
    for (own, other) in [(0, 1), (1, 0)] {
        let is_late = |man: &Piece, hill: usize| {
            slope.moves_between(at(man), last_ditch(slope, [first, second][hill], at(man))) > slope.field.moves_left()
        };
        let strays: Vec<&Piece> = wings[own].extract_if(.., |man| is_late(man, own) && !is_late(man, other)).collect();
        wings[other].extend(strays);
    }
    wings.into_iter().zip([first, second]).flat_map(|(men, hill)| storm(slope, hill, men)).collect()
}

/// How many men a hill should be given, in proportion.
fn resistance(slope: &Slope, hill: &Hill) -> f64 {
    // A man indoors counts double, and even an empty hill needs somebody on it.
    1.0 + slope
        .defenders_of(hill)
        .map(|defender| if slope.field.is_indoors(*defender) { 2.0 } else { 1.0 })
        .sum::<f64>()
}

/// The blockhouse if it is held, and otherwise the nearest defender, or the middle of an empty hill.
fn last_ditch(slope: &Slope, hill: &Hill, from: Point) -> Point {
    let defenders = slope.defenders_of(hill);
    let chosen = defenders.min_by_key(|&defender| (!slope.field.is_indoors(*defender), at(defender).distance_to(from)));
    chosen.map_or(hill.middle, |defender| slope.contact_point(defender, from))
}

fn storm(slope: &Slope, hill: &Hill, mut men: Vec<&Piece>) -> Vec<Order> {
    let defenders: Vec<&Piece> = slope.defenders_of(hill).collect();
    let has_targets = slope.exposed().next().is_some();
    men.sort_by_key(|man| at(man).y);
    let mut assailants = vec![0; defenders.len()];
    let mut orders = Vec::new();
    for (place, man) in men.iter().enumerate().filter(|(_, man)| slope.can_move(man)) {
        let in_hand = slope.field.moves_left() - slope.moves_between(at(man), last_ditch(slope, hill, at(man)));
        let in_reach = (0..defenders.len())
            .filter(|&index| slope.moves_between(at(man), slope.contact_point(defenders[index], at(man))) <= 1);
        let quarry = in_reach.min_by_key(|&index| (assailants[index], at(defenders[index]).distance_to(at(man))));
        let action = match quarry {
            Some(index) if assailants[index] < MAX_ON_ONE || in_hand >= slope.field.moves_left() - 1 => {
                assailants[index] += 1;
                Action::Charge { target: defenders[index].id.as_str().into() }
            }
            _ if defenders.is_empty() && slope.field.stands_on(hill, **man) => continue,
            _ if quarry.is_none() && (in_hand < -SLACK || (in_hand > SLACK && has_targets)) => continue,
            _ => move_to(lane(slope, hill, man, (place as f64 + 0.5) / men.len() as f64)),
        };
        orders.push(Order::new(&man.id, &action));
    }
    orders
}

/// The men keep spread across the whole face of the hill, against the shells, until they are close.
fn lane(slope: &Slope, hill: &Hill, man: &Piece, across: f64) -> Point {
    let goal = last_ditch(slope, hill, at(man));
    if goal.distance_to(at(man)) < CLOSE {
        return goal;
    }
    let ys = || hill.corners.iter().map(|corner| corner.y.as_inches());
    let (north, south) = (ys().fold(f64::MAX, f64::min), ys().fold(f64::MIN, f64::max));
    let spread = (north + south) / 2.0 + (across - 0.5) * (south - north) * FRONTAGE;
    slope.field.ground.clamp(Point { y: Length::rounded(spread), ..goal })
}

/// Fire goes where it can kill, and is shared out so that little is wasted on the dead.
pub(super) fn fire(slope: &Slope) -> Vec<Order> {
    let (field, mut worth) = (slope.field, BTreeMap::<&str, f64>::new());
    let has_blockhouse = |hill: &Hill| field.ground.covers(hill.summit, field.params.blockhouse.base.centre);
    for &defender in &slope.defenders {
        let is_far = field.params.hills.iter().any(|hill| has_blockhouse(hill) && field.stands_on(hill, defender));
        let outdoors = if is_far { ON_BLOCKHOUSE_HILL } else { 1.0 };
        *worth.entry(defender.profile.formation.as_str()).or_default() +=
            if field.is_indoors(defender) { INDOORS } else { outdoors };
    }
    let mut orders = Vec::new();
    for (unit, menu) in SanJuan::choices(slope.table).formations {
        let Some(Takes::OneOf { options }) = menu.first().and_then(|choice| Some(&choice.fields.first()?.takes)) else {
            continue;
        };
        let best =
            options.iter().map(|pick| pick.value.as_str()).max_by(|one, other| worth[one].total_cmp(&worth[other]));
        let Some((target, left)) = best.and_then(|target| Some((target, worth.get_mut(target)?))) else { continue };
        let members = field.find_unit(unit.as_str()).into_iter().flat_map(|unit| field.members(unit));
        let firers = members.filter(|figure| !figure.condition.pinned && !figure.condition.moved);
        *left -= firers.map(|firer| if firer.is_gun() { RIFLES_TO_A_GUN } else { 1.0 }).sum::<f64>() / RIFLES_TO_A_KILL;
        orders.push(Order::new(&unit, &Action::Fire { target: Some(target.into()) }));
    }
    orders
}
