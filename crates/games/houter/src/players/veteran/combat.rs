//! Fire and charges chosen by their odds, for either side.

use crate::odds::Onset;
use crate::players::tactics::{chargeable, fighting_shape};
use crate::*;

/// The edge that a charge is expected to lose to fire on the way in.
const VOLLEY: f64 = 2.3;
const EDGE_OVER_THE_HELPLESS: f64 = 3.0;

/// An order, and what it promises.
pub(super) type Rated = (Action, f64);

/// The shot with the most hits to expect, weighed by the `worth` of a hit on each target.
pub(super) fn best_shot(table: &Table, unit: &Unit, worth: impl Fn(&Unit) -> f64) -> Option<Rated> {
    let shots = Firer::of(table, unit, None).shots().into_iter().filter(|_| unit.shape == fighting_shape(unit));
    let rated = shots.map(|shot| (shot.expected_hits() * worth(&table.seen.field.units[&shot.target]), shot.target));
    let (promise, target) = rated.max_by(|one, other| one.0.total_cmp(&other.0))?;
    Some((Action::Fire { target: Some(target), round: None }, promise))
}

/// The charge with the best edge in the impact, plus the `bonus` for its target.
pub(super) fn best_charge(table: &Table, unit: &Unit, bonus: impl Fn(&Unit) -> f64) -> Option<Rated> {
    if !unit.is_steady_regiment() {
        return None;
    }
    let near = chargeable(table, unit, unit.charge_reach(&table.board) + Length::inches(2));
    let rate = |enemy: &Unit| {
        let onset = Onset::of(table, unit, enemy);
        let meets_fire =
            matches!(enemy.shape, Some(Shape::Line | Shape::Unlimbered)) && enemy.base().has_in_front(unit.centre);
        let edge = if enemy.takes_orders() {
            f64::from(onset.edge()) - VOLLEY * f64::from(meets_fire)
        } else {
            EDGE_OVER_THE_HELPLESS
        };
        onset.reaches.then(|| (Action::Charge { target: enemy.id.clone() }, edge + bonus(enemy)))
    };
    near.filter_map(rate).max_by(|one, other| one.1.total_cmp(&other.1))
}

/// The order, if it promises at least so much.
pub(super) fn at_least(rated: &Option<Rated>, least: f64) -> Option<Action> {
    rated.as_ref().filter(|(_, promise)| *promise >= least).map(|(action, _)| action.clone())
}

/// The stands of a side's steady troops within a distance of a unit.
pub(super) fn strength_near(table: &Table, unit: &Unit, is_friendly: bool, distance: Length) -> f64 {
    let troops = table.seen.field.on_table().filter(|other| other.kind.is_troops() && other.takes_orders());
    let near = troops
        .filter(|other| (other.side == unit.side) == is_friendly && unit.base().is_within(distance, &other.base()));
    near.map(|other| f64::from(other.stands()) * if other.morale == Morale::Shaken { 0.5 } else { 1.0 }).sum()
}
