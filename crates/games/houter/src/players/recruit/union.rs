//! The Union: those who come on in the east go for the rails and the road, and the rest for the town.

use rand::Rng;

use crate::players::raiding::{follow_guns, hold_prize, make_for, nearest_prize, open_lines, wreck};
use crate::players::tactics::{charge, face, fighting_shape, go, marching_shape, resupply, shoot, threat};
use crate::players::{Actions, for_each_unit};
use crate::*;

const BOLDNESS: f64 = 0.3;
/// With an enemy this near, a regiment leaves its column and a gun unlimbers.
const DEPLOY_AT: Length = Length::inches(9);
const UNLIMBER_AT: Length = Length::inches(13);
/// A raider with an enemy this near has to fight.
const ENGAGED: Length = Length::inches(2);

/// How far from the table's edge the line is cut: out of the way of the town's defenders.
const CUT_FROM_END: Length = Length::inches(4);

pub(crate) fn actions(table: &Table, rng: &mut impl Rng) -> Actions {
    for_each_unit(table, Army::Union, |unit| act(table, unit, rng))
}

fn act(table: &Table, unit: &Unit, rng: &mut impl Rng) -> Option<Action> {
    match unit.kind {
        Kind::Gun => serve_gun(table, unit),
        Kind::AmmunitionWagon => follow_guns(table, unit),
        _ => hold_prize(table, unit)
            .or_else(|| wreck(table, unit))
            .or_else(|| raid(table, unit))
            .or_else(|| fight(table, unit, rng))
            .or_else(|| advance(table, unit)),
    }
}

fn serve_gun(table: &Table, unit: &Unit) -> Option<Action> {
    shoot(table, unit).or_else(|| resupply(table, unit)).or_else(|| match threat(table, unit, UNLIMBER_AT) {
        Some(enemy) => face(unit, enemy).or(Some(Action::Hold { save_rounds: true })),
        None => advance(table, unit),
    })
}

/// Makes for the rails. Cavalry ride past the enemy for the far end of the main line. Infantry fight whoever is in the
/// way, and then take the line's nearest point.
fn raid(table: &Table, unit: &Unit) -> Option<Action> {
    let is_cavalry = unit.kind == Kind::Cavalry;
    if !is_in_the_east(table, unit) || threat(table, unit, if is_cavalry { ENGAGED } else { DEPLOY_AT }).is_some() {
        return None;
    }
    let line = table.board.setup.railway.path(open_lines(table).next()?);
    let spot = if is_cavalry { line.point_at(line.length() - CUT_FROM_END) } else { line.nearest_to(unit.centre).0 };
    make_for(table, unit, spot)
}

fn is_in_the_east(table: &Table, unit: &Unit) -> bool {
    unit.centre.x > table.board.ground.map().width * 3 / 5
}

fn fight(table: &Table, unit: &Unit, rng: &mut impl Rng) -> Option<Action> {
    charge(table, unit, BOLDNESS, rng).or_else(|| shoot(table, unit)).or_else(|| {
        let enemy = threat(table, unit, DEPLOY_AT).filter(|_| unit.shape != Some(Shape::Mounted))?;
        if unit.morale == Morale::Shaken {
            return Some(Action::Disengage {});
        }
        let in_range = enemy.centre.toward(unit.centre, Length::inches(3));
        if unit.gap_to(enemy) > Length::inches(4) {
            go(table, unit, in_range, fighting_shape(unit))
        } else {
            face(unit, enemy)
        }
    })
}

fn advance(table: &Table, unit: &Unit) -> Option<Action> {
    go(table, unit, objective(table, unit)?, marching_shape(unit))
}

fn objective(table: &Table, unit: &Unit) -> Option<Destination> {
    let field = &table.seen.field;
    let vehicles = field.convoy();
    if let Some(quarry) = vehicles.max_by_key(|vehicle| vehicle.centre.x).filter(|_| is_in_the_east(table, unit)) {
        return Some(quarry.id.as_str().into());
    }
    nearest_prize(table, unit, field.old_glory.is_none())
}
