//! Finds the quickest way to a far point: along roads, over bridges, and round what a piece cannot enter.

use sandtable_api::{Length, Point};

use super::grid::{Grid, Node, ticks};
use super::{Geometry, Ground, Pace, Terrains};

impl Ground {
    /// Waypoints from `from` to `to`. If there is no way at all it is the straight line, for the piece to follow as
    /// far as it can.
    pub fn route(&self, from: Point, to: Point, pace: &impl Pace) -> Vec<Point> {
        let grid = self.route_grid.get_or_init(|| Grid::survey(self));
        let (search, to_edge) = (Search { ground: self, grid, pace }, self.clamp(to));
        let fastest = grid.mixtures.iter().filter_map(|kinds| search.rate(*kinds)).max().unwrap_or_default();
        let straight = search.time(from, to_edge);
        // The search cannot beat a straight line that is all at the best pace, and is too coarse for a few steps.
        let is_best = |time| time <= ticks(from.distance_to(to_edge), fastest) * 101 / 100;
        if fastest <= Length::ZERO
            || straight.is_some_and(|time| is_best(time) || from.distance_to(to_edge) <= grid.step * 3)
        {
            return vec![to];
        }
        let Some(mut points) = search.through_grid(fastest, from, to_edge) else { return vec![to] };
        points.push(to_edge);
        let mut waypoints = search.straightened(from, &points);
        waypoints.pop();
        waypoints.push(to);
        waypoints
    }
}

struct Search<'a, P> {
    ground: &'a Ground,
    grid: &'a Grid,
    pace: &'a P,
}

impl<P: Pace> Search<'_, P> {
    fn rate(&self, kinds: Terrains) -> Option<Length> {
        (self.pace)(kinds).filter(|rate| *rate > Length::ZERO)
    }

    fn nearest_open(&self, point: Point) -> Option<Node> {
        let grid = self.grid;
        let [column, row] = [point.x, point.y].map(|offset| offset.as_hundredths() / grid.step.as_hundredths());
        let around = (-1..=2).flat_map(|across| (-1..=2).map(move |down| (column + across, row + down)));
        let mut open: Vec<Node> =
            around.filter(|node| grid.terrain(*node).and_then(|kinds| self.rate(kinds)).is_some()).collect();
        open.sort_by_cached_key(|node| grid.point(*node).distance_to(point));
        // The very nearest may be on the other side of a barrier.
        open.iter().find(|node| self.time(point, grid.point(**node)).is_some()).or(open.first()).copied()
    }

    fn through_grid(&self, fastest: Length, from: Point, to: Point) -> Option<Vec<Point>> {
        let ends = (self.nearest_open(from)?, self.nearest_open(to)?);
        let nodes = self.grid.search(self.ground, ends, self.pace, fastest)?;
        let is_corner = |index: &usize| match (index.checked_sub(1).map(|last| nodes[last]), nodes.get(index + 1)) {
            (Some(last), Some(next)) => {
                (last.0 + next.0, last.1 + next.1) != (nodes[*index].0 * 2, nodes[*index].1 * 2)
            }
            _ => true,
        };
        // A corner may lie so tight against a barrier that only the node before it can be reached in a straight line.
        let is_kept = |index: &usize| is_corner(index) || is_corner(&(index + 1));
        Some((0..nodes.len()).filter(is_kept).map(|index| self.grid.point(nodes[index])).collect())
    }

    /// Leaves out each point that a straight line passes by at no cost in time.
    fn straightened(&self, from: Point, points: &[Point]) -> Vec<Point> {
        let mut waypoints = Vec::new();
        let (mut anchor, mut held) = (from, points[0]);
        let mut time_to_held = self.time(anchor, held);
        for &next in &points[1..] {
            let onward = self.time(held, next);
            let round_about = time_to_held.zip(onward).map(|(first, second)| first + second);
            match self.time(anchor, next) {
                Some(direct) if round_about.is_none_or(|time| direct <= time + time / 200) => {
                    time_to_held = Some(direct)
                }
                _ => {
                    waypoints.push(held);
                    (anchor, time_to_held) = (held, onward);
                }
            }
            held = next;
        }
        waypoints.push(held);
        waypoints
    }

    /// The time that a straight line takes, if it can be taken.
    fn time(&self, from: Point, to: Point) -> Option<u64> {
        let mut start = from;
        let time = |(end, kinds)| {
            let length = std::mem::replace(&mut start, end).distance_to(end);
            Some(ticks(length, self.rate(kinds)?))
        };
        self.ground.stretches(from, to).into_iter().map(time).sum()
    }
}
