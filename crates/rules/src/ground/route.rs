//! Finds the quickest way to a far point: along roads, over bridges, and round what a piece cannot enter.

use std::sync::OnceLock;

use pathfinding::prelude::astar;
use sandtable_api::{Length, Point};

use super::{Geometry, Ground, Pace, Terrains};

/// A point of the search grid, by column and row.
type Node = (i32, i32);

/// The grid has about this many steps along the table's longer side: an inch apart on a six-foot table.
const STEPS_ALONG: i32 = 72;
/// Costs are whole numbers of this part of a turn.
const TICKS_A_TURN: f64 = 1_000_000.0;

const DIRECTIONS: [Node; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The terrain at and around a node, which is the same for every search.
pub(super) struct GridPoint {
    here: Terrains,
    /// Any other terrain on the way to each neighbour, so that no step can jump a barrier. Worked out when needed.
    on_the_way: OnceLock<[Vec<Terrains>; DIRECTIONS.len()]>,
}

impl Ground {
    /// Waypoints from `from` to `to`. If there is no way at all it is the straight line, for the piece to follow as
    /// far as it can.
    pub(crate) fn route(&self, from: Point, to: Point, pace: &impl Pace) -> Vec<Point> {
        let search = Search { ground: self, pace, step: self.map().width.max(self.map().height) / STEPS_ALONG };
        let (rates, to_edge) = (search.rates(), self.clamp(to));
        let fastest = rates.iter().flatten().copied().max().unwrap_or_default();
        let straight = search.time(from, to_edge);
        // The search cannot beat a straight line that is all at the best pace, and is too coarse for a few steps.
        let is_best = |time| time <= ticks(from.distance_to(to_edge), fastest) * 101 / 100;
        if fastest <= Length::ZERO
            || straight.is_some_and(|time| is_best(time) || from.distance_to(to_edge) <= search.step * 3)
        {
            return vec![to];
        }
        let Some(mut points) = search.through_grid(&rates, fastest, from, to_edge) else { return vec![to] };
        points.push(to_edge);
        let mut waypoints = search.straightened(from, &points);
        waypoints.pop();
        waypoints.push(to);
        waypoints
    }
}

struct Search<'a, P> {
    ground: &'a Ground,
    pace: &'a P,
    step: Length,
}

impl<P: Pace> Search<'_, P> {
    fn size(&self) -> Node {
        let map = self.ground.map();
        let count = |side: Length| side.as_hundredths() / self.step.as_hundredths() + 1;
        (count(map.width), count(map.height))
    }

    fn point(&self, (column, row): Node) -> Point {
        Point { x: self.step * column, y: self.step * row }
    }

    /// Row by row.
    fn grid(&self) -> &[GridPoint] {
        let (columns, rows) = self.size();
        let nodes = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let survey = |node| GridPoint { here: self.ground.at(self.point(node)), on_the_way: OnceLock::new() };
        self.ground.route_grid.get_or_init(|| nodes.map(survey).collect())
    }

    fn on_the_way(&self, (column, row): Node) -> &[Vec<Terrains>; DIRECTIONS.len()] {
        let GridPoint { here, on_the_way } = &self.grid()[(row * self.size().0 + column) as usize];
        let others = |(across, down)| {
            let stretches = self.ground.stretches(self.point((column, row)), self.point((column + across, row + down)));
            stretches.into_iter().map(|(_, kinds)| kinds).filter(|kinds| kinds != here).collect()
        };
        on_the_way.get_or_init(|| DIRECTIONS.map(others))
    }

    /// The pace at every node, row by row.
    fn rates(&self) -> Vec<Option<Length>> {
        let mut last = None;
        let rate = |kinds| match last {
            Some((same, rate)) if same == kinds => rate,
            _ => last.insert((kinds, (self.pace)(kinds).filter(|rate| *rate > Length::ZERO))).1,
        };
        self.grid().iter().map(|point| point.here).map(rate).collect()
    }

    fn through_grid(&self, rates: &[Option<Length>], fastest: Length, from: Point, to: Point) -> Option<Vec<Point>> {
        let (columns, rows) = self.size();
        let rate = |(column, row): Node| {
            let inside = (0..columns).contains(&column) && (0..rows).contains(&row);
            if inside { rates[(row * columns + column) as usize] } else { None }
        };
        let nearest_open = |point: Point| {
            let [column, row] = [point.x, point.y].map(|offset| offset.as_hundredths() / self.step.as_hundredths());
            let around = (-1..=2).flat_map(|across| (-1..=2).map(move |down| (column + across, row + down)));
            let mut open: Vec<Node> = around.filter(|node| rate(*node).is_some()).collect();
            open.sort_by_cached_key(|node| self.point(*node).distance_to(point));
            // The very nearest may be on the other side of a barrier.
            open.iter().find(|node| self.time(point, self.point(**node)).is_some()).or(open.first()).copied()
        };
        let (start, goal) = (nearest_open(from)?, nearest_open(to)?);
        let diagonal = Length::rounded(self.step.as_inches() * std::f64::consts::SQRT_2);
        let neighbours = |&(column, row): &Node| {
            let ways = DIRECTIONS.into_iter().zip(self.on_the_way((column, row)));
            let open = ways.filter(|(_, crossed)| crossed.iter().all(|kinds| (self.pace)(*kinds) > Some(Length::ZERO)));
            open.filter_map(move |((across, down), _)| {
                let half = if across * down == 0 { self.step } else { diagonal } / 2;
                let next = (column + across, row + down);
                Some((next, ticks(half, rate((column, row))?) + ticks(half, rate(next)?)))
            })
        };
        let least_left = |node: &Node| ticks(self.point(*node).distance_to(self.point(goal)), fastest);
        let (nodes, _) = astar(&start, neighbours, least_left, |node| *node == goal)?;
        let is_corner = |index: &usize| match (index.checked_sub(1).map(|last| nodes[last]), nodes.get(index + 1)) {
            (Some(last), Some(next)) => {
                (last.0 + next.0, last.1 + next.1) != (nodes[*index].0 * 2, nodes[*index].1 * 2)
            }
            _ => true,
        };
        // A corner may lie so tight against a barrier that only the node before it can be reached in a straight line.
        let is_kept = |index: &usize| is_corner(index) || is_corner(&(index + 1));
        Some((0..nodes.len()).filter(is_kept).map(|index| self.point(nodes[index])).collect())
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
            Some(ticks(length, (self.pace)(kinds).filter(|rate| *rate > Length::ZERO)?))
        };
        self.ground.stretches(from, to).into_iter().map(time).sum()
    }
}

fn ticks(length: Length, rate: Length) -> u64 {
    (length.as_inches() / rate.as_inches().max(0.01) * TICKS_A_TURN) as u64
}
