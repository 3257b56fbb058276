//! Takes one unit along its trip, a little at a time, halting it short of the enemy.

use super::keeper::Keeper;
use crate::pace::is_road;
use crate::*;

pub(crate) struct Stride {
    trip: Trip,
    /// Kept throughout by a unit that goes backward. Any other faces the way that it is going.
    facing: Option<Facing>,
    exit: Option<Edge>,
    until: f64,
    reached: f64,
    progress: Progress,
}

#[derive(PartialEq)]
enum Progress {
    Going,
    Halted,
    Left,
}

impl Stride {
    pub(crate) fn new(trip: Trip) -> Self {
        Self { trip, facing: None, exit: None, until: 1.0, reached: 0.0, progress: Progress::Going }
    }

    pub(crate) fn facing(self, facing: Facing) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// It leaves the table when its base reaches this edge. At any other it stops.
    pub(super) fn leaving_by(self, exit: Option<Edge>) -> Self {
        Self { exit, ..self }
    }

    /// Ends the trip half-way along. A unit that is already past that point is put back there.
    pub(super) fn end_half_way(&mut self, base: Base) -> Base {
        self.until = self.trip.moment_after(self.trip.distance_over(|_| true) / 2);
        if self.reached <= self.until {
            return base;
        }
        (self.reached, self.progress) = (self.until, Progress::Halted);
        let (centre, heading) = self.trip.at(self.until);
        base.at(centre).facing(heading.unwrap_or(base.facing))
    }

    pub(super) fn has_left_road(&self, ground: &Ground) -> bool {
        let path = self.path();
        let mut start = path[0];
        let stretches = path.windows(2).flat_map(|leg| ground.stretches(leg[0], leg[1]));
        let lengths = stretches.map(|(end, kinds)| (std::mem::replace(&mut start, end).distance_to(end), kinds));
        lengths.filter(|(_, kinds)| !is_road(*kinds)).map(|(length, _)| length).sum::<Length>() > VERGE
    }

    /// The whole trip at once, while everything else stands still.
    pub(crate) fn finish(&mut self, ground: &Ground, field: &Field, unit: &Unit) -> Base {
        let mut unit = unit.clone();
        for impulse in 1..=IMPULSES {
            unit.stand_on(self.advance(ground, field, &unit, f64::from(impulse) / f64::from(IMPULSES)));
        }
        unit.base()
    }

    /// Where the unit gets to by `moment`.
    pub(super) fn advance(&mut self, ground: &Ground, field: &Field, unit: &Unit, moment: f64) -> Base {
        let (from, moment) = (unit.base(), moment.min(self.until));
        if self.has_stopped() {
            return from;
        }
        let (centre, Some(heading)) = self.trip.at(moment) else { return from };
        let keeper = Keeper::new(field, unit);
        let is_clear = |base: &Base| keeper.allows(base);
        let at = |moment, facing| ground.keep_on(from.at(self.trip.at(moment).0).facing(facing));
        let (wheeled, midway) = (self.facing.unwrap_or(heading), (self.reached + moment) / 2.0);
        // A line that has no room to wheel can still step aside.
        let free = [wheeled, from.facing]
            .into_iter()
            .find(|&facing| is_clear(&at(midway, facing)) && is_clear(&at(moment, facing)));
        if let Some(facing) = free {
            let corners = from.at(centre).facing(facing).corners();
            if corners.into_iter().flat_map(|corner| ground.edges_at(corner)).any(|edge| Some(edge) == self.exit) {
                self.progress = Progress::Left;
            }
            let base = at(moment, facing);
            self.reached = moment;
            return base;
        }
        let facing = if is_clear(&at(self.reached, wheeled)) { wheeled } else { from.facing };
        let last = placement::last_moment(self.reached, moment, |moment| is_clear(&at(moment, facing)));
        let base = Some(at(last, facing)).filter(is_clear).unwrap_or(from);
        (self.reached, self.progress) = (last, Progress::Halted);
        base
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.progress != Progress::Going || self.reached >= self.trip.ends().min(self.until)
    }

    pub(super) fn has_left(&self) -> bool {
        self.progress == Progress::Left
    }

    pub(crate) fn path(&self) -> Vec<Point> {
        self.trip.path_until(self.reached)
    }

    /// Those of its `waypoints` that it has still to reach.
    pub(crate) fn onward(&self, waypoints: &[Point]) -> Vec<Point> {
        if self.reached >= self.trip.ends() {
            self.trip.onward.clone()
        } else {
            waypoints.iter().copied().skip(self.trip.waypoints_passed(self.reached)).collect()
        }
    }
}
