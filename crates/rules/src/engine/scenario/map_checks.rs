//! The checks on a scenario's map, and on where its pieces start.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sandtable_api::{Feature, Length, Map, Point};

use super::Mistakes;
use crate::ground::placement::nearest_fit;
use crate::ground::{Base, Geometry, Ground, Polyline};
use crate::prose::quoted;

const TABLE_SIDES: RangeInclusive<Length> = Length::inches(12)..=Length::inches(2_000);
const MAX_FEATURES: usize = 1_000;
// The time that a step takes grows with each of these. A later release may raise them, but never lower them.
const MAX_POINTS: usize = 4_000;
const MAX_POINTS_A_FEATURE: usize = 400;
/// In lengths of the table's longer side. The built-in maps have up to 14.
const MAX_OUTLINE: f64 = 120.0;
const NARROWEST_STRIP: Length = Length::hundredths(10);

/// A piece where a scenario puts it.
pub struct Starter<'a> {
    /// Of its `at`.
    pub path: String,
    pub id: &'a str,
    pub base: Base,
}

impl Ground {
    /// A map that is within the limits is mended where it is wrong, so that the forces can be checked against it.
    pub fn survey(mut map: Map, mistakes: &mut Mistakes) -> Option<Self> {
        let points = map.terrain.iter().map(|feature| feature.points.len()).sum::<usize>() + map.places.len();
        let limits = [
            mistakes.within("/map/width", "the table's `width`", map.width, TABLE_SIDES),
            mistakes.within("/map/height", "the table's `height`", map.height, TABLE_SIDES),
            mistakes.within("/map/terrain", "the number of features", map.terrain.len(), 0..=MAX_FEATURES),
            mistakes.within("/map", "the number of points and places", points, 0..=MAX_POINTS),
        ];
        if limits.contains(&false) {
            return None;
        }
        let far_corner = Point { x: map.width, y: map.height };
        for (index, feature) in map.terrain.iter_mut().enumerate() {
            mend(feature, &format!("/map/terrain/{index}"), far_corner, mistakes);
        }
        if !is_simple_enough(&map, mistakes) {
            return None;
        }
        let mut ids = BTreeSet::new();
        for (index, place) in map.places.iter_mut().enumerate() {
            let (path, id) = (format!("/map/places/{index}"), quoted(place.id.as_str()));
            let point = on_table(place.point(), far_corner, &path, &format!("the place {id} at"), mistakes);
            (place.x, place.y) = (point.x, point.y);
            if !ids.insert(place.id.clone()) {
                mistakes.add(format!("{path}/id"), format!("two places have the id {id}; give each its own"));
            }
        }
        Some(Self::new(map))
    }

    /// Holds `starters` to the table and off one another, and says where there is room for one that is not.
    /// `objection` gives any other reason that the starter at an index cannot have a base.
    pub fn check_starts(
        &self,
        starters: &[Starter],
        objection: impl Fn(usize, &Base) -> Option<String>,
        mistakes: &mut Mistakes,
    ) {
        for (index, Starter { path, id, base }) in starters.iter().enumerate() {
            let fault = if !self.holds(base) {
                format!("is not wholly on the table, with a base of {} by {}", base.width, base.depth)
            } else if let Some(other) = starters[..index].iter().find(|other| other.base.overlaps(base)) {
                format!("overlaps {}", quoted(other.id))
            } else if let Some(objection) = objection(index, base) {
                objection
            } else {
                continue;
            };
            let others = || starters[..index].iter().chain(&starters[index + 1..]);
            let fits = |base: &Base| {
                self.holds(base) && others().all(|other| !other.base.touches(base)) && objection(index, base).is_none()
            };
            let room = (!mistakes.is_full()).then(|| nearest_fit(self.keep_on(*base), fits)).filter(fits);
            let fix = room.map_or("move it".into(), |room| format!("there is room at {}", written(room.centre)));
            mistakes.add(path, format!("{} {fault}; {fix}", quoted(id)));
        }
    }

    /// A mistake if `point` is off the table. `what` leads up to the point.
    pub fn check_point(&self, point: Point, path: &str, what: &str, mistakes: &mut Mistakes) {
        on_table(point, Point { x: self.map().width, y: self.map().height }, path, what, mistakes);
    }
}

/// A point as a scenario file has it.
pub fn written(point: Point) -> String {
    format!("[{}, {}]", point.x.as_inches(), point.y.as_inches())
}

fn is_simple_enough(map: &Map, mistakes: &mut Mistakes) -> bool {
    let mut is_simple = true;
    for (index, feature) in map.terrain.iter().enumerate() {
        let (path, what) = (format!("/map/terrain/{index}/points"), "the number of points in one feature");
        is_simple &= mistakes.within(path, what, feature.points.len(), 0..=MAX_POINTS_A_FEATURE);
    }
    let inches: f64 = map.terrain.iter().map(outline_inches).sum();
    let most = MAX_OUTLINE * map.width.max(map.height).as_inches();
    if inches > most {
        let detail = format!(
            "the features' outlines come to {inches:.0}\", and this table may have {most:.0}\"; \
             use fewer features, or simpler ones"
        );
        mistakes.add("/map/terrain", detail);
    }
    is_simple && inches <= most
}

/// A strip counts its length once, and its width for each point, since it is rounded there.
fn outline_inches(Feature { points, width, .. }: &Feature) -> f64 {
    let along: f64 = Polyline(points).segments().map(|(from, to)| from.distance_to(to).as_inches()).sum();
    match width {
        Some(width) => along + width.as_inches() * points.len() as f64,
        None => along + points[points.len() - 1].distance_to(points[0]).as_inches(),
    }
}

fn mend(feature: &mut Feature, path: &str, far_corner: Point, mistakes: &mut Mistakes) {
    if let Some(width) = &mut feature.width
        && *width < NARROWEST_STRIP
    {
        mistakes.add(
            format!("{path}/width"),
            format!("a strip needs a `width` of at least {NARROWEST_STRIP}; for an area, leave it out"),
        );
        *width = Length::inches(1);
    }
    for (index, point) in feature.points.iter_mut().enumerate() {
        *point = on_table(*point, far_corner, &format!("{path}/points/{index}"), "the point", mistakes);
    }
    let (fewest, need) = match feature.width {
        Some(_) => (2, "with a `width` this is a strip, and needs at least 2 points"),
        None => (3, "with no `width` this is an area, and needs at least 3 points; for a strip, give it a `width`"),
    };
    if feature.points.len() < fewest {
        mistakes.add(format!("{path}/points"), need);
        feature.points.resize(fewest, feature.points.last().copied().unwrap_or_default());
    }
}

/// The nearest point that is on the table.
fn on_table(point: Point, far_corner: Point, path: &str, what: &str, mistakes: &mut Mistakes) -> Point {
    let nearest = Point { x: point.x.clamp(Length::ZERO, far_corner.x), y: point.y.clamp(Length::ZERO, far_corner.y) };
    if nearest != point {
        mistakes.add(
            path,
            format!("{what} {} is off the table; the nearest on it is {}", written(point), written(nearest)),
        );
    }
    nearest
}
