//! `belmont.terrain`: what the ground costs to cross, and what it hides and shelters.

use sandtable_api::belmont::Shape;
use sandtable_api::{Length, Point, Terrain};

use super::field::{Field, Piece};
use super::units::Kind;
use sandtable_rules::engine::Mistakes;
use sandtable_rules::ground::{Geometry, Ground, Polyline, Terrains};

const JUNGLE: &[Terrain] = &[Terrain::Jungle, Terrain::Woods];
const BUILDINGS: &[Terrain] = &[Terrain::Building, Terrain::Town];
const OBSTACLES: &[Terrain] = &[Terrain::Breastwork, Terrain::Obstacle, Terrain::Ford];
const ROADS: &[Terrain] = &[Terrain::Road, Terrain::Bridge];
const CROSSINGS: &[Terrain] = &[Terrain::Bridge, Terrain::Ford];

/// A piece that cannot go on halts this far short, so that it is not taken to have entered.
const SHORT: Length = Length::hundredths(5);
/// A path may cut this much off a corner of jungle or of a building for nothing, as a found route does.
const CLIP: Length = Length::hundredths(30);
/// For finding a route, an obstacle of the usual width is about as slow as this many times its width of open ground.
const OBSTACLE_DRAG: i32 = 6;

fn is(any: &[Terrain], kinds: Terrains) -> bool {
    any.iter().any(|kind| kinds.has(*kind))
}

/// Finds the features of a map that these rules have no meaning for.
pub(super) fn check(ground: &Ground, mistakes: &mut Mistakes) {
    let known = [JUNGLE, BUILDINGS, OBSTACLES, ROADS, &[Terrain::River, Terrain::Hill]].concat();
    let advice = "use jungle, woods, building, town, breastwork, obstacle, road, river, bridge, ford or hill";
    for (index, _) in ground.map().terrain.iter().enumerate().filter(|(_, feature)| !known.contains(&feature.kind)) {
        mistakes.add(format!("/map/terrain/{index}/kind"), format!("this kind of terrain has no rule here; {advice}"));
    }
}

/// Whether a river with no crossing lies just ahead.
pub(super) fn is_at_river(ground: &Ground, from: Point, toward: Point) -> bool {
    is_unbridged(ground.at(from.toward(toward, SHORT * 2)))
}

fn is_unbridged(kinds: Terrains) -> bool {
    kinds.has(Terrain::River) && !is(CROSSINGS, kinds)
}

/// What one spot is to one kind of mover.
#[derive(Clone, Copy, Default, PartialEq)]
struct Going {
    barred: bool,
    jungle: bool,
    obstacle: bool,
    building: bool,
}

impl Going {
    fn of(kind: Kind, shape: Option<Shape>, kinds: Terrains) -> Self {
        let in_column = kind != Kind::Infantry || shape == Some(Shape::Column);
        if is_unbridged(kinds) {
            return Self { barred: true, ..Self::default() };
        }
        if in_column && is(ROADS, kinds) {
            return Self::default();
        }
        let (jungle, building) = (is(JUNGLE, kinds), is(BUILDINGS, kinds));
        let barred = (jungle || building) && !goes_on_foot(kind);
        Self { barred, jungle, obstacle: is(OBSTACLES, kinds), building }
    }
}

/// A general dismounts where he must.
fn goes_on_foot(kind: Kind) -> bool {
    matches!(kind, Kind::Infantry | Kind::General)
}

pub(super) fn can_stand(kind: Kind, kinds: Terrains) -> bool {
    !Going::of(kind, None, kinds).barred
}

impl<'a> Field<'a> {
    fn obstacle_cost(self, kind: Kind) -> Length {
        self.lengths(if goes_on_foot(kind) { 1 } else { 2 })
    }

