//! The grid on which routes are found, and the A* search of it.
//!
//! Searching is most of the cost of a turn. So the terrain is surveyed once for a map, and a search keeps its costs in
//! flat arrays, which is several times quicker than a general one that hashes its nodes.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::OnceLock;

use sandtable_api::{Length, Point};

use super::{Geometry, Ground, Pace, Terrains};

/// A point of the grid, by column and row.
pub(super) type Node = (i32, i32);

/// The grid has about this many steps along the table's longer side: an inch apart on a six-foot table.
const STEPS_ALONG: i32 = 72;
/// Costs are whole numbers of this part of a turn.
const TICKS_A_TURN: f64 = 1_000_000.0;

const DIRECTIONS: [Node; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(super) struct Grid {
    pub(super) step: Length,
    columns: i32,
    rows: i32,
    /// The terrain at each node, row by row.
    terrain: Vec<Terrains>,
    /// The same, with none twice.
    pub(super) mixtures: Vec<Terrains>,
    links: OnceLock<Links>,
}

/// What lies between neighbours.
struct Links {
    /// For each node and direction, an index into `sorts`. A map has few sorts, so a search costs each only once.
    of_node: Vec<[u16; DIRECTIONS.len()]>,
    /// `None` leads off the grid.
    sorts: Vec<Option<Link>>,
    /// How far each node is from the first, and so how far any two are apart.
    spans: Vec<Length>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    length: Length,
    ends: [Terrains; 2],
    /// Any other terrain on the way, so that no step can jump a barrier.
    crossed: Vec<Terrains>,
}

impl Link {
    fn cost(&self, pace: &impl Pace) -> Option<u32> {
        let rate = |kinds| pace(kinds).filter(|rate| *rate > Length::ZERO);
        let half = |kinds| Some(ticks(self.length / 2, rate(kinds)?));
        let is_open = self.crossed.iter().all(|kinds| rate(*kinds).is_some());
        u32::try_from(half(self.ends[0])? + half(self.ends[1])?).ok().filter(|_| is_open)
    }
}

/// A node that has been reached. The greatest has the least estimate for the whole way, and then has come farthest.
struct Lead {
    rank: u64,
    node: Node,
}

impl Lead {
    fn new(node: Node, cost: u32, estimate: u32) -> Self {
        Self { rank: u64::from(!estimate) << 32 | u64::from(cost), node }
    }

    fn cost(&self) -> u32 {
        self.rank as u32
    }
}

impl Ord for Lead {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Lead {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Lead {}

impl Grid {
    pub(super) fn survey(ground: &Ground) -> Self {
        let map = ground.map();
        let step = map.width.max(map.height) / STEPS_ALONG;
        let [columns, rows] = [map.width, map.height].map(|side| side.as_hundredths() / step.as_hundredths() + 1);
        let grid = Self { step, columns, rows, terrain: Vec::new(), mixtures: Vec::new(), links: OnceLock::new() };
        let terrain: Vec<Terrains> = grid.nodes().map(|node| ground.at(grid.point(node))).collect();
        let mixtures = terrain.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        Self { terrain, mixtures, ..grid }
    }

    pub(super) fn point(&self, (column, row): Node) -> Point {
        Point { x: self.step * column, y: self.step * row }
    }

    /// `None` off the grid.
    pub(super) fn terrain(&self, node @ (column, row): Node) -> Option<Terrains> {
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row)).then(|| self.terrain[self.index(node)])
    }

    fn index(&self, (column, row): Node) -> usize {
        (row * self.columns + column) as usize
    }

    fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)))
    }

    fn survey_links(&self, ground: &Ground) -> Links {
        let diagonal = Length::rounded(self.step.as_inches() * std::f64::consts::SQRT_2);
        let link = |node: Node, (across, down): Node| {
            let next = (node.0 + across, node.1 + down);
            let ends = [self.terrain(node)?, self.terrain(next)?];
            let crossed = ground.stretches(self.point(node), self.point(next)).into_iter().map(|(_, kinds)| kinds);
            let crossed = crossed.filter(|kinds| !ends.contains(kinds)).collect();
            Some(Link { length: if across * down == 0 { self.step } else { diagonal }, ends, crossed })
        };
        let (mut sorts, mut indices) = (Vec::new(), BTreeMap::new());
        let mut index_of = |link: Option<Link>| {
            *indices.entry(link).or_insert_with_key(|link| {
                sorts.push(link.clone());
                u16::try_from(sorts.len() - 1).expect("the largest grid has under 50,000 links")
            })
        };
        let of_node = self.nodes().map(|node| DIRECTIONS.map(|way| index_of(link(node, way)))).collect();
        let spans = self.nodes().map(|node| Point::default().distance_to(self.point(node))).collect();
        Links { of_node, sorts, spans }
    }

    /// Every node on the quickest way, for a piece that never goes faster than `fastest`.
    pub(super) fn search(
        &self,
        ground: &Ground,
        (start, goal): (Node, Node),
        pace: &impl Pace,
        fastest: Length,
    ) -> Option<Vec<Node>> {
        let Links { of_node, sorts, spans } = self.links.get_or_init(|| self.survey_links(ground));
        let link_costs = vec![OnceCell::new(); sorts.len()];
        let link_cost = |sort: usize| *link_costs[sort].get_or_init(|| sorts[sort].as_ref()?.cost(pace));
        let least_left = |(column, row): Node| {
            let span = spans[self.index(((column - goal.0).abs(), (row - goal.1).abs()))];
            u32::try_from(ticks(span, fastest)).unwrap_or(u32::MAX)
        };
        let (mut costs, mut came_by) = (vec![u32::MAX; self.terrain.len()], vec![0_u8; self.terrain.len()]);
        costs[self.index(start)] = 0;
        let mut leads = BinaryHeap::with_capacity(512);
        leads.push(Lead::new(start, 0, 0));
        while let Some(lead) = leads.pop() {
            let (node, here) = (lead.node, self.index(lead.node));
            if node == goal {
                return Some(self.retrace(start, goal, &came_by));
            }
            // A quicker way to it has been found since.
            if lead.cost() > costs[here] {
                continue;
            }
            for (direction, (across, down)) in DIRECTIONS.into_iter().enumerate() {
                let Some(onward) = link_cost(of_node[here][direction].into()) else { continue };
                let (next, cost) = ((node.0 + across, node.1 + down), lead.cost().saturating_add(onward));
                let there = self.index(next);
                if cost < costs[there] {
                    (costs[there], came_by[there]) = (cost, direction as u8);
                    leads.push(Lead::new(next, cost, cost.saturating_add(least_left(next))));
                }
            }
        }
        None
    }

    fn retrace(&self, start: Node, goal: Node, came_by: &[u8]) -> Vec<Node> {
        let before = |&node: &Node| {
            let (across, down) = DIRECTIONS[usize::from(came_by[self.index(node)])];
            (node != start).then_some((node.0 - across, node.1 - down))
        };
        let mut nodes: Vec<Node> = std::iter::successors(Some(goal), before).collect();
        nodes.reverse();
        nodes
    }
}

pub(super) fn ticks(length: Length, rate: Length) -> u64 {
    (length.as_inches() / rate.as_inches().max(0.01) * TICKS_A_TURN) as u64
}
