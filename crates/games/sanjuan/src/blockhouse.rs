//! The blockhouse: where six figures stand in it, and the way round it for everyone else.

use crate::*;

pub(crate) const ID: &str = "blockhouse";
pub(crate) const NAME: &str = "Blockhouse";
pub(crate) const CAPACITY: usize = 6;

const WEST_TO_EAST: Length = Length::inches(3);
const NORTH_TO_SOUTH: Length = Length::inches(4);
/// From centre to centre. It keeps those inside out of contact with those at the walls.
const BERTH_INTERVAL: Length = Length::hundredths(120);

pub(crate) struct Blockhouse {
    pub(crate) base: Base,
}

impl Blockhouse {
    pub(crate) fn at(centre: Point) -> Self {
        Self { base: Base { centre, facing: Facing::EAST, width: NORTH_TO_SOUTH, depth: WEST_TO_EAST } }
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        let centre = self.base.centre;
        (point.x - centre.x).abs() < WEST_TO_EAST / 2 && (point.y - centre.y).abs() < NORTH_TO_SOUTH / 2
    }

    /// The nearest spot inside that is not `taken`.
    pub(crate) fn free_berth(&self, near: Point, taken: &[Base]) -> Option<Point> {
        let berths: [Point; CAPACITY] = [(1, 0), (1, -1), (1, 1), (-1, 0), (-1, -1), (-1, 1)].map(|(ahead, right)| {
            self.base.centre.offset(self.base.facing, BERTH_INTERVAL * ahead / 2, BERTH_INTERVAL * right)
        });
        let free = berths.into_iter().filter(|berth| taken.iter().all(|base| base.centre != *berth));
        free.min_by_key(|berth| berth.distance_to(near))
    }

    /// The corners to turn on the shortest way from `from` to `to`, for a base `size` across.
    pub(crate) fn way_round(&self, from: Point, to: Point, size: Length) -> Vec<Point> {
        if !self.base.blocks(from, to) || self.contains(from) || self.contains(to) {
            return Vec::new();
        }
        let corners = Base { width: self.base.width + size, depth: self.base.depth + size, ..self.base }.corners();
        let ways = (0..corners.len()).flat_map(|index| {
            let (corner, next) = (corners[index], corners[(index + 1) % corners.len()]);
            [vec![from, corner, to], vec![from, corner, next, to], vec![from, next, corner, to]]
        });
        let clear = ways.filter(|way| Polyline(way).segments().all(|(from, to)| !self.base.blocks(from, to)));
        let shortest = clear.min_by_key(|way| Polyline(way).length());
        shortest.map(|way| way[1..way.len() - 1].to_vec()).unwrap_or_default()
    }
}
