//! The American veteran. Each man fires for as long as he has time in hand, and then goes in.

use std::collections::BTreeMap;

use crate::SanJuan;
use sandtable_api::sanjuan::Action;
use sandtable_api::{Length, Order, Point, Takes};
use sandtable_rules::Ruleset;
use sandtable_rules::ground::Geometry;

use super::slope::{Figure, Hill, Slope};

/// The moves that a man keeps in hand against being pinned. One who is later than this gives up, and fires.
const SLACK: i32 = 1;
const MAX_ON_ONE: i32 = 3;
const CLOSE: Length = Length::inches(18);
/// The width of the advance, as a multiple of the hill's.
const FRONTAGE: f64 = 1.2;
/// What a defender is worth as a target, where one on the other hill is 1. Those indoors can only be pinned.
const INDOORS: f64 = 0.3;
const ON_BLOCKHOUSE_HILL: f64 = 1.5;

pub(super) fn advance(slope: &Slope) -> Vec<Order> {
    let [first, second] = &slope.hills[..] else { return Vec::new() };
    let mut men: Vec<&Figure> = slope.attackers().collect();
    men.sort_by_cached_key(|man| man.at.distance_to(first.middle) - man.at.distance_to(second.middle));
    let [near, far] = [first, second].map(|hill| resistance(slope, hill));
    let share = (men.len() as f64 * near / (near + far)).round() as usize;
    let (left, right) = men.split_at(share.max(1).min(men.len()));
    let mut wings = [left.to_vec(), right.to_vec()];
    // A man who cannot reach his own hill in time may still reach the other.
    for (own, other) in [(0, 1), (1, 0)] {
        let is_late = |man: &Figure, hill: usize| {
            slope.moves_between(man.at, last_ditch(slope, &slope.hills[hill], man.at)) > slope.moves_left
        };
        let strays: Vec<&Figure> = wings[own].extract_if(.., |man| is_late(man, own) && !is_late(man, other)).collect();
        wings[other].extend(strays);
    }
    wings.into_iter().zip([first, second]).flat_map(|(men, hill)| storm(slope, hill, men)).collect()
}

/// How many men a hill should be given, in proportion.
fn resistance(slope: &Slope, hill: &Hill) -> f64 {
    let defenders = slope.defenders().filter(|defender| slope.is_on(hill, defender.at));
    // A man indoors counts double, and even an empty hill needs somebody on it.
    1.0 + defenders.map(|defender| if slope.is_indoors(defender) { 2.0 } else { 1.0 }).sum::<f64>()
}

/// The blockhouse if it is held, and otherwise the nearest defender, or the middle of an empty hill.
fn last_ditch(slope: &Slope, hill: &Hill, from: Point) -> Point {
    let defenders = slope.defenders().filter(|defender| slope.is_on(hill, defender.at));
    let chosen = defenders.min_by_key(|defender| (!slope.is_indoors(defender), defender.at.distance_to(from)));
    chosen.map_or(hill.middle, |defender| slope.berth(defender, from))
}

fn storm(slope: &Slope, hill: &Hill, mut men: Vec<&Figure>) -> Vec<Order> {
    let defenders: Vec<&Figure> = slope.defenders().filter(|defender| slope.is_on(hill, defender.at)).collect();
    let has_targets = slope.defenders().any(|defender| !slope.is_indoors(defender));
    men.sort_by_key(|man| man.at.y);
    let mut assailants = vec![0; defenders.len()];
    let mut orders = Vec::new();
    for (place, man) in men.iter().enumerate().filter(|(_, man)| !man.pinned && slope.table.commands(man.id)) {
        let in_hand = slope.moves_left - slope.moves_between(man.at, last_ditch(slope, hill, man.at));
        let in_reach = (0..defenders.len())
            .filter(|&index| slope.moves_between(man.at, slope.berth(defenders[index], man.at)) <= 1);
        let quarry = in_reach.min_by_key(|&index| (assailants[index], defenders[index].at.distance_to(man.at)));
        let action = match quarry {
            Some(index) if assailants[index] < MAX_ON_ONE || in_hand >= slope.moves_left - 1 => {
                assailants[index] += 1;
                Action::Charge { target: defenders[index].id.as_str().into() }
            }
            _ if defenders.is_empty() && slope.is_on(hill, man.at) => continue,
            _ if quarry.is_none() && (in_hand < -SLACK || (in_hand > SLACK && has_targets)) => continue,
            _ => {
                let to = lane(slope, hill, man, (place as f64 + 0.5) / men.len() as f64);
                Action::Move { to: Some(to.into()), path: Vec::new(), spacing: None }
            }
        };
        orders.push(Order::new(man.id, &action));
    }
    orders
}

/// The men keep spread across the whole face of the hill, against the shells, until they are close.
fn lane(slope: &Slope, hill: &Hill, man: &Figure, across: f64) -> Point {
    let goal = last_ditch(slope, hill, man.at);
    if goal.distance_to(man.at) < CLOSE {
        return goal;
    }
    let ys = || hill.corners.iter().map(|corner| corner.y.as_inches());
    let (north, south) = (ys().fold(f64::MAX, f64::min), ys().fold(f64::MIN, f64::max));
    let spread = (north + south) / 2.0 + (across - 0.5) * (south - north) * FRONTAGE;
    slope.ground().clamp(Point { y: Length::rounded(spread), ..goal })
}

/// Fire goes where it can kill, and is shared out so that little is wasted on the dead.
pub(super) fn fire(slope: &Slope) -> Vec<Order> {
    let mut worth: BTreeMap<&str, f64> = BTreeMap::new();
    for defender in slope.defenders() {
        let is_far = slope.blockhouse.is_some_and(|walls| {
            slope.hills.iter().any(|hill| slope.is_on(hill, walls.centre) && slope.is_on(hill, defender.at))
        });
        *worth.entry(defender.unit.as_str()).or_default() += if slope.is_indoors(defender) {
            INDOORS
        } else if is_far {
            ON_BLOCKHOUSE_HILL
        } else {
            1.0
        };
    }
    let mut orders = Vec::new();
    for (unit, menu) in SanJuan::choices(slope.table).formations {
        let Some(Takes::OneOf { options }) = menu.first().and_then(|choice| Some(&choice.fields.first()?.takes)) else {
            continue;
        };
        let best =
            options.iter().map(|pick| pick.value.as_str()).max_by(|one, other| worth[one].total_cmp(&worth[other]));
        let Some((target, left)) = best.and_then(|target| Some((target, worth.get_mut(target)?))) else { continue };
        let firers = slope.figures.iter().filter(|figure| *figure.unit == unit && !figure.pinned && !figure.has_moved);
        *left -= firers.map(|figure| if figure.is_soldier { 1.0 } else { 3.5 }).sum::<f64>() / 12.0;
        orders.push(Order::new(&unit, &Action::Fire { target: Some(target.into()) }));
    }
    orders
}
