//! The recruit. As the Americans it rushes both hills; as the Spanish it stands and fires.

use rand::RngExt;

use super::slope::{Slope, at};
use crate::choices::move_to;
use crate::*;

/// A unit keeps its ranks until it is within a move and this much of the enemy.
const CHARGE_MARGIN: Length = Length::inches(2);
/// Units close in on their objective slowly, and this many inches to either side, so as not to crowd.
const FAN: i32 = 2;

/// The guns stay to fire. The soldiers are shared between the hills in proportion to the defenders.
pub(super) fn advance(slope: &Slope, rng: &mut Random) -> Vec<Order> {
    let field = slope.field;
    let [first, second] = &field.params.hills[..] else { return Vec::new() };
    let units = field.unit_numbers(Army::American).map(|unit| field.members(unit).collect::<Vec<_>>());
    let mut units: Vec<_> = units.filter(|unit| unit.first().is_some_and(|figure| !figure.is_gun())).collect();
    units.sort_by_cached_key(|unit| {
        let at = middle(unit);
        (at.distance_to(first.middle) - at.distance_to(second.middle), &unit[0].profile.formation)
    });
    let [near, far] = [first, second].map(|hill| slope.defenders_of(hill).count());
    let share = (units.len() * near / (near + far).max(1)).min(units.len().saturating_sub(1)).max(1);

    let order = |(place, mut unit): (usize, Vec<Piece>)| {
        unit.retain(|soldier| slope.can_move(soldier));
        let id = &unit.first()?.formation;
        Some(Order::new(id, &assault(slope, &unit, if place < share { first } else { second }, rng)?))
    };
    units.into_iter().enumerate().filter_map(order).collect()
}

fn assault(slope: &Slope, soldiers: &[Piece], hill: &Hill, rng: &mut Random) -> Option<Action> {
    let distance = |defender: &Piece| soldiers.iter().map(|soldier| at(soldier).distance_to(at(defender))).min();
    let Some(nearest) = slope.defenders_of(hill).min_by_key(|defender| distance(defender)) else {
        return Some(move_to(hill.middle));
    };
    let pace = slope.field.params.pace;
    match distance(nearest)? {
        // It is too late for this unit to do anything but fire.
        far if far > pace * slope.field.moves_left() + Length::inches(1) => None,
        far if far > pace + CHARGE_MARGIN => {
            let y = (middle(soldiers).y + at(nearest).y) / 2 + Length::inches(rng.random_range(-FAN..=FAN));
            Some(move_to(Point { y, ..at(nearest) }))
        }
        _ => Some(Action::Charge { target: nearest.formation.as_str().into() }),
    }
}

/// Once the Americans are close, the nearest man outside falls back on the blockhouse if it has room.
pub(super) fn man_the_blockhouse(slope: &Slope) -> Option<Order> {
    let (field, pace) = (slope.field, slope.field.params.pace);
    let distance = |figure: &Piece| field.params.blockhouse.base.distance_to_point(at(figure));
    if field.occupancy() >= blockhouse::CAPACITY || field.army(Army::American).all(|enemy| distance(&enemy) > pace) {
        return None;
    }
    let in_reach = slope.exposed().filter(|man| slope.can_move(man) && distance(man) < pace);
    Some(Order::new(&in_reach.min_by_key(|man| distance(man))?.id, &move_to(blockhouse::ID)))
}
