//! The Spanish veteran. It plays for time: the best men in the blockhouse, shells on those who could still arrive, and
//! a step back just before each charge.

use sandtable_api::sanjuan::Action;
use sandtable_api::{Length, Order, Point};
use sandtable_rules::ground::Geometry;

use super::slope::{Figure, MOVE, Slope};

const BLOCKHOUSE_HOLDS: usize = 6;
const BALLS: usize = 3;
/// From a ball to the centre of a figure that it catches.
const BURST: f64 = 3.5;
/// A man steps back from this many chargers, to a spot that at most this share of them could reach.
const OUTNUMBERED_BY: usize = 2;
const SAFE_ENOUGH: f64 = 0.3;
/// What a figure caught by a ball counts for, where any other American soldier is 1.
const OWN_MAN: f64 = 2.5;
const BOUND_FOR_BLOCKHOUSE: f64 = 1.5;

pub(super) fn garrison(slope: &Slope) -> Vec<Order> {
    let Some(walls) = slope.blockhouse else { return Vec::new() };
    let mut outside: Vec<&Figure> =
        slope.defenders().filter(|man| !slope.is_indoors(man) && slope.table.commands(man.id)).collect();
    outside.sort_by_key(|man| (!man.leads, man.at.distance_to(walls.centre)));
    let room = BLOCKHOUSE_HOLDS.saturating_sub(slope.defenders().filter(|man| slope.is_indoors(man)).count());
    outside.into_iter().take(room).map(|man| Order::new(man.id, &Action::Deploy { to: walls.centre.into() })).collect()
}

pub(super) fn fall_back(slope: &Slope) -> Vec<Order> {
    let threats = |spot: Point| {
        let near = slope.attackers().filter(|man| !man.pinned && man.at.distance_to(spot) <= MOVE + Length::inches(1));
        near.filter(|man| slope.moves_between(man.at, spot) <= 1).count()
    };
    let mut room = BLOCKHOUSE_HOLDS.saturating_sub(slope.defenders().filter(|man| slope.is_indoors(man)).count());
    let mut orders = Vec::new();
    for man in slope.defenders().filter(|man| !man.pinned && !slope.is_indoors(man) && slope.table.commands(man.id)) {
        let danger = threats(man.at);
        let Some(hill) = slope
            .hills
            .iter()
            .find(|hill| slope.is_on(hill, man.at))
            .filter(|_| danger >= OUTNUMBERED_BY && slope.moves_left > 0)
        else {
            continue;
        };
        let can_shelter = room > 0 && slope.blockhouse.is_some_and(|walls| walls.centre.distance_to(man.at) < MOVE);
        let refuges = hill.corners.iter().map(|corner| {
            man.at.toward(
                corner.toward(hill.middle, Length::inches(1)),
                MOVE.min(man.at.distance_to(*corner) - Length::inches(1)),
            )
        });
        let refuge = refuges.filter(|spot| slope.is_on(hill, *spot)).min_by_key(|spot| (threats(*spot), spot.x));
        let to = match refuge {
            _ if can_shelter => {
                room -= 1;
                "blockhouse".into()
            }
            Some(spot) if (threats(spot) as f64) <= danger as f64 * SAFE_ENOUGH => spot.into(),
            _ => continue,
        };
        orders.push(Order::new(man.id, &Action::Move { to: Some(to), path: Vec::new(), spacing: None }));
    }
    orders
}

/// Each ball goes where it should do most good, over every way in which it can scatter.
pub(super) fn shell(slope: &Slope) -> Vec<Order> {
    let mut stakes: Vec<(f64, f64, f64)> = slope
        .figures
        .iter()
        .map(|figure| (figure.at.x.as_inches(), figure.at.y.as_inches(), stake(slope, figure)))
        .collect();
    let spots = slope
        .attackers()
        .step_by(slope.attackers().count() / 16 + 1)
        .flat_map(|man| [0, 3].map(|over| Point { x: man.at.x + Length::inches(over), ..man.at }));
    let exposures: Vec<(Point, Vec<f64>)> =
        spots.map(|spot| slope.ground().clamp(spot)).map(|mark| (mark, exposure(slope, mark, &stakes))).collect();
    let mut marks = Vec::new();
    for _ in 0..BALLS {
        let good =
            |chances: &[f64]| chances.iter().zip(&stakes).map(|(chance, (.., stake))| chance * stake).sum::<f64>();
        let best = exposures.iter().max_by(|one, other| good(&one.1).total_cmp(&good(&other.1)));
        let Some((mark, chances)) = best.filter(|(_, chances)| good(chances) > 0.0) else { break };
        stakes
            .iter_mut()
            .zip(chances)
            .filter(|((.., stake), _)| *stake > 0.0)
            .for_each(|((.., stake), chance)| *stake *= 1.0 - 0.75 * chance);
        marks.push((*mark).into());
    }
    let action = if marks.is_empty() { Action::Hold {} } else { Action::Shell { at: marks } };
    vec![Order::new(&sandtable_api::PieceId::from("battery"), &action)]
}

/// What it is worth to catch a figure.
fn stake(slope: &Slope, figure: &Figure) -> f64 {
    let can_arrive =
        || slope.defenders().any(|man| man.at.distance_to(figure.at) <= MOVE * slope.moves_left + Length::inches(2));
    let is_for_blockhouse =
        slope.blockhouse.is_some_and(|walls| (walls.centre.y - figure.at.y).abs() < Length::inches(14));
    match figure {
        Figure { is_american: false, .. } => -OWN_MAN * if slope.is_indoors(figure) { 2.0 } else { 1.0 },
        Figure { is_soldier: true, .. } if can_arrive() => {
            (if figure.pinned { 0.7 } else { 1.0 }) * if is_for_blockhouse { BOUND_FOR_BLOCKHOUSE } else { 1.0 }
        }
        _ => 0.3,
    }
}

/// Each figure's chance of being caught by a ball aimed at `mark`.
fn exposure(slope: &Slope, mark: Point, figures: &[(f64, f64, f64)]) -> Vec<f64> {
    let mut chances = vec![0.0; figures.len()];
    for (at, chance) in crate::artillery::landings(slope.table, mark) {
        let (east, south) = (at.x.as_inches(), at.y.as_inches());
        for ((x, y, _), sum) in figures.iter().zip(&mut chances) {
            *sum += chance * f64::from((x - east).powi(2) + (y - south).powi(2) <= BURST * BURST);
        }
    }
    chances
}
