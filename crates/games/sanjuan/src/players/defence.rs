//! The Spanish veteran. It plays for time: the best men in the blockhouse, shells on those who could still arrive, and
//! a step back just before each charge.

use super::slope::{Slope, at};
use crate::artillery::Toss;
use crate::choices::move_to;
use crate::units::{BATTERY, SOLDIER_BASE};
use crate::*;

/// A man steps back from this many chargers, to a spot that at most this share of them could reach.
const OUTNUMBERED_BY: usize = 2;
const SAFE_ENOUGH: f64 = 0.3;
/// What a figure caught by a ball counts for, where any other American soldier is 1.
const OWN_MAN: f64 = 2.5;
const BOUND_FOR_BLOCKHOUSE: f64 = 1.5;

fn free_berths(field: Field) -> usize {
    blockhouse::CAPACITY.saturating_sub(field.garrison(Army::Spanish).count())
}

/// Officers and flag bearers fight better, so they go in first.
pub(super) fn garrison(slope: &Slope) -> Vec<Order> {
    let blockhouse = slope.field.params.blockhouse.base.centre;
    let mut outside: Vec<&Piece> = slope.exposed().filter(|man| slope.can_move(man)).collect();
    outside.sort_by_key(|man| (man.is_private(), at(man).distance_to(blockhouse)));
    outside.truncate(free_berths(slope.field));
    outside.iter().map(|man| Order::new(&man.id, &Action::Deploy { to: blockhouse.into() })).collect()
}

pub(super) fn fall_back(slope: &Slope) -> Vec<Order> {
    let (field, pace, inch) = (slope.field, slope.field.params.pace, Length::inches(1));
    let threats = |spot: Point| {
        let near =
            slope.attackers.iter().filter(|man| !man.condition.pinned && at(man).distance_to(spot) <= pace + inch);
        near.filter(|man| slope.moves_between(at(man), spot) <= 1).count()
    };
    let (mut room, mut orders) = (free_berths(field), Vec::new());
    for man in slope.exposed().filter(|man| slope.can_move(man)) {
        let (from, danger) = (at(man), threats(at(man)));
        let hill = field.params.hills.iter().find(|hill| field.stands_on(hill, *man));
        let Some(hill) = hill.filter(|_| danger >= OUTNUMBERED_BY && field.moves_left() > 0) else { continue };
        if room > 0 && field.params.blockhouse.base.centre.distance_to(from) < pace {
            room -= 1;
            orders.push(Order::new(&man.id, &move_to(blockhouse::ID)));
            continue;
        }
        let short_of =
            |corner: &Point| from.toward(corner.toward(hill.middle, inch), pace.min(from.distance_to(*corner) - inch));
        let refuges = hill.corners.iter().map(short_of).filter(|spot| field.ground.covers(hill.summit, *spot));
        let refuge = refuges.min_by_key(|spot| (threats(*spot), spot.x));
        if let Some(spot) = refuge.filter(|spot| threats(*spot) as f64 <= danger as f64 * SAFE_ENOUGH) {
            orders.push(Order::new(&man.id, &move_to(spot)));
        }
    }
    orders
}

/// Each ball goes where it should do most good, over every way in which it can scatter.
pub(super) fn shell(slope: &Slope) -> Vec<Order> {
    let field = slope.field;
    let mut stakes: Vec<f64> = field.pieces().map(|figure| stake(slope, figure)).collect();
    let sample = slope.attackers.iter().step_by(slope.attackers.len() / 16 + 1).map(at);
    let spots = sample.flat_map(|man| [man, Point { x: man.x + field.params.burst, ..man }]);
    let exposures: Vec<(Point, Vec<f64>)> =
        spots.map(|spot| field.ground.clamp(spot)).map(|mark| (mark, exposure(field, mark))).collect();
    let mut marks = Vec::new();
    for _ in 0..field.params.shells {
        let good = |chances: &[f64]| chances.iter().zip(&stakes).map(|(chance, stake)| chance * stake).sum::<f64>();
        let best = exposures.iter().max_by(|one, other| good(&one.1).total_cmp(&good(&other.1)));
        let Some((mark, chances)) = best.filter(|(_, chances)| good(chances) > 0.0) else { break };
        for (stake, chance) in stakes.iter_mut().zip(chances).filter(|(stake, _)| **stake > 0.0) {
            *stake *= 1.0 - 0.75 * chance;
        }
        marks.push((*mark).into());
    }
    let action = if marks.is_empty() { Action::Hold {} } else { Action::Shell { at: marks } };
    vec![Order::new(&PieceId::from(BATTERY), &action)]
}

/// What it is worth to catch a figure.
fn stake(slope: &Slope, figure: Piece) -> f64 {
    let (field, spot) = (slope.field, figure.base.centre);
    let reach = field.params.pace * field.moves_left() + Length::inches(2);
    let is_for_blockhouse = (field.params.blockhouse.base.centre.y - spot.y).abs() < Length::inches(14);
    match figure.side {
        Army::Spanish => -OWN_MAN * if field.is_indoors(figure) { 2.0 } else { 1.0 },
        Army::American if !figure.is_gun() && slope.defenders.iter().any(|man| at(man).distance_to(spot) <= reach) => {
            (if figure.condition.pinned { 0.7 } else { 1.0 })
                * if is_for_blockhouse { BOUND_FOR_BLOCKHOUSE } else { 1.0 }
        }
        Army::American => 0.3,
    }
}

/// Each figure's chance of being caught by a ball aimed at `mark`. Every base is taken as round, which is quicker.
fn exposure(field: Field, mark: Point) -> Vec<f64> {
    let inches = |point: Point| (point.x.as_inches(), point.y.as_inches());
    let reach = (field.params.burst + SOLDIER_BASE / 2).as_inches();
    let spots: Vec<(f64, f64)> = field.pieces().map(|figure| inches(figure.base.centre)).collect();
    let mut chances = vec![0.0; spots.len()];
    for (landing, chance) in Toss::at(field, mark).landings() {
        let (east, south) = inches(landing);
        for ((x, y), sum) in spots.iter().zip(&mut chances) {
            *sum += chance * f64::from((x - east).powi(2) + (y - south).powi(2) <= reach * reach);
        }
    }
    chances
}
