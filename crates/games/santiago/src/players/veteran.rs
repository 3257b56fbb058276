//! Santiago's veteran. It steers for the better of each exchange of fire as well as for the chase, and aims each salvo
//! at the spot where a pellet is worth most.

use crate::{Navy, Passage, Santiago, Scatter, Sea, UNIT, Vessel};
use rand::{Rng, RngExt};
use sandtable_api::santiago::{Fire, Zone};
use sandtable_api::{Length, Order, Point};
use sandtable_rules::Table;
use sandtable_rules::engine::Side as _;
use sandtable_rules::ground::{Base, Geometry};

use super::doctrine::Doctrine;
use super::helm::{command, to_freedom};

/// Spots on the side view, in inches from the stern and up from the sea.
const MARKS: [(f64, f64); 6] = [(4.5, 0.07), (4.5, 0.2), (4.5, 0.4), (4.5, 0.6), (4.5, 1.9), (6.1, 1.65)];
const AMIDSHIPS: (f64, f64) = MARKS[2];
/// Inches of chance in the choice of a course, so that it cannot be foreseen.
const WHIM: f64 = 3.7;
/// An American is expected to close to this range.
const GUNNERY_RANGE: Length = Length::inches(89);
const MOVES_AHEAD: i32 = 2;
/// How many inches further a pursuer will go for each unit of a quarry's top speed.
const LURE_OF_SPEED: f64 = 24.7;

pub(super) fn orders(table: &Table<Santiago>, rng: &mut impl Rng) -> Vec<Order> {
    command(
        table,
        |vessel, passage| position(table, vessel, passage) + rng.random_range(0.0..WHIM),
        |firer| fire(table, firer),
    )
}

/// What a hit is worth, where slowing a sound cruiser by a unit is 1.
fn worth(target: Vessel, zone: Zone) -> f64 {
    let (doctrine, is_spanish) = (Doctrine::of(target.model.side.enemy()), target.model.side == Navy::Spanish);
    let mobility = (f64::from(target.top_speed()) / 7.0).powf(doctrine.fast_targets);
    let hull = mobility / if target.is_battleship() { 3.0 } else { 2.0 };
    // A crippled Spaniard is as good as lost already.
    let sinking = doctrine.sinking * if is_spanish { mobility + 0.15 } else { 1.0 };
    match zone {
        Zone::Hull => hull,
        Zone::Waterline => hull + sinking / f64::from(target.hits_to_sink().max(1)),
        Zone::Funnel => mobility / 2.0,
        Zone::Bridge if !target.has_fixed_helm() => mobility * doctrine.bridge,
        Zone::Turret => doctrine.turret,
        _ => 0.0,
    }
}

/// What one pellet is worth.
fn promise(sea: Sea, firer: Vessel, target: Vessel, (x, y): (f64, f64)) -> f64 {
    Scatter::between(sea, firer, target)
        .prospects(Point::at(x, y))
        .map(|(zone, chance)| chance * worth(target, zone))
        .sum()
}

/// The fewer pellets are left, the better a shot has to be.
fn fire(table: &Table<Santiago>, firer: Vessel) -> Option<Fire> {
    let (sea, pellets, shots) = (Sea::of(table), table.seen.pellets(firer.number)?, firer.most_shots(table));
    let aims = sea
        .targets(firer)
        .into_iter()
        .flat_map(|target| MARKS.map(|mark| (promise(sea, firer, target, mark), target, mark)));
    let (best, target, (x, y)) = aims.max_by(|one, other| one.0.total_cmp(&other.0))?;
    let thrift = Doctrine::of(firer.model.side).thrift;
    (shots > 0 && best * f64::from(pellets) >= thrift).then(|| Fire {
        target: Some(target.model.id.clone()),
        aim: vec![Point::at(x, y); shots as usize],
        ..Fire::default()
    })
}

fn position(table: &Table<Santiago>, vessel: Vessel, passage: &Passage) -> f64 {
    let (sea, mut ship) = (Sea::of(table), vessel.ship.clone());
    ship.base = passage.end;
    let (moved, side) = (Vessel { ship: &ship, ..vessel }, vessel.model.side);
    let is_armed = table.seen.pellets(vessel.number).is_some_and(|pellets| pellets > 0);
    let dealt = sea
        .in_action(side.enemy())
        .filter(|_| is_armed)
        .map(|enemy| promise(sea, moved, enemy, AMIDSHIPS))
        .fold(0.0, f64::max);
    let suffered: f64 = sea.in_action(side.enemy()).map(|enemy| reply(sea, enemy, moved)).sum();
    let to_go = match side {
        Navy::Spanish => to_freedom(&table.board.ground, passage.end),
        Navy::American => to_quarry(sea, vessel, passage.end),
    };
    let doctrine = Doctrine::of(side);
    to_go - doctrine.speed * f64::from(passage.speed) + doctrine.suffered * suffered - doctrine.dealt * dealt
}

/// The enemy moves before he fires: an American straight at his quarry, and a Spaniard on his way.
fn reply(sea: Sea, enemy: Vessel, target: Vessel) -> f64 {
    let (mut ship, there) = (enemy.ship.clone(), target.ship.base.centre);
    let (here, run) = (ship.base.centre, UNIT * *enemy.speeds().end() as i32);
    let closing = run.min(here.distance_to(there) - GUNNERY_RANGE).max(Length::ZERO);
    ship.base.centre = match enemy.model.side {
        Navy::American => here.toward(there, closing),
        Navy::Spanish => here.offset(ship.base.facing, run, Length::ZERO),
    };
    promise(sea, Vessel { ship: &ship, ..enemy }, target, AMIDSHIPS)
}

/// It makes for where a Spaniard will be when it could get there, and leaves cripples until last.
fn to_quarry(sea: Sea, vessel: Vessel, end: Base) -> f64 {
    let cost = |quarry: Vessel| {
        let Base { centre, facing, .. } = quarry.ship.base;
        let lead = (UNIT * *quarry.speeds().end() as i32 * MOVES_AHEAD).min(vessel.range_to(quarry) * 5 / 4);
        end.front().distance_to(centre.offset(facing, lead, Length::ZERO)).as_inches()
            - LURE_OF_SPEED * f64::from(quarry.top_speed())
    };
    sea.in_action(Navy::Spanish).map(cost).min_by(f64::total_cmp).unwrap_or_default()
}
