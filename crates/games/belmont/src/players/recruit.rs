//! Belmont Island's recruit. Attackers march up and go in with the bayonet; defenders line the objective's edge.

use sandtable_api::belmont::Shape;

use super::Actions;
use crate::setup::Objective;
use crate::units::{COLUMN, Kind};
use crate::*;

/// With this many cards left, an attacker charges whatever the odds.
const LAST_CARDS: u32 = 5;

pub(super) fn actions(field: Field<'_>, army: Army) -> Actions<'_> {
    let held = field.params.objective.as_ref().filter(|objective| objective.attacker != army);
    let (mut actions, mut idle) = (Vec::new(), Vec::new());
    for unit in field.units_of(army).filter(|unit| !field.is_in_melee(*unit)) {
        let stand = || held.and_then(|objective| stand_fast(field, unit, objective));
        match charge(field, unit, held).or_else(|| shoot(field, unit)).or_else(stand) {
            Some(action) => actions.push((unit, action)),
            None => idle.push(unit),
        }
    }
    let busy = field.units_of(army).filter(|unit| idle.iter().all(|other| other.id != unit.id));
    let taken = busy.map(|unit| unit.base.centre).collect();
    actions.extend(match held {
        Some(objective) => man_the_edge(field, army, objective, idle, taken),
        None => advance(field, idle, taken),
    });
    actions.extend(commander::general(field, army).and_then(|general| Some((general, follow(field, general)?))));
    actions
}

/// Whether a company could stand on `spot` clear of those on the spots `taken`.
fn is_vacant(field: Field, taken: &[Point], spot: Point) -> bool {
    taken.iter().all(|other| other.distance_to(spot) > field.params.length * 6 / 5)
}

fn go(to: Option<Point>, shape: Option<Shape>, facing: Option<Facing>) -> Action {
    Action::Move { to: to.map(Into::into), path: Vec::new(), shape, facing }
}

/// A defender charges only those who have broken in.
fn charge<'a>(field: Field<'a>, unit: Piece<'a>, held: Option<&Objective>) -> Option<Action> {
    let is_desperate = held.is_none() && field.battle.turn + LAST_CARDS > field.params.cards;
    let edge = |enemy: Piece| field.blows(unit, enemy).expected_hits() - field.blows(enemy, unit).expected_hits();
    let is_worth_it = |enemy: &Piece<'a>| {
        held.is_none_or(|objective| objective.contains(enemy.base.centre))
            && (is_desperate || field.is_in_melee(*enemy) || (!unit.traits.rifles && edge(*enemy) >= 0.0))
    };
    let within_reach = field.enemies_of(unit.side).filter(is_worth_it).filter(|enemy| field.can_reach(unit, *enemy));
    let target = within_reach.max_by(|one, other| edge(*one).total_cmp(&edge(*other)))?;
    Some(Action::Charge { target: target.id.clone(), shape: None })
}

fn shoot<'a>(field: Field<'a>, unit: Piece<'a>) -> Option<Action> {
    let worth = |target: &Piece| field.volley(unit, *target).expected_hits() / f64::from(target.figures);
    let target = field.targets(unit).into_iter().max_by(|one, other| worth(one).total_cmp(&worth(other)))?;
    Some(Action::Shoot { target: Some(target.id.clone()) })
}

/// Each unit closes on the nearest enemy, fanning out to a spot of its own. A column deploys once it is in range.
fn advance<'a>(field: Field<'a>, idle: Vec<Piece<'a>>, mut taken: Vec<Point>) -> Actions<'a> {
    const FAN: [i32; 9] = [0, 35, -35, 70, -70, 105, -105, 140, -140];
    let mut pairs: Vec<(Piece, Piece)> =
        idle.into_iter().filter_map(|unit| Some((unit, field.nearest_enemy(unit.side, unit.base.centre)?))).collect();
    pairs.sort_by_key(|(unit, enemy)| unit.base.distance_to(&enemy.base));
    let close_in = |(unit, enemy): (Piece<'a>, Piece<'a>)| {
        let (there, range) = (enemy.base.centre, striking_range(field, unit));
        let in_range = unit.base.is_within(range, &enemy.base);
        let shape = (in_range && unit.shape == Some(COLUMN)).then_some(Shape::Line);
        // An enemy that is in range and yet no target is hidden, so the unit goes nearer.
        let stand_off = if in_range && shape.is_none() { field.params.length * 4 / 3 } else { range };
        let spots =
            FAN.map(|turn| there.offset(there.bearing_to(unit.base.centre).turned(turn), stand_off, Length::ZERO));
        let spot = spots.into_iter().find(|spot| is_vacant(field, &taken, *spot)).unwrap_or(spots[0]);
        taken.push(spot);
        let is_near = unit.base.centre.distance_to(spot) <= unit.stance().pace;
        (unit, go(Some(spot), shape, is_near.then(|| spot.bearing_to(there))))
    };
    pairs.into_iter().map(close_in).collect()
}

