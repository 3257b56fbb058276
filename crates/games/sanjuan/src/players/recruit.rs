//! San Juan Hill's recruit. As the Americans it rushes both hills; as the Spanish it stands and fires.

use std::collections::BTreeMap;

use crate::SanJuan;
use rand::{Rng, RngExt};
use sandtable_api::sanjuan::Action;
use sandtable_api::{FormationId, Length, Order, Piece, PieceId, Point, Terrain};
use sandtable_rules::ground::{Base, Geometry, mean};
use sandtable_rules::{Ruleset, Table};

use super::slope::{Figure, MOVE};

/// A unit keeps its ranks until it is this near to the enemy.
const CHARGE_RANGE: Length = Length::inches(14);
/// Units close in on their objective slowly, and this many inches to either side, so as not to crowd.
const FAN: i32 = 2;

pub(super) fn orders(table: &Table<SanJuan>, rng: &mut impl Rng) -> Vec<Order> {
    let view = SanJuan::view(table);
    let figures: Vec<Figure> = view.pieces.iter().filter_map(|(id, piece)| Figure::of(id, piece)).collect();
    match view.phase {
        "american_move" => advance(table, &figures, view.last_turn.unwrap_or_default() + 1 - view.turn, rng),
        "spanish_move" => man_the_blockhouse(table, &figures, &view.pieces).into_iter().collect(),
        "deploy" => Vec::new(),
        // The first choice is to fire at the nearest unit in sight, or to shell the thickest crowds.
        _ => {
            let menus = SanJuan::choices(table).formations.into_values();
            menus.filter_map(|menu| Some(menu.into_iter().next()?.example)).collect()
        }
    }
}

struct Hill<'a> {
    middle: Point,
    defenders: Vec<&'a Figure<'a>>,
}

/// The guns stay to fire. The soldiers are shared between the hills in proportion to the defenders.
fn advance(table: &Table<SanJuan>, figures: &[Figure], moves_left: u32, rng: &mut impl Rng) -> Vec<Order> {
    let ground = &table.board.ground;
    let hills = ground.features(Terrain::Summit).map(|(summit, feature)| Hill {
        middle: mean(feature.points.iter().copied()),
        defenders: figures.iter().filter(|each| !each.is_american && ground.covers(summit, each.at)).collect(),
    });
    let [first, second] = &hills.collect::<Vec<_>>()[..] else { return Vec::new() };

    let mut units: BTreeMap<&FormationId, Vec<&Figure>> = BTreeMap::new();
    for soldier in figures.iter().filter(|each| each.is_american && each.is_soldier) {
        units.entry(soldier.unit).or_default().push(soldier);
    }
    let mut units: Vec<Vec<&Figure>> = units.into_values().collect();
    units.sort_by_cached_key(|unit| {
        let at = mean(unit.iter().map(|soldier| soldier.at));
        at.distance_to(first.middle) - at.distance_to(second.middle)
    });
    let defenders = (first.defenders.len() + second.defenders.len()).max(1);
    let share = (units.len() * first.defenders.len() / defenders).min(units.len().saturating_sub(1)).max(1);

    let order = |(place, unit): (usize, &Vec<&Figure>)| {
        let able: Vec<&Figure> = unit.iter().copied().filter(|each| !each.pinned && table.commands(each.id)).collect();
        assault(&able, if place < share { first } else { second }, moves_left, rng)
    };
    units.iter().enumerate().filter_map(order).collect()
}

fn assault(soldiers: &[&Figure], hill: &Hill, moves_left: u32, rng: &mut impl Rng) -> Option<Order> {
    let unit = soldiers.first()?.unit;
    let march =
        |to: Point| Some(Order::new(unit, &Action::Move { to: Some(to.into()), path: Vec::new(), spacing: None }));
    let distance = |defender: &Figure| soldiers.iter().map(|soldier| soldier.at.distance_to(defender.at)).min();
    let Some(nearest) = hill.defenders.iter().min_by_key(|defender| distance(defender)) else {
        return march(hill.middle);
    };
    match distance(nearest)? {
        // It is too late for this unit to do anything but fire.
        far if far > MOVE * moves_left as i32 + Length::inches(1) => None,
        far if far > CHARGE_RANGE => {
            let lane = mean(soldiers.iter().map(|soldier| soldier.at)).y;
            march(Point { y: (lane + nearest.at.y) / 2 + Length::inches(rng.random_range(-FAN..=FAN)), ..nearest.at })
        }
        _ => Some(Order::new(unit, &Action::Charge { target: nearest.unit.as_str().into() })),
    }
}

/// Once the Americans are close, the nearest man outside falls back on the blockhouse if it has room.
fn man_the_blockhouse(table: &Table<SanJuan>, figures: &[Figure], pieces: &BTreeMap<PieceId, Piece>) -> Option<Order> {
    const CAPACITY: u32 = 6;
    let blockhouse = pieces.get("blockhouse").filter(|piece| piece.figures < Some(CAPACITY))?;
    let walls = Base::of(blockhouse)?;
    let distance = |figure: &Figure| walls.distance_to_point(figure.at);
    figures.iter().find(|each| each.is_american && distance(each) <= MOVE)?;
    let outside =
        figures.iter().filter(|each| table.commands(each.id) && !each.pinned && distance(each) > Length::ZERO);
    let nearest = outside.filter(|each| distance(each) < MOVE).min_by_key(|each| distance(each))?;
    Some(Order::new(nearest.id, &Action::Move { to: Some("blockhouse".into()), path: Vec::new(), spacing: None }))
}
