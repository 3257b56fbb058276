//! Shapes for players to look at: rings, fields of fire and lines of sight. No rule is decided by them.

use sandtable_api::{Area, Facing, Length, PieceId, Point, SightLine};

use super::{Base, Geometry};

const RING_STEP_DEGREES: usize = 6;
const RAY_STEP_DEGREES: usize = 1;
const RAYS_ALONG_THE_FRONT: i32 = 8;
const FINEST: Length = Length::hundredths(10);

pub fn ring(text: impl Into<String>, centre: Point, radius: Length) -> Area {
    let on_rim = |degrees| centre.offset(Facing::degrees(degrees), radius, Length::ZERO);
    Area { text: text.into(), at: on_rim(0), outline: (0..360).step_by(RING_STEP_DEGREES).map(on_rim).collect() }
}

/// The ground within 45° of a base's front, as far as it can be seen.
pub struct FieldOfFire {
    base: Base,
    /// From left to right: where each starts, which way it runs, and how far it is clear.
    rays: Vec<(Point, Facing, Length)>,
}

impl FieldOfFire {
    /// `can_see` is taken to fail for everything behind the first point at which it fails.
    pub fn new(base: Base, longest: Length, can_see: impl Fn(Point) -> bool) -> Self {
        let [left, right, ..] = base.corners();
        let fan = |corner, first| (first..=first + 45).step_by(RAY_STEP_DEGREES).map(move |turn| (corner, turn));
        let share = |count| f64::from(count) / f64::from(RAYS_ALONG_THE_FRONT);
        let front = (1..RAYS_ALONG_THE_FRONT).map(|count| (left.part_way_to(right, share(count)), 0));
        let cast = |(start, turn): (Point, i32)| {
            let way = base.facing.turned(turn);
            (start, way, farthest(longest, |length| can_see(start.offset(way, length, Length::ZERO))))
        };
        Self { base, rays: fan(left, -45).chain(front).chain(fan(right, 0)).map(cast).collect() }
    }

    pub fn band(&self, name: &str, range: Length) -> Area {
        let end = |&(start, way, clear): &(Point, Facing, Length)| start.offset(way, clear.min(range), Length::ZERO);
        let [left, right, ..] = self.base.corners();
        let off_centre = |way: Facing| self.base.facing.turn_to(way).abs();
        let longest = self.rays.iter().max_by_key(|(_, way, clear)| (range.min(*clear), off_centre(*way)));
        Area {
            text: format!("{name}, {range}"),
            at: longest.map_or(left, end),
            outline: [left].into_iter().chain(self.rays.iter().map(end)).chain([right]).collect(),
        }
    }
}

fn farthest(longest: Length, is_clear: impl Fn(Length) -> bool) -> Length {
    let (mut clear, mut blocked) = (if is_clear(longest) { longest } else { Length::ZERO }, longest);
    while blocked - clear > FINEST {
        let middle = (clear + blocked) / 2;
        if is_clear(middle) { clear = middle } else { blocked = middle }
    }
    clear
}

/// `verdict` is what a clear shot is worth, or else what is in its way.
pub fn sight_line(firer: &Base, target: &PieceId, mark: &Base, verdict: Result<String, String>) -> SightLine {
    let (clear, Ok(text) | Err(text)) = (verdict.is_ok(), verdict);
    let to = mark.nearest_to(firer.centre);
    SightLine { target: target.clone(), from: firer.nearest_to(to), to, range: firer.distance_to(mark), clear, text }
}
