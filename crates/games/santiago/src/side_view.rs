//! `santiago.fire`: a ship seen from the side. `x` runs forward from the stern, and `y` up from the sea.

use sandtable_api::santiago::Part;

use crate::*;

/// In hundredths of an inch. No two overlap.
pub(crate) const PARTS: [Part; 8] = [
    part(Zone::Hull, [0, 900], [15, 90]),
    part(Zone::Waterline, [0, 900], [0, 15]),
    part(Zone::Funnel, [420, 480], [140, 240]),
    part(Zone::Funnel, [300, 360], [140, 240]),
    part(Zone::Bridge, [570, 650], [140, 190]),
    part(Zone::Turret, [700, 800], [90, 130]),
    part(Zone::Turret, [100, 200], [90, 130]),
    part(Zone::Upperworks, [250, 650], [90, 140]),
];

/// The far corner of the box in which a shot may be aimed. The near one is the origin.
pub(crate) const TOP_OF_BOW: Point = Point { x: ships::LENGTH, y: Length::hundredths(240) };

const fn part(zone: Zone, along: [i32; 2], up: [i32; 2]) -> Part {
    let min = Point { x: Length::hundredths(along[0]), y: Length::hundredths(up[0]) };
    let max = Point { x: Length::hundredths(along[1]), y: Length::hundredths(up[1]) };
    Part { zone, min, max }
}

/// A part has its lower and after edges, but not its upper and forward ones.
pub(crate) fn zone_at(point: Point) -> Zone {
    let covers =
        |part: &&Part| (part.min.x..part.max.x).contains(&point.x) && (part.min.y..part.max.y).contains(&point.y);
    PARTS.iter().find(covers).map_or(Zone::Miss, |part| part.zone)
}

/// The middle of a zone, or of the forward one where there are two.
pub(crate) fn middle_of(zone: Zone) -> Option<Point> {
    let Part { min, max, .. } = PARTS.into_iter().find(|part| part.zone == zone)?;
    Some(Point { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 })
}

pub(crate) fn is_on_view(point: Point) -> bool {
    (Length::ZERO..=TOP_OF_BOW.x).contains(&point.x) && (Length::ZERO..=TOP_OF_BOW.y).contains(&point.y)
}
