//! The Confederate troops screen the town and guard the line, and give ground rather than stands.

use sandtable_api::Length;
use sandtable_api::houter::{Action, Morale, Shape};
use sandtable_rules::ground::{Edge, Geometry};
use sandtable_rules::houter::{FixtureKind, Kind, Side, Unit};

use super::combat::{at_least, best_charge, best_shot, strength_near};
use super::departures::departs;
use crate::houter::tactics::{face, gap, go, marching_shape, resupply, threat};
use crate::houter::{Actions, Table, convoy};
use crate::player::Dogma;

const WATCH: Length = Length::inches(12);

pub(in crate::houter) fn actions(table: &Table, dogma: Option<Dogma>) -> Actions {
    let mut actions = convoy::actions(table, |vehicle| departs(table, vehicle, dogma));
    for unit in table.seen.field.units_of(Side::Confederate).filter(|unit| unit.kind.is_troops() && unit.takes_orders())
    {
        if !actions.contains_key(&unit.id) {
            actions.extend(defend(table, unit).map(|action| (unit.id.clone(), action)));
        }
    }
    actions
}

fn defend(table: &Table, unit: &Unit) -> Option<Action> {
    let field = &table.seen.field;
    let enemy = threat(table, unit, WATCH);
    let menace = |enemy: &Unit| f64::from(is_raider(table, enemy));
    let shot = best_shot(table, unit, |enemy| {
        f64::from(enemy.takes_orders()) * (1.0 + menace(enemy) + 0.5 * f64::from(enemy.morale == Morale::Shaken))
    });
    let charge =
        best_charge(table, unit, |enemy| k!(C_MENACE, 2.07) * menace(enemy) - 9.0 * f64::from(!enemy.takes_orders()));
    let least_shot = if unit.kind == Kind::Gun { k!(C_GUN, 0.944) } else { k!(C_SHOT, 4.35) };
    give_ground(table, unit)
        .or_else(|| at_least(&charge, k!(C_EDGE, 2.59)))
        .or_else(|| at_least(&shot, 2.0))
        .or_else(|| withdraw(table, unit))
        .or_else(|| guard_the_way_out(table, unit))
        .or_else(|| at_least(&shot, least_shot))
        .or_else(|| resupply(table, unit))
        .or_else(|| face(unit, enemy?).filter(|_| unit.shape != Some(Shape::Mounted)))
        .or_else(|| match unit.kind {
            Kind::Gun => Some(Action::Hold { save_rounds: true }),
            Kind::Infantry if enemy.is_none() && !field.is_in_cover(&table.board.ground, unit, None) => {
                Some(Action::Dig {})
            }
            _ => None,
        })
}

/// A rout costs four stands, and a unit can rally only out of the enemy's reach.
fn give_ground(table: &Table, unit: &Unit) -> Option<Action> {
    let near = Length::rounded(k!(C_NEAR, 2.35));
    let odds = strength_near(table, unit, false, near) / strength_near(table, unit, true, near);
    let is_wavering = unit.morale == Morale::Shaken && odds > k!(C_SHAKEN, 0.415);
    let is_loose = unit.kind.is_regiment() && unit.can_move();
    (is_loose && (is_wavering || odds > k!(C_ODDS, 3.09))).then_some(Action::Disengage {})
}

/// An enemy who is near the track that the train has yet to pass, or near a vehicle on the move.
fn is_raider(table: &Table, enemy: &Unit) -> bool {
    let (field, near) = (&table.seen.field, Length::rounded(k!(C_RAID, 2.36)));
    let is_by_the_line = convoy::best_line(table).filter(|_| field.is_train_running()).is_some_and(|line| {
        let (spot, along) = table.board.setup.railway.path(line).nearest_to(enemy.centre);
        along > field.train.along && spot.distance_to(enemy.centre) <= near
    });
    let mut vehicles = field.units_of(Side::Confederate).filter(|unit| unit.kind.carries_cargo());
    enemy.takes_orders() && (is_by_the_line || vehicles.any(|vehicle| vehicle.base().is_within(near, &enemy.base())))
}

fn guard_the_way_out(table: &Table, unit: &Unit) -> Option<Action> {
    let beat = Length::rounded(if unit.kind == Kind::Cavalry { k!(C_BEATC, 26.6) } else { k!(C_BEAT, 26.9) });
    let raiders = table
        .seen
        .field
        .enemy_troops(unit.side)
        .filter(|enemy| unit.base().is_within(beat, &enemy.base()) && is_raider(table, enemy));
    let raider = raiders
        .min_by_key(|enemy| gap(unit, enemy))
        .filter(|_| unit.kind.is_regiment() && unit.morale == Morale::GoodOrder)?;
    go(table, unit, raider.centre.toward(unit.centre, Length::inches(2)), None)
        .filter(|_| gap(unit, raider) > Length::inches(3))
}

/// Once the town has nothing left to lose, its defenders make for the east edge.
fn withdraw(table: &Table, unit: &Unit) -> Option<Action> {
    let (field, ground, turns) = (&table.seen.field, &table.board.ground, &table.board.setup.turns);
    let is_loading = field
        .fixtures_of(FixtureKind::Depot)
        .any(|(id, depot)| !depot.captured && f64::from(convoy::cargo(table, id)) > k!(C_LEFT, 1.59));
    let guards_the_flag = field.turn <= turns.old_glory_by
        && field
            .fixtures_of(FixtureKind::CountySeat)
            .any(|(_, seat)| seat.base.is_within(Length::inches(8), &unit.base()));
    let is_needed = is_loading
        || guards_the_flag
        || (field.is_train_running() && field.train.speed > 0 && unit.centre.x > field.units[&field.train.id].centre.x);
    if is_needed
        || field.turn + (k!(C_EARLY, 3.83) as u32) < turns.march_off_from
        || threat(table, unit, Length::rounded(k!(C_STUCK, 0.496))).is_some()
    {
        return None;
    }
    let exit =
        if k!(C_ROAD, 1.0) > 0.5 { convoy::way_out(table, unit) } else { ground.on_edge(Edge::East, unit.centre) };
    go(table, unit, exit, marching_shape(unit))
}
