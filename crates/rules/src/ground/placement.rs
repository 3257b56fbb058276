//! Finds room for a base, so that bases never end a move overlapping.

use std::cell::Cell;

use sandtable_api::{Facing, Length, Point};

use super::geometry::squared;
use super::{Base, Geometry, Polyline};

/// Tells whether a base is clear of all the `others`. A search tries neighbouring spots, so whichever was in the way
/// last time is tested first.
pub fn clear_of(others: Vec<Base>, clash: impl Fn(&Base, &Base) -> bool) -> impl Fn(&Base) -> bool {
    let last: Cell<Option<Base>> = Cell::new(None);
    move |base| {
        let in_the_way = last.get().filter(|other| clash(base, other));
        let in_the_way = in_the_way.or_else(|| others.iter().find(|other| clash(base, other)).copied());
        in_the_way.inspect(|other| last.set(Some(*other))).is_none()
    }
}

/// The nearest spot at which a base `fits`, searching outward in rings. The base itself, if it fits or nothing does.
pub fn nearest_fit(base: Base, fits: impl Fn(&Base) -> bool) -> Base {
    const RINGS: i32 = 120;
    let spacing = (base.width.min(base.depth) / 3).max(Length::hundredths(10));
    let ring = |ring: i32| {
        // Rings spread out, so that the search ends even on a crowded table.
        let radius = spacing * ring + spacing * (ring * ring) / 40;
        let spots = (8 * ring).min(48);
        // Behind the piece comes first: it is the way that it came.
        let bearings = (0..spots)
            .map(move |spot| base.facing.reversed().turned((spot + 1) / 2 * (1 - spot % 2 * 2) * 360 / spots));
        bearings.map(move |bearing| base.at(base.centre.offset(bearing, radius, Length::ZERO)))
    };
    [base].into_iter().chain((1..=RINGS).flat_map(ring)).find(fits).unwrap_or(base)
}

/// The farthest spot along `path` at which a base `fits`, no more than `most` short of the end.
pub fn last_fit(base: Base, path: &[Point], most: Length, fits: impl Fn(&Base) -> bool) -> Option<Base> {
    let step = Length::hundredths(8);
    let length = Polyline(path).length();
    let steps = (most.min(length) + step).as_hundredths() / step.as_hundredths();
    (0..=steps).map(|back| base.at(Polyline(path).point_at(length - (step * back).min(most)))).find(fits)
}

/// The last moment from `holding` toward `failing` at which `holds` is still true, given that it changes only once.
pub fn last_moment(mut holding: f64, mut failing: f64, holds: impl Fn(f64) -> bool) -> f64 {
    const HALVINGS: u32 = 10;
    for _ in 0..HALVINGS {
        let middle = (holding + failing) / 2.0;
        if holds(middle) { holding = middle } else { failing = middle }
    }
    holding
}

/// The spot nearest to `base` at which it `fits` and has its front against `target`, on the side that it comes from if
/// there is room.
pub fn alongside(base: Base, target: &Base, fits: impl Fn(&Base) -> bool) -> Option<Base> {
    let (gap, step, least_shared) = (Length::hundredths(4), Length::hundredths(25), Length::hundredths(25));
    let berths = [0, 90, 180, 270].into_iter().flat_map(|turn| {
        let outward: Facing = target.facing.turned(turn);
        let (out, across) = if turn % 180 == 0 { (target.depth, target.width) } else { (target.width, target.depth) };
        let slides = ((across + base.width) / 2 - least_shared).as_hundredths() / step.as_hundredths();
        let beyond_side = target.centre.locate(outward, base.centre).0 - out / 2;
        (-slides..=slides).map(move |slide| {
            let centre = target.centre.offset(outward, (out + base.depth) / 2 + gap, step * slide);
            (base.at(centre).facing(outward.reversed()), beyond_side)
        })
    });
    // A rounded distance would tie a berth dead ahead with those beside it.
    let rank = |(berth, beyond_side): &(Base, Length)| {
        (-*beyond_side, squared(Point { x: berth.centre.x - base.centre.x, y: berth.centre.y - base.centre.y }))
    };
    let mut berths: Vec<(Base, Length)> = berths.collect();
    berths.sort_by_cached_key(rank);
    berths.into_iter().map(|(berth, _)| berth).find(fits)
}
