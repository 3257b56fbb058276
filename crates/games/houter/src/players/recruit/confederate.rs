//! The Confederate troops: hold the ground, keep the line clear, and slip away when the work is done.

use rand::{Rng, RngExt};

use crate::players::defending::{stand_by, with_troops};
use crate::players::tactics::{charge, face, go, marching_shape, resupply, shoot, threat};
use crate::players::{Actions, convoy};
use crate::*;

const BOLDNESS: f64 = 0.05;
/// An enemy this near is worth facing.
const WATCH: Length = Length::inches(12);
/// How far a regiment will go to drive wreckers off the line.
const BEAT: Length = Length::inches(16);

pub(crate) fn actions(table: &Table, rng: &mut impl Rng) -> Actions {
    let loading_and_driving = convoy::actions(table, |vehicle| departs(table, vehicle, rng));
    with_troops(table, loading_and_driving, |unit| defend(table, unit, rng))
}

fn departs(table: &Table, vehicle: &Unit, rng: &mut impl Rng) -> bool {
    let needed = table.board.setup.cargo.needed;
    let mut has_enough = || {
        let is_threatened = convoy::best_line(table).is_some_and(|line| convoy::enemies_by(table, line) > 0);
        convoy::cargo(table, &vehicle.id)
            >= if is_threatened { needed / 2 } else { rng.random_range(needed * 2 / 3..=needed) }
    };
    (vehicle.kind == Kind::Train && has_enough())
        || convoy::is_loaded(table, vehicle)
        || convoy::must_go(table, vehicle)
}

fn defend(table: &Table, unit: &Unit, rng: &mut impl Rng) -> Option<Action> {
    let enemy = threat(table, unit, WATCH);
    clear_the_line(table, unit)
        .or_else(|| charge(table, unit, BOLDNESS, rng).filter(|_| unit.shape == Some(Shape::Mounted)))
        .or_else(|| shoot(table, unit))
        .or_else(|| march_off(table, unit))
        .or_else(|| resupply(table, unit))
        .or_else(|| {
            face(unit, enemy?).filter(|_| unit.shape != Some(Shape::Mounted) || !table.seen.field.is_train_running())
        })
        .or_else(|| stand_by(table, unit, enemy))
}

/// Goes for any enemy on the track that the train has yet to pass.
fn clear_the_line(table: &Table, unit: &Unit) -> Option<Action> {
    let (field, railway) = (&table.seen.field, &table.board.setup.railway);
    if !unit.is_steady_regiment() || !field.is_train_running() {
        return None;
    }
    let is_wrecker = |enemy: &&Unit| enemy.takes_orders() && railway.touched_by(&enemy.base()).is_some();
    let wreckers = field.enemy_troops(unit.side).filter(is_wrecker);
    let wrecker = wreckers.filter(|enemy| unit.gap_to(enemy) <= BEAT).min_by_key(|enemy| unit.gap_to(enemy))?;
    if unit.gap_to(wrecker) < unit.charge_reach(&table.board) {
        return Some(Action::Charge { target: wrecker.id.clone() });
    }
    go(table, unit, wrecker.centre, None)
}

fn march_off(table: &Table, unit: &Unit) -> Option<Action> {
    let (field, ground) = (&table.seen.field, &table.board.ground);
    let is_time = field.turn >= table.board.setup.turns.march_off_from && !field.is_train_running();
    if !is_time || unit.morale != Morale::GoodOrder || threat(table, unit, Length::inches(3)).is_some() {
        return None;
    }
    go(table, unit, ground.on_edge(Edge::East, unit.centre), marching_shape(unit))
}