/// Guns stay where they are, as do fresh sentries and any unit near an enemy that has broken in. They turn to face it.
fn stand_fast<'a>(field: Field<'a>, unit: Piece<'a>, objective: &Objective) -> Option<Action> {
    let enemy = field.nearest_enemy(unit.side, unit.base.centre)?;
    let is_facing = unit.base.has_in_front(enemy.base.centre);
    let has_broken_in =
        objective.contains(enemy.base.centre) && unit.base.is_within(striking_range(field, unit), &enemy.base);
    let is_sentry = unit.traits.light && unit.figures == unit.unit.figures && !objective.contains(unit.base.centre);
    let stays = unit.traits.kind == Kind::Gun || is_sentry || (has_broken_in && !is_facing);
    let turn = || go(None, None, Some(unit.base.centre.bearing_to(enemy.base.centre)));
    stays.then(|| if is_facing { Action::Hold {} } else { turn() })
}

/// Fills the empty posts that are nearest to the enemy, each with the nearest idle unit.
fn man_the_edge<'a>(
    field: Field<'a>,
    army: Army,
    objective: &Objective,
    mut idle: Vec<Piece<'a>>,
    mut taken: Vec<Point>,
) -> Actions<'a> {
    let danger = |post: Point| field.nearest_enemy(army, post).map(|enemy| enemy.base.distance_to_point(post));
    let mut posts = posts(field, objective);
    posts.sort_by_cached_key(|(post, _)| danger(*post));
    let mut actions = Vec::new();
    for (post, facing) in posts {
        let nearest = (0..idle.len()).min_by_key(|index| idle[*index].base.centre.distance_to(post));
        let Some(nearest) = nearest.filter(|_| is_vacant(field, &taken, post)) else { continue };
        let unit = idle.remove(nearest);
        taken.push(post);
        let shape = (unit.shape == Some(COLUMN)).then_some(Shape::Line);
        if (unit.base.centre, unit.base.facing, shape) != (post, facing, None) {
            actions.push((unit, go(Some(post), shape, Some(facing))));
        }
    }
    actions
}

/// Spots a company's width apart just inside the objective's edge, each with the way that faces out.
fn posts(field: Field, objective: &Objective) -> Vec<(Point, Facing)> {
    let (spacing, inset) = (field.params.length * 4 / 3, field.params.length * 2 / 5);
    let corners = &objective.points;
    let along_side = |(&from, &to): (&Point, &Point)| {
        let count = (from.distance_to(to).as_hundredths() / spacing.as_hundredths()).max(1);
        (0..count).filter_map(move |place| {
            let on_edge = from.part_way_to(to, (f64::from(place) + 0.5) / f64::from(count));
            let behind = |outward| (on_edge.offset(outward, -inset, Length::ZERO), outward);
            let either_way = [90, -90].map(|turn| behind(from.bearing_to(to).turned(turn)));
            either_way.into_iter().find(|(post, _)| objective.contains(*post))
        })
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(along_side).collect()
}

/// A general keeps in the middle of his units, where most of them are within his reach.
fn follow(field: Field, general: Piece) -> Option<Action> {
    let goal = mean(field.units_of(general.side).map(|unit| unit.base.centre));
    (general.base.centre.distance_to(goal) > field.params.length * 2).then(|| go(Some(goal), None, None))
}

/// Cavalry, which does not shoot, waits at musket range.
fn striking_range(field: Field, unit: Piece) -> Length {
    unit.range().max(field.params.length * 2)
}
