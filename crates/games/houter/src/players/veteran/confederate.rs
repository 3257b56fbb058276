//! The Confederate troops screen the town and guard the line, and give ground rather than stands.

use super::combat::{at_least, best_charge, best_shot, strength_near};
use super::departures::departs;
use crate::players::defending::{stand_by, with_troops};
use crate::players::tactics::{face, go, marching_shape, resupply, threat};
use crate::players::{Actions, convoy};
use crate::*;

// These figures were fitted to simulated games.
const WATCH: Length = Length::inches(12);
const CLOSE: Length = Length::hundredths(235);
const PINNED: Length = Length::hundredths(50);
/// How far a regiment goes to meet a raider.
const BEAT: Length = Length::inches(27);
/// How long before they may leave the table the troops set out for its edge.
const MARCH_TURNS: u32 = 3;
/// In the edge of a charge.
const GOOD_CHARGE: f64 = 2.6;
const RAIDER_BONUS: f64 = 2.1;
/// In hits to expect.
const GOOD_SHOT: f64 = 2.0;
const FAIR_SHELLING: f64 = 0.95;
/// Enemy stands to our own, past which a regiment gives ground.
const HOPELESS_ODDS: f64 = 3.1;
const ODDS_WHEN_SHAKEN: f64 = 0.4;

pub(crate) fn actions(table: &Table, fixed_plan: Option<&str>) -> Actions {
    let loading_and_driving = convoy::actions(table, |vehicle| departs(table, vehicle, fixed_plan));
    with_troops(table, loading_and_driving, |unit| defend(table, unit))
}

fn defend(table: &Table, unit: &Unit) -> Option<Action> {
    let enemy = threat(table, unit, WATCH);
    let menace = |enemy: &Unit| f64::from(is_raider(table, enemy));
    let shot = best_shot(table, unit, |enemy| {
        f64::from(enemy.takes_orders()) * (1.0 + menace(enemy) + 0.5 * f64::from(enemy.morale == Morale::Shaken))
    });
    let charge =
        best_charge(table, unit, |enemy| RAIDER_BONUS * menace(enemy) - 9.0 * f64::from(!enemy.takes_orders()));
    give_ground(table, unit)
        .or_else(|| at_least(&charge, GOOD_CHARGE))
        .or_else(|| at_least(&shot, GOOD_SHOT))
        .or_else(|| withdraw(table, unit))
        .or_else(|| guard_the_way_out(table, unit))
        .or_else(|| at_least(&shot, FAIR_SHELLING).filter(|_| unit.kind == Kind::Gun))
        .or_else(|| resupply(table, unit))
        .or_else(|| face(unit, enemy?).filter(|_| unit.shape != Some(Shape::Mounted)))
        .or_else(|| stand_by(table, unit, enemy))
}

/// A rout costs four stands, and a unit can rally only out of the enemy's reach.
fn give_ground(table: &Table, unit: &Unit) -> Option<Action> {
    let odds = strength_near(table, unit, false, CLOSE) / strength_near(table, unit, true, CLOSE);
    let is_wavering = unit.morale == Morale::Shaken && odds > ODDS_WHEN_SHAKEN;
    let is_loose = unit.kind.is_regiment() && unit.can_move();
    (is_loose && (is_wavering || odds > HOPELESS_ODDS)).then_some(Action::Disengage {})
}

/// An enemy who is near the track that the train has yet to pass, or near a vehicle on the move.
fn is_raider(table: &Table, enemy: &Unit) -> bool {
    let field = &table.seen.field;
    let is_by_the_line = convoy::best_line(table).filter(|_| field.is_train_running()).is_some_and(|line| {
        let (spot, along) = table.board.setup.railway.path(line).nearest_to(enemy.centre);
        along > field.train.along && spot.distance_to(enemy.centre) <= CLOSE
    });
    let mut vehicles = field.convoy();
    enemy.takes_orders() && (is_by_the_line || vehicles.any(|vehicle| vehicle.base().is_within(CLOSE, &enemy.base())))
}

fn guard_the_way_out(table: &Table, unit: &Unit) -> Option<Action> {
    let near = table.seen.field.enemies_within(BEAT, unit);
    let raiders = near.filter(|enemy| enemy.kind.is_troops() && is_raider(table, enemy));
    let raider = raiders.min_by_key(|enemy| unit.gap_to(enemy)).filter(|_| unit.is_steady_regiment())?;
    go(table, unit, raider.centre.toward(unit.centre, Length::inches(2)), None)
        .filter(|_| unit.gap_to(raider) > Length::inches(3))
}

/// Once the town has nothing left to lose, its defenders make for the east edge.
fn withdraw(table: &Table, unit: &Unit) -> Option<Action> {
    let (field, turns) = (&table.seen.field, &table.board.setup.turns);
    let is_loading =
        field.fixtures_of(FixtureKind::Depot).any(|(id, depot)| !depot.captured && convoy::cargo(table, id) > 1);
    let is_near = |seat: Base| seat.is_within(Length::inches(8), &unit.base());
    let guards_the_flag = field.turn <= turns.old_glory_by && field.base_of(COUNTY_SEAT).is_some_and(is_near);
    let is_needed = is_loading
        || guards_the_flag
        || (field.is_train_running() && field.train.speed > 0 && unit.centre.x > field.units[&field.train.id].centre.x);
    if is_needed || field.turn + MARCH_TURNS < turns.march_off_from || threat(table, unit, PINNED).is_some() {
        return None;
    }
    go(table, unit, convoy::way_out(table, unit), marching_shape(unit))
}
