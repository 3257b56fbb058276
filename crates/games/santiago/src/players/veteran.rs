//! Santiago's veteran. It steers for the better of each exchange of fire as well as for the chase, and aims each salvo
//! at the spot where a pellet is worth most.

use super::doctrine::Doctrine;
use crate::scatter::Scatter;
use crate::victory::to_freedom;
use crate::*;

/// Spots on the side view, in inches from the stern and up from the sea.
const MARKS: [(f64, f64); 6] = [(4.5, 0.07), (4.5, 0.2), (4.5, 0.4), (4.5, 0.6), (4.5, 1.9), (6.1, 1.65)];
const AMIDSHIPS: (f64, f64) = MARKS[2];
/// Inches of chance in the choice of a course, so that it cannot be foreseen.
pub(super) const WHIM: f64 = 3.7;
/// An American is expected to close to this range.
const GUNNERY_RANGE: Length = Length::inches(89);
const MOVES_AHEAD: i32 = 2;
/// How many inches further a pursuer will go for each unit of a quarry's top speed.
const LURE_OF_SPEED: f64 = 24.7;
/// The top speed to which the doctrines' weights were fitted.
const FULL_SPEED: f64 = 7.0;

/// What a hit is worth, where slowing a sound cruiser by a unit is 1.
fn worth(target: Piece, zone: Zone) -> f64 {
    let (doctrine, is_spanish) = (Doctrine::of(target.side.enemy()), target.side == Navy::Spanish);
    let mobility = (f64::from(target.top_speed()) / FULL_SPEED).powf(doctrine.fast_targets);
    let rating = &target.traits.rating;
    let hull = mobility / f64::from(rating.hull_hits);
    let hits_to_sink = rating.waterline_hits.saturating_sub(target.condition.hits.waterline);
    // A crippled Spaniard is as good as lost already.
    let sinking = doctrine.sinking * if is_spanish { mobility + 0.15 } else { 1.0 };
    match zone {
        Zone::Hull => hull,
        Zone::Waterline => hull + sinking / f64::from(hits_to_sink.max(1)),
        Zone::Funnel => mobility / f64::from(rating.funnel_hits),
        Zone::Bridge if !target.has_fixed_helm() => mobility * doctrine.bridge,
        Zone::Turret => doctrine.turret,
        _ => 0.0,
    }
}

/// What one pellet is worth.
fn promise(field: Field, firer: Piece, target: Piece, (x, y): (f64, f64)) -> f64 {
    let estimates = Scatter::between(field, firer, target).estimates(Point::at(x, y));
    estimates.map(|(zone, chance)| chance * worth(target, zone)).sum()
}

/// The fewer pellets are left, the better a shot has to be.
pub(super) fn fire(table: &Table, firer: Piece) -> Option<Fire> {
    let (field, pellets, shots) = (Field::of(table), table.seen.pellets[firer.no]?, gunnery::most_shots(table, firer));
    let targets = field.targets(firer).into_iter();
    let aims = targets.flat_map(|target| MARKS.map(|mark| (promise(field, firer, target, mark), target, mark)));
    let (best, target, (x, y)) = aims.max_by(|one, other| one.0.total_cmp(&other.0))?;
    let thrift = Doctrine::of(firer.side).thrift;
    (shots > 0 && best * f64::from(pellets) >= thrift).then(|| Fire {
        target: Some(target.id.clone()),
        aim: vec![Point::at(x, y); shots as usize],
        ..Fire::default()
    })
}

pub(super) fn position(table: &Table, ship: Piece, passage: &Passage) -> f64 {
    let (field, moved, side) = (Field::of(table), Piece { base: passage.end, ..ship }, ship.side);
    let is_armed = table.seen.pellets[ship.no].is_some_and(|pellets| pellets > 0);
    let targets = field.in_action(side.enemy()).filter(|_| is_armed);
    let dealt = targets.map(|enemy| promise(field, moved, enemy, AMIDSHIPS)).fold(0.0, f64::max);
    let suffered: f64 = field.in_action(side.enemy()).map(|enemy| reply(field, enemy, moved)).sum();
    let to_go = match side {
        Navy::Spanish => to_freedom(field, passage.end.front()).as_inches(),
        Navy::American => to_quarry(field, ship, passage.end),
    };
    let doctrine = Doctrine::of(side);
    to_go - doctrine.speed * f64::from(passage.speed) + doctrine.suffered * suffered - doctrine.dealt * dealt
}

/// The enemy moves before he fires: an American straight at his quarry, and a Spaniard on his way.
fn reply(field: Field, mut enemy: Piece, target: Piece) -> f64 {
    let (here, there, run) = (enemy.base.centre, target.base.centre, best_run(field, enemy));
    let closing = run.min(here.distance_to(there) - GUNNERY_RANGE).max(Length::ZERO);
    enemy.base.centre = match enemy.side {
        Navy::American => here.toward(there, closing),
        Navy::Spanish => here.offset(enemy.base.facing, run, Length::ZERO),
    };
    promise(field, enemy, target, AMIDSHIPS)
}

/// The farthest that a ship can go in its next move.
fn best_run(field: Field, ship: Piece) -> Length {
    field.params.unit * *helm::speeds(ship).end() as i32
}

/// It makes for where a Spaniard will be when it could get there, and leaves cripples until last.
fn to_quarry(field: Field, ship: Piece, end: Base) -> f64 {
    let cost = |quarry: Piece| {
        let Base { centre, facing, .. } = quarry.base;
        let lead = (best_run(field, quarry) * MOVES_AHEAD).min(ship.range_to(quarry) * 5 / 4);
        end.front().distance_to(centre.offset(facing, lead, Length::ZERO)).as_inches()
            - LURE_OF_SPEED * f64::from(quarry.top_speed())
    };
    field.in_action(Navy::Spanish).map(cost).min_by(f64::total_cmp).unwrap_or_default()
}
