//! What the ground costs to cross.

use sandtable_api::{Length, Point};

use super::StockRules;
use crate::ground::{Geometry, Polyline, Terrains};
use crate::kit::{Field, Piece};

/// A piece that cannot go on halts this far short, so that it is not taken to have entered.
pub(super) const SHORT: Length = Length::hundredths(5);
/// A path may cut this much off a corner of rough ground or of a building for nothing, as a found route does.
const CLIP: Length = Length::hundredths(30);
/// For finding a route, an obstacle of the usual width is about as slow as this many times its width of open ground.
const OBSTACLE_DRAG: i32 = 6;

/// What one spot is to one mover. The default is open ground.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Going {
    pub barred: bool,
    /// Paid once in a move that is on any such ground.
    pub rough: Option<Length>,
    /// Paid for each that is crossed.
    pub obstacle: Option<Length>,
    /// Paid for each that is entered.
    pub building: Option<Length>,
}

impl<W: StockRules> Field<'_, W> {
    fn going(self, piece: Piece<W>, kinds: Terrains) -> Going {
        W::going(self.params, &piece, piece.shape, kinds)
    }

    /// In one shape or another.
    pub fn can_stand(self, piece: Piece<W>, at: Point) -> bool {
        !W::going(self.params, &piece, None, self.ground.at(at)).barred
    }

    /// How far along `path` a piece gets on an allowance.
    pub fn distance_covered(self, piece: Piece<W>, path: &[Point], allowance: Length) -> Length {
        let stretches = self.goings(piece, &Polyline(path).section(Length::ZERO, allowance + CLIP * 2));
        let (mut covered, mut left, mut rough_paid) = (Length::ZERO, allowance, false);
        let mut behind = self.going(piece, self.ground.at(piece.base.centre));
        for (index, &(length, ahead)) in stretches.iter().enumerate() {
            let is_corner = ahead.rough.or(ahead.building).is_some() && ahead.obstacle.is_none();
            let is_clipped = is_corner && index + 1 < stretches.len() && length <= CLIP && length < left;
            let ahead = if is_clipped { Going::default() } else { ahead };
            let obstacle = ahead.obstacle.filter(|_| behind.obstacle.is_none());
            let entry = obstacle.max(ahead.building.filter(|_| behind.building.is_none()));
            let cost = entry.unwrap_or_default() + ahead.rough.filter(|_| !rough_paid).unwrap_or_default();
            rough_paid |= ahead.rough.is_some();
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
    fn goings(self, piece: Piece<W>, path: &[Point]) -> Vec<(Length, Going)> {
        let mut goings: Vec<(Length, Going)> = Vec::new();
        for (from, to) in Polyline(path).segments().filter(|(from, to)| from != to) {
            let mut passed = Length::ZERO;
            for (end, kinds) in self.ground.stretches(from, to) {
                let (length, going) = (from.distance_to(end) - passed, self.going(piece, kinds));
                passed += length;
                match goings.last_mut() {
                    Some((so_far, same)) if *same == going => *so_far += length,
                    _ => goings.push((length, going)),
                }
            }
        }
        goings
    }

    /// The waypoints of the quickest way for a piece, over as many turns as it takes.
    pub(super) fn route(self, piece: Piece<W>, from: Point, to: Point) -> Vec<Point> {
        let full = piece.stance().pace;
        let pace = |kinds| {
            let going = self.going(piece, kinds);
            let left = full - going.rough.unwrap_or_default();
            match going {
                Going { barred: true, .. } => None,
                Going { obstacle: Some(cost), .. } => (left > cost).then(|| full / OBSTACLE_DRAG),
                Going { building, .. } => Some(left - building.unwrap_or_default()),
            }
        };
        self.ground.route(from, to, &pace)
    }
}
