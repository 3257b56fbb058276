//! Points, bearings and lines. Only arithmetic, square roots and `libm` are used, which agree on every platform.

use std::sync::LazyLock;

use sandtable_api::{Facing, Length, Point};

/// A position or a displacement in inches, for working between points.
#[derive(Clone, Copy)]
pub(super) struct Vector {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Vector {
    #[inline]
    pub(super) fn between(from: Point, to: Point) -> Self {
        Self { x: (to.x - from.x).as_inches(), y: (to.y - from.y).as_inches() }
    }

    /// One inch long.
    #[inline]
    pub(super) fn toward(facing: Facing) -> Self {
        static COMPASS: LazyLock<[Vector; 360]> = LazyLock::new(|| {
            std::array::from_fn(|degrees| {
                let (sin, cos) = libm::sincos(degrees as f64 * std::f64::consts::PI / 180.0);
                Vector { x: sin, y: -cos }
            })
        });
        COMPASS[facing.as_degrees() as usize]
    }

    /// One inch long, and east if the points are the same.
    pub(super) fn unit(from: Point, to: Point) -> Self {
        let way = Self::between(from, to);
        let length = way.length();
        if from == to { Self { x: 1.0, y: 0.0 } } else { Self { x: way.x / length, y: way.y / length } }
    }

    /// A quarter turn clockwise.
    #[inline]
    pub(super) fn right(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

/// The measuring that rules do with a [`Point`].
pub trait Geometry {
    fn distance_to(self, other: Point) -> Length;
    /// To the nearest degree. North, if the points are the same.
    fn bearing_to(self, other: Point) -> Facing;
    /// The point that lies `ahead` in the direction of `facing`, and `right` of that line.
    fn offset(self, facing: Facing, ahead: Length, right: Length) -> Point;
    /// How far ahead and to the right `other` lies, for someone here who looks toward `facing`.
    fn locate(self, facing: Facing, other: Point) -> (Length, Length);
    /// The point a `share` of the way to `other`.
    fn part_way_to(self, other: Point, share: f64) -> Point;
    /// The point `distance` along the line through `other`, which may be past it.
    fn toward(self, other: Point, distance: Length) -> Point;
    fn nearest_on_segment(self, from: Point, to: Point) -> Point;
    /// A rough test that saves measuring: false only if a segment is farther off than `limit`.
    fn may_be_within(self, limit: Length, from: Point, to: Point) -> bool;
}

impl Geometry for Point {
    #[inline]
    fn distance_to(self, other: Point) -> Length {
        Length::rounded(Vector::between(self, other).length())
    }

    fn bearing_to(self, other: Point) -> Facing {
        let Vector { x, y } = Vector::between(self, other);
        if self == other { Facing::NORTH } else { Facing::from(libm::atan2(x, -y) * 180.0 / std::f64::consts::PI) }
    }

    #[inline]
    fn offset(self, facing: Facing, ahead: Length, right: Length) -> Point {
        let (front, ahead, right) = (Vector::toward(facing), ahead.as_inches(), right.as_inches());
        let side = front.right();
        Point {
            x: self.x + Length::rounded(front.x * ahead + side.x * right),
            y: self.y + Length::rounded(front.y * ahead + side.y * right),
        }
    }

    #[inline]
    fn locate(self, facing: Facing, other: Point) -> (Length, Length) {
        let (front, way) = (Vector::toward(facing), Vector::between(self, other));
        (Length::rounded(way.dot(front)), Length::rounded(way.dot(front.right())))
    }

    #[inline]
    fn part_way_to(self, other: Point, share: f64) -> Point {
        let way = Vector::between(self, other);
        Point { x: self.x + Length::rounded(way.x * share), y: self.y + Length::rounded(way.y * share) }
    }

    fn toward(self, other: Point, distance: Length) -> Point {
        if self == other {
            self
        } else {
            self.part_way_to(other, distance.as_inches() / Vector::between(self, other).length())
        }
    }

    fn nearest_on_segment(self, from: Point, to: Point) -> Point {
        if from == to {
            return from;
        }
        let segment = Vector::between(from, to);
        from.part_way_to(to, (Vector::between(from, self).dot(segment) / segment.dot(segment)).clamp(0.0, 1.0))
    }

    #[inline]
    fn may_be_within(self, limit: Length, from: Point, to: Point) -> bool {
        let spans =
            |at: Length, one: Length, other: Length| one.min(other) - limit <= at && at <= one.max(other) + limit;
        spans(self.x, from.x, to.x) && spans(self.y, from.y, to.y)
    }
}

/// The square of a point's distance from the origin, which ranks distances without rounding them.
#[inline]
pub(super) fn squared(Point { x, y }: Point) -> i64 {
    i64::from(x.as_hundredths()).pow(2) + i64::from(y.as_hundredths()).pow(2)
}

/// The middle of some points, or the origin if there are none.
pub fn mean(points: impl IntoIterator<Item = Point>) -> Point {
    let add =
        |(count, x, y): (f64, f64, f64), point: Point| (count + 1.0, x + point.x.as_inches(), y + point.y.as_inches());
    let (count, x, y) = points.into_iter().fold((0.0, 0.0, 0.0), add);
    Point::at(x / count.max(1.0), y / count.max(1.0))
}

/// "north", "north-east" and so on.
pub fn compass_word(facing: Facing) -> &'static str {
    const WORDS: [&str; 8] = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    WORDS[((facing.as_degrees() * 2 + 45) / 90 % 8) as usize]
}

/// A line through one or more points, measured from the first.
#[derive(Clone, Copy)]
pub struct Polyline<'a>(pub &'a [Point]);

impl Polyline<'_> {
    pub fn segments(self) -> impl Iterator<Item = (Point, Point)> {
        self.0.windows(2).map(|ends| (ends[0], ends[1]))
    }

    pub fn length(self) -> Length {
        self.segments().map(|(from, to)| from.distance_to(to)).sum()
    }

    /// The point `distance` along it, stopping at its ends.
    pub fn point_at(self, distance: Length) -> Point {
        let mut left = distance.max(Length::ZERO);
        for (from, to) in self.segments() {
            let length = from.distance_to(to);
            if left < length {
                return from.toward(to, left);
            }
            left -= length;
        }
        self.0.last().copied().unwrap_or_default()
    }

    /// Its nearest point to `point`, and how far along it that is.
    pub fn nearest_to(self, point: Point) -> (Point, Length) {
        let mut best = (self.point_at(Length::ZERO), Length::ZERO);
        let mut passed = Length::ZERO;
        for (from, to) in self.segments() {
            let nearest = point.nearest_on_segment(from, to);
            if point.distance_to(nearest) < point.distance_to(best.0) {
                best = (nearest, passed + from.distance_to(nearest));
            }
            passed += from.distance_to(to);
        }
        best
    }

    /// Its points from one distance along it to another, in that order.
    pub fn section(self, from: Length, to: Length) -> Vec<Point> {
        let mut passed = Length::ZERO;
        let is_between = |(start, end): &(Point, Point)| {
            passed += start.distance_to(*end);
            from.min(to) < passed && passed < from.max(to)
        };
        let mut corners: Vec<Point> = self.segments().filter(is_between).map(|(_, end)| end).collect();
        if to < from {
            corners.reverse();
        }
        [self.point_at(from)].into_iter().chain(corners).chain([self.point_at(to)]).collect()
    }
}
