//! A checked map, indexed so that asking what lies at a point is quick.

use std::ops::Range;
use std::sync::OnceLock;

use geo::{Coord, Intersects, Polygon};
use sandtable_api::{Feature, Length, Map, Point, Terrain};

use super::border::Border;
use super::grid::Grid;
use super::{Base, Geometry, Polyline};

/// The kinds of terrain at one point. With none, it is open ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Terrains(u32);

impl Terrains {
    pub fn has(self, kind: Terrain) -> bool {
        self.0 & 1 << kind as u32 != 0
    }

    /// Whether it has any kind that `other` lacks.
    pub(super) fn adds_to(self, other: Self) -> bool {
        self.0 & !other.0 != 0
    }

    fn with(self, kind: Terrain) -> Self {
        Self(self.0 | 1 << kind as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    North,
    East,
    South,
    West,
}

pub struct Ground {
    map: Map,
    /// The outline of each feature that is an area.
    areas: Vec<Option<Polygon<i64>>>,
    pub(super) borders: Vec<Border>,
    cell_size: Length,
    /// How often a line is looked at: often enough not to step over the narrowest strip.
    pub(super) stride: Length,
    columns: usize,
    cells: Vec<Cell>,
    /// The grid on which routes are found, worked out when first needed.
    pub(super) route_grid: OnceLock<Grid>,
}

#[derive(Clone, Default)]
struct Cell {
    /// Terrain that covers all of the cell.
    throughout: Terrains,
    /// The features whose edges may cross it.
    in_part: Vec<Part>,
}

#[derive(Clone)]
struct Part {
    feature: usize,
    /// Of a strip, the only points that matter here.
    points: Range<usize>,
}

const CELLS_ALONG: i32 = 96;
const FEWEST_STRIDES_A_CELL: i32 = 3;
const MAX_STRIDES_A_CELL: i32 = 24;

impl Ground {
    /// For a map that has been surveyed.
    pub fn new(map: Map) -> Self {
        let areas =
            map.terrain.iter().map(|feature| feature.width.is_none().then(|| outline(&feature.points))).collect();
        let cell_size = map.width.max(map.height) / CELLS_ALONG;
        let [columns, rows] =
            [map.width, map.height].map(|side| (side.as_hundredths() / cell_size.as_hundredths()) as usize + 1);
        let cells = vec![Cell::default(); columns * rows];
        let widths = map.terrain.iter().filter_map(|feature| feature.width);
        let stride = widths.fold(cell_size / FEWEST_STRIDES_A_CELL, Length::min).max(cell_size / MAX_STRIDES_A_CELL);
        let borders = map.terrain.iter().map(Border::of).collect();
        let mut ground = Self { map, areas, borders, cell_size, stride, columns, cells, route_grid: OnceLock::new() };
        for feature in 0..ground.map.terrain.len() {
            ground.index(feature);
        }
        ground
    }

    fn index(&mut self, index: usize) {
        let feature = &self.map.terrain[index];
        let margin = feature.width.unwrap_or_default() / 2;
        let span = |along: fn(&Point) -> Length| {
            let offsets = feature.points.iter().map(along);
            (offsets.clone().min().unwrap_or_default() - margin, offsets.max().unwrap_or_default() + margin)
        };
        let ((west, east), (north, south)) = (span(|point| point.x), span(|point| point.y));
        let (first, last) = (self.cell_of(Point { x: west, y: north }), self.cell_of(Point { x: east, y: south }));
        let closing = feature.width.is_none().then(|| (feature.points[feature.points.len() - 1], feature.points[0]));
        for (column, row) in (first.0..=last.0).flat_map(|column| (first.1..=last.1).map(move |row| (column, row))) {
            let [x, y] = [column, row].map(|count| self.cell_size * count as i32 + self.cell_size / 2);
            let centre = Point { x, y };
            let edges = Polyline(&feature.points).segments().chain(closing);
            let gaps: Vec<_> =
                edges.map(|(from, to)| centre.distance_to(centre.nearest_on_segment(from, to))).collect();
            // Just over half of a cell's diagonal.
            let reach = self.cell_size * 3 / 4 + Length::hundredths(2);
            if (gaps.iter().copied().min().unwrap_or_default() - margin).abs() <= reach {
                let is_near = |gap: &Length| *gap <= margin + reach;
                let near = gaps.iter().position(is_near).zip(gaps.iter().rposition(is_near));
                let points = near.map_or(0..0, |(first, last)| first..last + 2);
                self.cells[row * self.columns + column].in_part.push(Part { feature: index, points });
            } else if self.covers(index, centre) {
                let cell = &mut self.cells[row * self.columns + column];
                cell.throughout = cell.throughout.with(feature.kind);
            }
        }
    }

    fn cell_of(&self, point: Point) -> (usize, usize) {
        let (point, size) = (self.clamp(point), self.cell_size.as_hundredths());
        ((point.x.as_hundredths() / size) as usize, (point.y.as_hundredths() / size) as usize)
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Off the table, the ground is as it is at the nearest edge.
    pub fn at(&self, point: Point) -> Terrains {
        let (column, row) = self.cell_of(point);
        let cell = &self.cells[row * self.columns + column];
        let covering = cell.in_part.iter().filter(|part| self.part_covers(part, self.clamp(point)));
        covering.fold(cell.throughout, |kinds, part| kinds.with(self.map.terrain[part.feature].kind))
    }

    /// The features of one kind, each with its index in the map.
    pub fn features(&self, kind: Terrain) -> impl Iterator<Item = (usize, &Feature)> {
        self.map.terrain.iter().enumerate().filter(move |(_, feature)| feature.kind == kind)
    }

    /// Whether the feature at `index` in the map covers `point`.
    pub fn covers(&self, index: usize, point: Point) -> bool {
        self.part_covers(&Part { feature: index, points: 0..self.map.terrain[index].points.len() }, point)
    }

    fn part_covers(&self, part: &Part, point: Point) -> bool {
        let feature = &self.map.terrain[part.feature];
        let half_width = feature.width.unwrap_or_default() / 2;
        let on_strip = |(from, to)| {
            point.may_be_within(half_width, from, to)
                && point.distance_to(point.nearest_on_segment(from, to)) <= half_width
        };
        match &self.areas[part.feature] {
            Some(area) => area.intersects(&coord(point)),
            None => Polyline(&feature.points[part.points.clone()]).segments().any(on_strip),
        }
    }

    pub fn centre(&self) -> Point {
        Point { x: self.map.width / 2, y: self.map.height / 2 }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.clamp(point) == point
    }

    /// Whether all of a base is on the table.
    pub fn holds(&self, base: &Base) -> bool {
        self.is_far_from_edges(base) || base.corners().into_iter().all(|corner| self.contains(corner))
    }

    /// Whichever way it faces. It saves finding the corners.
    fn is_far_from_edges(&self, base: &Base) -> bool {
        let reach = (base.width + base.depth) / 2;
        let is_inside = |offset: Length, side: Length| reach < offset && offset < side - reach;
        is_inside(base.centre.x, self.map.width) && is_inside(base.centre.y, self.map.height)
    }

    /// The nearest point on the table.
    pub fn clamp(&self, point: Point) -> Point {
        Point { x: point.x.clamp(Length::ZERO, self.map.width), y: point.y.clamp(Length::ZERO, self.map.height) }
    }

    /// A base slid just far enough to be all on the table.
    pub fn keep_on(&self, base: Base) -> Base {
        if self.is_far_from_edges(&base) {
            return base;
        }
        base.corners().into_iter().fold(base, |slid, corner| {
            let corner =
                Point { x: corner.x + slid.centre.x - base.centre.x, y: corner.y + slid.centre.y - base.centre.y };
            let inside = self.clamp(corner);
            slid.at(Point { x: slid.centre.x + inside.x - corner.x, y: slid.centre.y + inside.y - corner.y })
        })
    }

    /// The edges that a point is on or beyond: none, one, or two at a corner.
    pub fn edges_at(&self, point: Point) -> impl Iterator<Item = Edge> + use<> {
        let reached = [
            (Edge::North, point.y <= Length::ZERO),
            (Edge::East, point.x >= self.map.width),
            (Edge::South, point.y >= self.map.height),
            (Edge::West, point.x <= Length::ZERO),
        ];
        reached.into_iter().filter_map(|(edge, reached)| reached.then_some(edge))
    }

    /// The nearest point on an edge.
    pub fn on_edge(&self, edge: Edge, near: Point) -> Point {
        self.clamp(match edge {
            Edge::North => Point { y: Length::ZERO, ..near },
            Edge::East => Point { x: self.map.width, ..near },
            Edge::South => Point { y: self.map.height, ..near },
            Edge::West => Point { x: Length::ZERO, ..near },
        })
    }
}

/// Whether `point` lies in the area with these corners, or on its edge.
pub fn encloses(corners: &[Point], point: Point) -> bool {
    outline(corners).intersects(&coord(point))
}

fn outline(corners: &[Point]) -> Polygon<i64> {
    Polygon::new(corners.iter().map(|&point| coord(point)).collect(), vec![])
}

fn coord(point: Point) -> Coord<i64> {
    Coord { x: point.x.as_hundredths().into(), y: point.y.as_hundredths().into() }
}
