//! A piece's rectangular base, and the measurements that rules take between bases.

use sandtable_api::{self as api, Facing, Length, PieceId, PlannedMove, Point, Standpoint};
use serde::{Deserialize, Serialize};

use super::Geometry;
use super::geometry::{Vector, squared};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Base {
    pub centre: Point,
    pub facing: Facing,
    /// From side to side.
    pub width: Length,
    /// From front to back.
    pub depth: Length,
}

/// Bases this close are in contact.
const CONTACT: Length = Length::hundredths(10);
/// Rounding can leave bases that were set edge to edge this many inches into each other.
const ROUNDING: f64 = 0.015;

impl Base {
    pub fn at(self, centre: Point) -> Self {
        Self { centre, ..self }
    }

    pub fn facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// The middle of its front edge.
    pub fn front(&self) -> Point {
        self.centre.offset(self.facing, self.depth / 2, Length::ZERO)
    }

    /// Clockwise from the front left.
    pub fn corners(&self) -> [Point; 4] {
        let (ahead, right) = (self.depth / 2, self.width / 2);
        let [left, right] = [-right, right].map(|right| self.centre.offset(self.facing, ahead, right));
        let opposite = |corner: Point| Point { x: self.centre.x * 2 - corner.x, y: self.centre.y * 2 - corner.y };
        [left, right, opposite(left), opposite(right)]
    }

    /// The point of the base that is nearest to `point`, which is `point` itself if it lies on the base.
    pub fn nearest_to(&self, point: Point) -> Point {
        let (ahead, right) = self.centre.locate(self.facing, point);
        let (front, side) = (self.depth / 2, self.width / 2);
        self.centre.offset(self.facing, ahead.clamp(-front, front), right.clamp(-side, side))
    }

    pub fn distance_to_point(&self, point: Point) -> Length {
        self.gap_to(point).distance_to(Point::default())
    }

    /// How far a point is beyond the front or back, as `x`, and beyond a side, as `y`.
    #[inline]
    fn gap_to(&self, point: Point) -> Point {
        let (ahead, right) = self.centre.locate(self.facing, point);
        let beyond = |offset: Length, size: Length| (offset.abs() - size / 2).max(Length::ZERO);
        Point { x: beyond(ahead, self.depth), y: beyond(right, self.width) }
    }

    /// From edge to edge, and 0 if they overlap.
    pub fn distance_to(&self, other: &Self) -> Length {
        if self.overlaps(other) {
            return Length::ZERO;
        }
        let gaps = |from: &Self, to: &Self| from.corners().map(|corner| to.gap_to(corner));
        let least = gaps(self, other).into_iter().chain(gaps(other, self)).min_by_key(|&gap| squared(gap));
        least.unwrap_or_default().distance_to(Point::default())
    }

    /// Quicker than measuring, for bases that are far apart.
    #[inline]
    pub fn is_within(&self, limit: Length, other: &Self) -> bool {
        self.may_be_within(limit, other) && !self.is_well_beyond(limit, other) && self.distance_to(other) <= limit
    }

    /// Whether a gap wider than `limit`, by more than any rounding, runs along one of their edges.
    fn is_well_beyond(&self, limit: Length, other: &Self) -> bool {
        let least = (limit + CONTACT / 2).as_inches();
        self.along_edges(other).any(|(apart, reach)| apart - reach > least)
    }

    /// Square to each of their edges: how far apart the centres are, and how much of that the two bases fill.
    #[inline]
    fn along_edges(&self, other: &Self) -> impl Iterator<Item = (f64, f64)> {
        let between = Vector::between(self.centre, other.centre);
        let (own, others) = (Vector::toward(self.facing), Vector::toward(other.facing));
        let (own_reach, others_reach) = (self.reach(), other.reach());
        let axes = [own, own.right(), others, others.right()].into_iter();
        axes.map(move |axis| (between.dot(axis).abs(), own_reach(axis) + others_reach(axis)))
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.is_within(CONTACT, other)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.may_be_within(Length::ZERO, other) && self.is_inseparable_from(other)
    }

    /// Two rectangles are apart if a line along one of their edges separates them.
    fn is_inseparable_from(&self, other: &Self) -> bool {
        self.along_edges(other).all(|(apart, reach)| apart < reach - ROUNDING)
    }

    /// Whether the straight line between two points passes over the base. One that only grazes it does not.
    #[inline]
    pub fn blocks(&self, from: Point, to: Point) -> bool {
        self.centre.may_be_within((self.width + self.depth) / 2, from, to) && self.is_across(from, to)
    }

