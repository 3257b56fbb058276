//! Where a line comes close to the outline of a feature. Anywhere else, the terrain cannot change.

use sandtable_api::{Feature, Length, Point};

use super::geometry::Vector;
use super::{Geometry, Polyline};

/// More than rounding can ever shift a point or an outline.
const DOUBT: Length = Length::hundredths(3);

/// Rectangles that together hide the outline of one feature.
pub(super) struct Border {
    bounds: Bounds,
    patches: Vec<Patch>,
}

#[derive(Clone, Copy)]
struct Bounds {
    north_west: Point,
    south_east: Point,
}

struct Patch {
    bounds: Bounds,
    centre: Point,
    /// One inch long.
    along: Vector,
    half_length: f64,
    half_width: f64,
}

impl Border {
    pub(super) fn of(Feature { points, width, .. }: &Feature) -> Self {
        let segments = Polyline(points).segments();
        let patches = match *width {
            None => {
                let closing = (points[points.len() - 1], points[0]);
                segments.chain([closing]).map(|(from, to)| Patch::over(from, to, DOUBT)).collect()
            }
            Some(width) => {
                let sides = segments.flat_map(|(from, to)| [width / 2, -width / 2].map(|aside| side(from, to, aside)));
                let bends = points.iter().map(|&bend| Patch::over(bend, bend, width / 2 + DOUBT));
                sides.chain(bends).collect()
            }
        };
        Self { bounds: Bounds::around(points, width.unwrap_or_default() / 2 + DOUBT), patches }
    }
}

/// The long side of a strip. Its ends are rounded to points, which adds to the doubt.
fn side(from: Point, to: Point, aside: Length) -> Patch {
    let right = Vector::unit(from, to).right();
    let shift = Point::at(right.x * aside.as_inches(), right.y * aside.as_inches());
    let [from, to] = [from, to].map(|end| Point { x: end.x + shift.x, y: end.y + shift.y });
    Patch::over(from, to, DOUBT + Length::hundredths(1))
}

impl Bounds {
    fn around(points: &[Point], margin: Length) -> Self {
        let corner = |pick: fn(Length, Length) -> Length, margin: Length| {
            let extreme = |along: fn(&Point) -> Length| points.iter().map(along).reduce(pick).unwrap_or_default();
            Point { x: extreme(|point| point.x) + margin, y: extreme(|point| point.y) + margin }
        };
        Self { north_west: corner(Length::min, -margin), south_east: corner(Length::max, margin) }
    }

    fn meet(self, other: Self) -> bool {
        let reaches = |one: Self, other: Self| {
            (one.north_west.x <= other.south_east.x) & (one.north_west.y <= other.south_east.y)
        };
        reaches(self, other) & reaches(other, self)
    }
}

impl Patch {
    /// Covers all that is within `margin` of a segment.
    fn over(from: Point, to: Point, margin: Length) -> Self {
        Self {
            bounds: Bounds::around(&[from, to], margin),
            centre: from.part_way_to(to, 0.5),
            along: Vector::unit(from, to),
            half_length: (from.distance_to(to) / 2 + margin).as_inches() + 0.02,
            half_width: margin.as_inches() + 0.01,
        }
    }

    /// How many inches a ray has gone when it enters the patch, and when it leaves. It misses if the first is greater.
    fn span(&self, start: Point, way: Vector) -> (f64, f64) {
        let ahead = Vector::between(start, self.centre);
        let between_sides = |axis: Vector, half: f64| {
            let (offset, slowness) = (ahead.dot(axis), 1.0 / way.dot(axis));
            let (one, other) = ((offset - half) * slowness, (offset + half) * slowness);
            (one.min(other), one.max(other))
        };
        let (ends, sides) =
            (between_sides(self.along, self.half_length), between_sides(self.along.right(), self.half_width));
        (ends.0.max(sides.0), ends.1.min(sides.1))
    }
}

/// The parts of one line on which the terrain may change, as distances from its start, latest first.
pub(super) struct Doubts(Vec<(Length, Length)>);

impl Doubts {
    pub(super) fn on(from: Point, to: Point, borders: &[Border]) -> Self {
        let (bounds, way) = (Bounds::around(&[from, to], Length::hundredths(1)), Vector::unit(from, to));
        let mut spans = Vec::new();
        for border in borders.iter().filter(|border| border.bounds.meet(bounds)) {
            for patch in border.patches.iter().filter(|patch| patch.bounds.meet(bounds)) {
                let (enters, leaves) = patch.span(from, way);
                if enters <= leaves {
                    spans.push((Length::rounded(enters), Length::rounded(leaves)));
                }
            }
        }
        spans.sort_unstable_by_key(|&(start, _)| std::cmp::Reverse(start));
        Self(spans)
    }

    pub(super) fn throughout(length: Length) -> Self {
        Self(vec![(Length::ZERO, length)])
    }

    pub(super) fn forget_before(&mut self, distance: Length) {
        while self.0.pop_if(|(_, end)| *end < distance).is_some() {}
    }

    /// How far on from `distance` the terrain is sure to stay as it is there. `None` is to the end of the line.
    pub(super) fn same_until(&self, distance: Length) -> Option<Length> {
        let (start, _) = self.0.iter().rev().find(|(_, end)| *end >= distance)?;
        Some(distance.max(*start))
    }
}