    /// How far along `path` a piece gets on an allowance.
    pub(super) fn distance_covered(self, piece: Piece, path: &[Point], allowance: Length) -> Length {
        let going = |kinds| Going::of(piece.kind, piece.shape, kinds);
        let stretches = self.goings(&Polyline(path).section(Length::ZERO, allowance + CLIP * 2), going);
        let (mut covered, mut left, mut jungle_paid) = (Length::ZERO, allowance, false);
        let mut behind = going(self.ground.at(piece.base.centre));
        for (index, &(length, ahead)) in stretches.iter().enumerate() {
            let is_corner = (ahead.jungle || ahead.building) && !ahead.obstacle && index + 1 < stretches.len();
            let ahead = if is_corner && length <= CLIP && length < left { Going::default() } else { ahead };
            let mut cost = Length::ZERO;
            if ahead.jungle && !jungle_paid {
                (cost, jungle_paid) = (self.lengths(1), true);
            }
            if (ahead.obstacle && !behind.obstacle) || (ahead.building && !behind.building) {
                cost += self.obstacle_cost(piece.kind);
            }
            if ahead.barred || cost >= left {
                return (covered - SHORT).max(Length::ZERO);
            }
            left -= cost;
            if length >= left {
                return covered + left;
            }
            (covered, left, behind) = (covered + length, left - length, ahead);
        }
        covered
    }

    /// A path as lengths of one going after another.
    fn goings(self, path: &[Point], going: impl Fn(Terrains) -> Going) -> Vec<(Length, Going)> {
        let mut goings: Vec<(Length, Going)> = Vec::new();
        for (from, to) in Polyline(path).segments().filter(|(from, to)| from != to) {
            let mut passed = Length::ZERO;
            for (end, kinds) in self.ground.stretches(from, to) {
                let length = from.distance_to(end) - passed;
                passed += length;
                match goings.last_mut() {
                    Some((so_far, same)) if *same == going(kinds) => *so_far += length,
                    _ => goings.push((length, going(kinds))),
                }
            }
        }
        goings
    }

    /// The waypoints of the quickest way for a piece, over as many turns as it takes.
    pub(super) fn route(self, piece: Piece, from: Point, to: Point) -> Vec<Point> {
        let full = self.full_move(piece);
        let pace = |kinds| {
            let going = Going::of(piece.kind, piece.shape, kinds);
            let left = if going.jungle { full - self.lengths(1) } else { full };
            match going {
                Going { barred: true, .. } => None,
                Going { obstacle: true, .. } => (left > self.obstacle_cost(piece.kind)).then(|| full / OBSTACLE_DRAG),
                Going { building: true, .. } => Some(left - self.lengths(1)),
                _ => Some(left),
            }
        };
        self.ground.route(from, to, &pace)
    }

    /// `belmont.musket`: sight reaches one length into jungle, and does not pass through a building.
    pub(super) fn can_see(self, from: Point, to: Point) -> bool {
        let mut start = from;
        let depth = |(end, kinds)| {
            let length = std::mem::replace(&mut start, end).distance_to(end);
            if is_overgrown(kinds) { length } else { Length::ZERO }
        };
        self.ground.stretches(from, to).into_iter().map(depth).sum::<Length>() <= self.lengths(1)
            && !BUILDINGS.iter().any(|kind| self.ground.lies_between(*kind, from, to))
    }

    /// `belmont.modifiers`: whether a unit stands in jungle or a building.
    pub(super) fn is_sheltered(self, unit: Piece) -> bool {
        let kinds = self.ground.at(unit.base.centre);
        is_overgrown(kinds) || is(BUILDINGS, kinds)
    }

    /// How far from `unit` a breastwork lies, on the way to `enemy`.
    pub(super) fn breastwork_between(self, unit: Piece, enemy: Piece) -> Option<Length> {
        let mut start = unit.base.centre;
        for (end, kinds) in self.ground.stretches(start, enemy.base.centre) {
            if kinds.has(Terrain::Breastwork) {
                return Some(unit.base.centre.distance_to(start));
            }
            start = end;
        }
        None
    }
}

/// A road through jungle is open to the sky.
fn is_overgrown(kinds: Terrains) -> bool {
    is(JUNGLE, kinds) && !is(ROADS, kinds)
}
