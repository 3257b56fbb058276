//! How fast each unit crosses each kind of ground, and the way that it finds.

use crate::*;

pub(crate) fn is_road(kinds: Terrains) -> bool {
    kinds.has(Terrain::Road) || kinds.has(Terrain::Bridge)
}

impl Unit {
    pub(crate) fn has_wheels(&self) -> bool {
        self.kind == Kind::Gun || self.kind.is_wagon()
    }

    /// Its rate over some ground in one shape, with a full team.
    fn rate(&self, shape: Option<Shape>, kinds: Terrains) -> Option<Length> {
        let [road, open, broken, woods] = self.drill(shape).rates;
        let inches = match kinds {
            _ if is_road(kinds) => road,
            _ if kinds.has(Terrain::Woods) => woods,
            _ if kinds.has(Terrain::Broken) || kinds.has(Terrain::Town) => broken,
            _ => open,
        };
        let in_river = kinds.has(Terrain::River) && !kinds.has(Terrain::Bridge) && !kinds.has(Terrain::Ford);
        let cost = if in_river { self.kind.establishment().river_cost? } else { 1 };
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
    pub(crate) fn pace(&self, kinds: Terrains) -> Option<Length> {
        self.with_its_team(self.rate(self.shape, kinds)?)
    }

    /// `houter.morale`: a routed unit runs at the fastest rate that any of its shapes has.
    pub(crate) fn running_pace(&self, kinds: Terrains) -> Option<Length> {
        self.with_its_team(self.kind.shapes().iter().filter_map(|&shape| self.rate(Some(shape), kinds)).max()?)
    }

    /// How far it goes in a turn on a road.
    pub(crate) fn best_pace(&self) -> Length {
        self.with_its_team(Length::inches(self.drill(self.shape).rates[0])).unwrap_or_default()
    }

    pub(crate) fn can_move(&self) -> bool {
        self.best_pace() > Length::ZERO
    }

    pub(crate) fn can_stand_at(&self, ground: &Ground, point: Point) -> bool {
        self.kind == Kind::Train || self.rate(self.shape, ground.at(point)).is_some()
    }

    /// `houter.victory`: the edges by which it may leave the table of its own accord.
    pub(crate) fn may_leave_by(&self, edge: Edge, setup: &Setup, turn: u32) -> bool {
        match edge {
            Edge::East | Edge::South if self.kind.carries_cargo() => true,
            Edge::East => turn >= setup.turns.march_off_from && self.morale == Morale::GoodOrder,
            _ => false,
        }
    }

    /// Finds the way for a move. The unit has already taken the shape in which it will go.
    pub(crate) fn march(&self, ground: &Ground, heading: &Heading) -> March {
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
        let pace = |kinds| self.pace(kinds).filter(|_| is_road(kinds));
        let way = self.kind.is_wagon().then(|| ground.route(from, to, &pace))?;
        let legs = [from].into_iter().chain(way.iter().copied()).zip(&way);
        let keeps_to_road =
            legs.flat_map(|(start, &end)| ground.stretches(start, end)).all(|(_, kinds)| is_road(kinds));
        keeps_to_road.then_some(way)
    }
}
