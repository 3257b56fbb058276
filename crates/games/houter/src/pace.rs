//! How fast each unit crosses each kind of ground, and the way that it finds.

use sandtable_api::houter::{Morale, Shape};
use sandtable_api::{Length, Point, Terrain};

use super::plan::Heading;
use super::unit::Weapon;
use super::{Kind, March, Setup, Unit};
use sandtable_rules::ground::{Edge, Ground, Terrains};

/// `houter.movement`, `houter.wagon-move`, `houter.mule-move`: inches on a road, in the open, in broken ground and in
/// woods. 0 is impassable.
fn rates(unit: &Unit, shape: Option<Shape>) -> [i32; 4] {
    match (shape, unit.kind) {
        (Some(Shape::Line), _) => [6, 6, 4, 3],
        (Some(Shape::Column), _) => [12, 8, 6, 4],
        (Some(Shape::Skirmish | Shape::Dismounted), _) => [8, 8, 6, 6],
        (Some(Shape::Mounted), _) => [20, 14, 8, 4],
        (Some(Shape::Limbered), _) if unit.weapon == Some(Weapon::LightGun) => [16, 10, 5, 0],
        (Some(Shape::Unlimbered), _) => [1, 1, 1, 0],
        (None, Kind::Mules) => [10, 10, 10, 10],
        (Some(Shape::Limbered) | None, _) => [12, 6, 3, 0],
    }
}

pub(super) fn is_road(kinds: Terrains) -> bool {
    kinds.has(Terrain::Road) || kinds.has(Terrain::Bridge)
}

impl Unit {
    fn has_wheels(&self) -> bool {
        self.kind == Kind::Gun || self.kind.is_wagon()
    }

    /// Its rate over some ground in one shape, with a full team.
    fn rate(&self, shape: Option<Shape>, kinds: Terrains) -> Option<Length> {
        let [road, open, broken, woods] = rates(self, shape);
        let inches = match kinds {
            _ if is_road(kinds) => road,
            _ if kinds.has(Terrain::Woods) => woods,
            _ if kinds.has(Terrain::Broken) || kinds.has(Terrain::Town) => broken,
            _ => open,
        };
        let in_river = kinds.has(Terrain::River) && !kinds.has(Terrain::Bridge) && !kinds.has(Terrain::Ford);
        let cost = match self.kind {
            _ if !in_river => 1,
            _ if self.has_wheels() => return None,
            Kind::Mules => 2,
            _ => 3,
        };
        (inches > 0).then(|| Length::inches(inches) / cost)
    }

    /// `houter.crew-hit`: with 2 horses or fewer it moves at half rate, and with none not at all.
    fn with_its_team(&self, rate: Length) -> Option<Length> {
        match self.animals {
            0 if self.has_wheels() => None,
            1 | 2 if self.has_wheels() => Some(rate / 2),
            _ => Some(rate),
        }
    }

    /// How far it goes in a turn over some ground.
    pub fn pace(&self, kinds: Terrains) -> Option<Length> {
        self.with_its_team(self.rate(self.shape, kinds)?)
    }

    /// `houter.morale`: a routed unit runs at the fastest rate that any of its shapes has.
    pub(super) fn running_pace(&self, kinds: Terrains) -> Option<Length> {
        self.with_its_team(self.kind.shapes().iter().filter_map(|&shape| self.rate(Some(shape), kinds)).max()?)
    }

    /// How far it goes in a turn on a road.
    pub(super) fn best_pace(&self) -> Length {
        self.with_its_team(Length::inches(rates(self, self.shape)[0])).unwrap_or_default()
    }

    pub fn can_move(&self) -> bool {
        self.best_pace() > Length::ZERO
    }

    pub fn can_stand_at(&self, ground: &Ground, point: Point) -> bool {
        self.kind == Kind::Train || self.rate(self.shape, ground.at(point)).is_some()
    }

    /// `houter.victory`: the edges by which it may leave the table of its own accord.
    pub(super) fn may_leave_by(&self, edge: Edge, setup: &Setup, turn: u32) -> bool {
        match edge {
            Edge::East | Edge::South if self.kind.carries_cargo() => true,
            Edge::East => turn >= setup.turns.march_off_from && self.morale == Morale::GoodOrder,
            _ => false,
        }
    }

    /// Finds the way for a move. The unit has already taken the shape in which it will go.
    pub(super) fn march(&self, ground: &Ground, heading: &Heading) -> March {
        // Leaving the road risks a breakdown, so a wagon goes a long way round to stay on it.
        let shuns = |kinds| self.kind.is_wagon() && !is_road(kinds);
        let pace = |kinds| self.pace(kinds).map(|rate| if shuns(kinds) { rate / 4 } else { rate });
        let from = heading.via.last().copied().unwrap_or(self.centre);
        let find = |to| self.way_by_road(ground, from, to).unwrap_or_else(|| ground.route(from, to, &pace));
        let found = heading.to.map(find).unwrap_or_default();
        March { waypoints: [heading.via.clone(), found].concat(), facing: heading.facing }
    }

    /// A wagon's way, if there is one that never leaves the road. The quickest would cut the corners.
    fn way_by_road(&self, ground: &Ground, from: Point, to: Point) -> Option<Vec<Point>> {
        let way = self
            .kind
            .is_wagon()
            .then(|| ground.route(from, to, &|kinds| self.pace(kinds).filter(|_| is_road(kinds))))?;
        let legs = [from].into_iter().chain(way.iter().copied()).zip(&way);
        let keeps_to_road =
            legs.flat_map(|(start, &end)| ground.stretches(start, end)).all(|(_, kinds)| is_road(kinds));
        keeps_to_road.then_some(way)
    }
}