    fn is_across(&self, from: Point, to: Point) -> bool {
        let line = Vector::between(from, to);
        let between = Vector::between(from.part_way_to(to, 0.5), self.centre);
        let (front, reach) = (Vector::toward(self.facing), self.reach());
        let length = line.length().max(ROUNDING);
        let across = Vector { x: -line.y / length, y: line.x / length };
        [front, front.right(), across]
            .into_iter()
            .all(|axis| between.dot(axis).abs() < reach(axis) + line.dot(axis).abs() / 2.0 - ROUNDING)
    }

    pub fn distance_to_segment(&self, from: Point, to: Point) -> Length {
        if self.blocks(from, to) {
            return Length::ZERO;
        }
        let corners = self.corners().map(|corner| corner.distance_to(corner.nearest_on_segment(from, to)));
        corners.into_iter().chain([from, to].map(|end| self.distance_to_point(end))).min().unwrap_or_default()
    }

    /// Whether it is in contact with a strip `width` wide along a segment.
    pub fn touches_strip(&self, from: Point, to: Point, width: Length) -> bool {
        let reach = width / 2 + CONTACT;
        self.centre.may_be_within(reach + (self.width + self.depth) / 2, from, to)
            && self.distance_to_segment(from, to) <= reach
    }

    /// Whether `point` lies between lines drawn outward at 45° from the two front corners.
    pub fn has_in_front(&self, point: Point) -> bool {
        let (ahead, right) = self.centre.locate(self.facing, point);
        let beyond_front = ahead - self.depth / 2;
        beyond_front >= -CONTACT && right.abs() <= self.width / 2 + beyond_front.max(Length::ZERO)
    }

    /// A rough test that saves aiming: false only if no part of `other` is in front.
    pub fn may_have_in_front(&self, other: &Self) -> bool {
        let (ahead, right) = self.centre.locate(self.facing, other.centre);
        let reach = (other.width + other.depth) / 2 + CONTACT * 2;
        let beyond_front = ahead + reach - self.depth / 2;
        beyond_front >= Length::ZERO && right.abs() - reach <= self.width / 2 + beyond_front
    }

    /// The points of `target` that a firer here could aim at: those of its nearest point, centre and corners that are
    /// in front.
    pub fn aiming_points(&self, target: &Self) -> impl Iterator<Item = Point> {
        let nearest = target.nearest_to(self.front());
        [nearest, target.centre].into_iter().chain(target.corners()).filter(|point| self.has_in_front(*point))
    }

    /// A piece for a view with this footprint, and with this position if it is on the table.
    pub fn piece(&self, on_table: bool) -> api::Piece {
        api::Piece {
            x: on_table.then_some(self.centre.x),
            y: on_table.then_some(self.centre.y),
            facing: on_table.then_some(self.facing),
            width: self.width,
            depth: self.depth,
            ..api::Piece::default()
        }
    }

    /// A move along `path` that ends on this base.
    pub fn planned(&self, piece: &PieceId, path: Vec<Point>) -> PlannedMove {
        let Self { facing, width, depth, .. } = *self;
        PlannedMove { piece: piece.clone(), path, facing, width, depth, shape: None, onward: Vec::new() }
    }

    /// The same base, moved or turned as a viewer supposes.
    pub fn supposed(self, standpoint: &Standpoint) -> Self {
        self.at(standpoint.centre.unwrap_or(self.centre)).facing(standpoint.facing.unwrap_or(self.facing))
    }

    /// The base of a piece in a view, if it is on the table.
    pub fn of(piece: &api::Piece) -> Option<Self> {
        Some(Self { centre: piece.centre()?, facing: piece.facing?, width: piece.width, depth: piece.depth })
    }

    /// A rough test that saves measuring: false only if they are farther apart than `limit`.
    #[inline]
    pub fn may_be_within(&self, limit: Length, other: &Self) -> bool {
        let span = limit + (self.width + self.depth + other.width + other.depth) / 2;
        (self.centre.x - other.centre.x).abs() <= span && (self.centre.y - other.centre.y).abs() <= span
    }

    /// How far it extends from its centre along any axis.
    #[inline]
    fn reach(&self) -> impl Fn(Vector) -> f64 + use<> {
        let (front, depth, width) = (Vector::toward(self.facing), self.depth.as_inches(), self.width.as_inches());
        move |axis| (front.dot(axis).abs() * depth + front.right().dot(axis).abs() * width) / 2.0
    }
}
