//! One turn's travel along a path, charged in proportion to the ground crossed.

use sandtable_api::{Facing, Length, Point};

use super::{Geometry, Ground, Terrains};

/// How far a piece goes in a whole turn over some ground, or `None` if it cannot enter it.
pub trait Pace: Fn(Terrains) -> Option<Length> {}

impl<F: Fn(Terrains) -> Option<Length>> Pace for F {}

/// A path may clip this much of ground that it cannot enter, as a found route does at a corner.
const CLIP: Length = Length::hundredths(60);
/// Enough to be clear of a boundary, whatever the rounding.
const HAIR: Length = Length::hundredths(5);

/// Where a piece is at each moment of a turn. Moments run from 0 to 1.
pub struct Trip {
    legs: Vec<Leg>,
    start: Point,
    /// The waypoints still ahead when the turn ends. Empty if the piece arrives, or can go no farther.
    pub onward: Vec<Point>,
    /// It stopped at ground that it cannot enter.
    pub barred: bool,
}

struct Leg {
    from: Point,
    to: Point,
    begins: f64,
    ends: f64,
    over: Terrains,
    heading: Facing,
    /// The index of the waypoint that it leads toward.
    waypoint: usize,
}

impl Trip {
    /// Sets out from `start` at the moment `begins`, and goes through `waypoints` for the rest of the turn.
    pub fn plan(ground: &Ground, start: Point, waypoints: &[Point], pace: &impl Pace, begins: f64) -> Self {
        let mut trip = Self { legs: Vec::new(), start, onward: Vec::new(), barred: false };
        let (mut here, mut now) = (start, begins);
        let mut last_rate = None;
        for (waypoint, &goal) in waypoints.iter().enumerate() {
            let heading = here.bearing_to(goal);
            let stretches = ground.stretches(here, goal);
            for (index, &(end, over)) in stretches.iter().enumerate() {
                let length = here.distance_to(end);
                let clipped = || {
                    let next_rate = stretches.get(index + 1).and_then(|(_, beyond)| pace(*beyond))?;
                    may_clip(ground, here, end, heading, pace).then(|| last_rate.unwrap_or(next_rate))
                };
                let Some(rate) = pace(over).or_else(clipped).filter(|rate| *rate > Length::ZERO) else {
                    trip.halt(ground, pace);
                    return trip;
                };
                last_rate = pace(over);
                let reach = Length::rounded((1.0 - now) * rate.as_inches());
                let (to, ends) = match length <= reach {
                    true => (end, (now + length.as_inches() / rate.as_inches()).min(1.0)),
                    false => (here.toward(end, reach), 1.0),
                };
                if to != here {
                    trip.legs.push(Leg { from: here, to, begins: now, ends, over, heading, waypoint });
                }
                if length > reach {
                    trip.onward = waypoints[waypoint..].to_vec();
                    return trip;
                }
                (here, now) = (to, ends);
            }
        }
        trip
    }

    /// Stops just short of a boundary, which belongs to the ground that the piece cannot enter.
    fn halt(&mut self, ground: &Ground, pace: &impl Pace) {
        self.barred = true;
        if let Some(leg) = self.legs.last_mut() {
            let mut spots = (0..=HAIR.as_hundredths()).map(|back| leg.to.toward(leg.from, Length::hundredths(back)));
            leg.to = spots.find(|spot| pace(ground.at(*spot)).is_some()).unwrap_or(leg.to);
        }
    }

    /// Where the piece is at a moment, and which way it is heading if it has set out.
    pub fn at(&self, moment: f64) -> (Point, Option<Facing>) {
        match self.leg_at(moment) {
            None => (self.start, None),
            Some(leg) if moment >= leg.ends => (leg.to, Some(leg.heading)),
            Some(leg) => {
                (leg.from.part_way_to(leg.to, (moment - leg.begins) / (leg.ends - leg.begins)), Some(leg.heading))
            }
        }
    }

    /// The moment at which it stops.
    pub fn ends(&self) -> f64 {
        self.legs.last().map_or(0.0, |leg| leg.ends)
    }

    /// How many waypoints lie behind it at a moment, short of the one that it is making for.
    pub fn waypoints_passed(&self, moment: f64) -> usize {
        self.leg_at(moment).map_or(0, |leg| leg.waypoint)
    }

    /// Its start, the corners turned, and where it is at a moment.
    pub fn path_until(&self, moment: f64) -> Vec<Point> {
        let turns = self.legs.windows(2).filter(|pair| pair[0].waypoint != pair[1].waypoint && pair[1].begins < moment);
        let mut path: Vec<Point> =
            [self.start].into_iter().chain(turns.map(|pair| pair[0].to)).chain([self.at(moment).0]).collect();
        path.dedup();
        path
    }

    /// The distance that it covers over ground that `counts`.
    pub fn distance_over(&self, counts: impl Fn(Terrains) -> bool) -> Length {
        self.legs.iter().filter(|leg| counts(leg.over)).map(|leg| leg.from.distance_to(leg.to)).sum()
    }

    /// The moment at which it has covered `distance`.
    pub fn moment_after(&self, distance: Length) -> f64 {
        let mut left = distance;
        for leg in &self.legs {
            let length = leg.from.distance_to(leg.to);
            if left < length {
                return leg.begins + (leg.ends - leg.begins) * left.as_inches() / length.as_inches();
            }
            left -= length;
        }
        self.ends()
    }

    fn leg_at(&self, moment: f64) -> Option<&Leg> {
        self.legs.iter().rev().find(|leg| leg.begins < moment)
    }
}

/// Whether a stretch of forbidden ground is only a corner that a slight swerve would miss, or a step out of it. A
/// barrier is neither, however narrow.
fn may_clip(ground: &Ground, from: Point, to: Point, heading: Facing, pace: &impl Pace) -> bool {
    let is_open = |from, to| ground.stretches(from, to).into_iter().all(|(_, over)| pace(over).is_some());
    let along = |point: Point, distance| point.offset(heading, distance, Length::ZERO);
    let has_way_round = |aside| {
        let swerve = from.part_way_to(to, 0.5).offset(heading, Length::ZERO, aside);
        is_open(along(from, -CLIP), swerve) && is_open(swerve, along(to, CLIP))
    };
    let starts_inside = pace(ground.at(along(from, -HAIR))).is_none();
    from.distance_to(to) <= CLIP && (starts_inside || [CLIP, -CLIP, CLIP / 4, -CLIP / 4].into_iter().any(has_way_round))
}
