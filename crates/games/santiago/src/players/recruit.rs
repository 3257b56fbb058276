//! Santiago's `recruit`. The Spanish run for open sea, the Americans cut them off, and both save pellets for fair shots.

use crate::scatter::Scatter;
use crate::victory::to_freedom;
use crate::*;

/// The most by which a captain misjudges a course.
pub(super) const WHIM: f64 = 8.0;
/// A Spaniard gives up some way to stay this far from each enemy.
const WIDE_BERTH: f64 = 110.0;
const FEAR: f64 = 0.35;
/// A unit of speed now is a unit more on each of the next few moves.
const WORTH_OF_SPEED: f64 = 30.0;
const MOVES_OF_LEAD: i32 = 3;
/// Any nearer, and one broadside could sink a pursuer.
const CLOSEST_PURSUIT: f64 = 30.0;
/// A ship fires when the pellets that it has left could be expected to make this many hull hits at the present odds.
const HITS_WORTH_A_POTATO: f64 = 4.0;
/// It fires at odds this good however few pellets are left.
const FAIR_CHANCE: f64 = 0.25;
const FAIR_CHANCE_AT_THE_WATERLINE: f64 = 0.1;

pub(super) fn position(table: &Table, ship: Piece, passage: &Passage) -> f64 {
    let (field, end) = (Field::of(table), passage.end);
    match ship.side {
        Navy::Spanish => cost_to_a_runner(field, end) - WORTH_OF_SPEED * f64::from(passage.speed),
        Navy::American => cost_to_a_pursuer(field, ship, end),
    }
}

fn cost_to_a_runner(field: Field, end: Base) -> f64 {
    let bow = end.front();
    let nearness = |enemy: Piece| (WIDE_BERTH - bow.distance_to(enemy.base.centre).as_inches()).max(0.0);
    to_freedom(field, bow).as_inches() + FEAR * field.in_action(Navy::American).map(nearness).sum::<f64>()
}

/// It makes for a point ahead of its quarry, and leaves cripples until last.
fn cost_to_a_pursuer(field: Field, ship: Piece, end: Base) -> f64 {
    let quarries = field.in_action(Navy::Spanish);
    let Some(quarry) = quarries.min_by_key(|&enemy| (enemy.top_speed() == 0, ship.range_to(enemy))) else {
        return 0.0;
    };
    let Base { centre, facing, .. } = quarry.base;
    let lead = (field.params.unit * quarry.condition.speed as i32 * MOVES_OF_LEAD).min(ship.range_to(quarry));
    let meeting = centre.offset(facing, lead, Length::ZERO);
    (end.front().distance_to(meeting).as_inches() - CLOSEST_PURSUIT).abs()
}

pub(super) fn fire(table: &Table, firer: Piece) -> Option<Fire> {
    let (field, pellets) = (Field::of(table), table.seen.pellets[firer.no]?);
    if gunnery::most_shots(table, firer) == 0 {
        return None;
    }
    let mut targets = field.targets(firer);
    // A crippled Spaniard cannot escape, so pellets go to those that can.
    if firer.side == Navy::American && field.in_action(Navy::Spanish).any(|enemy| enemy.top_speed() > 0) {
        targets.retain(|target| target.top_speed() > 0);
    }
    let chance_at = |target: Piece, zone| Scatter::between(field, firer, target).chance_at(zone);
    let odds = targets.into_iter().map(|target| (chance_at(target, Zone::Hull), target));
    // The faster an enemy is, the more it matters to slow it.
    let worth = |&(chance, target): &(f64, Piece)| chance * f64::from(target.top_speed() + 1);
    let (chance, target) = odds.rev().max_by(|one, other| worth(one).total_cmp(&worth(other)))?;
    if chance < FAIR_CHANCE.min(HITS_WORTH_A_POTATO / f64::from(pellets)) {
        return None;
    }
    let can_sink = chance_at(target, Zone::Waterline) >= FAIR_CHANCE_AT_THE_WATERLINE;
    let at = if can_sink || target.top_speed() == 0 { Zone::Waterline } else { Zone::Hull };
    Some(Fire { target: Some(target.id.clone()), at: Some(at), ..Fire::default() })
}
