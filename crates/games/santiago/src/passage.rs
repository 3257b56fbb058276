//! `santiago.move`: lays a ship's tape unit by unit, and finds what stops it.

use sandtable_rules::ground::Edge;
use sandtable_rules::ground::placement::last_moment;

use crate::*;

/// Far enough past the last clear water to tell what a ship met first.
const HAIR: Length = Length::hundredths(3);

/// One ship's move.
#[derive(Clone)]
pub(crate) struct Passage {
    /// In units.
    pub(crate) speed: u32,
    /// The way that its centre goes.
    pub(crate) path: Vec<Point>,
    pub(crate) end: Base,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Clear,
    Collides(PieceNo),
    Aground,
    Leaves(Edge),
}

impl Passage {
    pub(crate) fn at_rest(base: Base) -> Self {
        Self { speed: 0, path: vec![base.centre], end: base, ending: Ending::Clear }
    }

    /// `helm` gives the turn to make at the start of each unit. A ship at rest has one turn too.
    pub(crate) fn lay(field: Field, ship: Piece, speed: u32, mut helm: impl FnMut(&Base) -> i32) -> Self {
        let mut passage = Self { speed, ..Self::at_rest(ship.base) };
        for _ in 0..speed.max(1) {
            let turn = helm(&passage.end).clamp(-field.params.sharpest_turn, field.params.sharpest_turn);
            if turn != 0 {
                passage.turn(field, ship, turn);
            }
            if speed > 0 && passage.ending == Ending::Clear {
                passage.run(field, ship, turn != 0);
            }
            if passage.ending != Ending::Clear {
                break;
            }
        }
        passage
    }

    pub(crate) fn is_safe(&self) -> bool {
        matches!(self.ending, Ending::Clear | Ending::Leaves(_))
    }

    fn turn(&mut self, field: Field, ship: Piece, degrees: i32) {
        let turned = self.end.facing(self.end.facing.turned(degrees));
        self.ending = meets(field, ship, &turned);
        if self.is_safe() {
            self.end = turned;
        }
    }

    fn run(&mut self, field: Field, ship: Piece, has_turned: bool) {
        let (start, unit) = (self.end, field.params.unit);
        let ahead = |distance| start.at(start.centre.offset(start.facing, distance, Length::ZERO));
        let after = |distance: Length| {
            let swept = Base { depth: start.depth + distance, ..ahead(distance / 2) };
            // Rounding can put the ship a hair outside the water that it swept.
            let mut endings = [swept, ahead(distance)].into_iter().map(|water| meets(field, ship, &water));
            endings.find(|ending| *ending != Ending::Clear)
        };
        self.end = ahead(unit);
        if let Some(ending) = after(unit) {
            let part = |share: f64| Length::rounded(unit.as_inches() * share);
            let clear = part(last_moment(0.0, 1.0, |share| after(part(share)).is_none()));
            (self.end, self.ending) = (ahead(clear), after(clear + HAIR).unwrap_or(ending));
        }
        if !has_turned && self.path.len() > 1 {
            self.path.pop();
        }
        self.path.push(self.end.centre);
    }
}

/// What a ship would meet if it covered `water`.
fn meets(field: Field, ship: Piece, water: &Base) -> Ending {
    let ground = field.ground;
    if let Some(other) = field.others(ship.no).find(|other| other.base.overlaps(water)) {
        return Ending::Collides(other.no);
    }
    if is_ashore(ground, water) {
        return Ending::Aground;
    }
    let beyond = water.corners().into_iter().filter(|corner| !ground.contains(*corner));
    match beyond.flat_map(|corner| ground.edges_at(corner)).next() {
        // The north edge is the coast, whether or not the map draws land there.
        Some(Edge::North) => Ending::Aground,
        Some(edge) => Ending::Leaves(edge),
        None => Ending::Clear,
    }
}

pub(crate) fn is_ashore(ground: &Ground, base: &Base) -> bool {
    let crosses_a_shore = ground.features(Terrain::Land).any(|(_, land)| {
        let margin = land.width.unwrap_or_default();
        let base = Base { width: base.width + margin, depth: base.depth + margin, ..*base };
        let closing = land.points.last().zip(land.points.first()).filter(|_| land.width.is_none());
        let mut shores = Polyline(&land.points).segments().chain(closing.map(|(last, first)| (*last, *first)));
        shores.any(|(from, to)| base.blocks(from, to))
    });
    crosses_a_shore || ground.at(base.centre).has(Terrain::Land)
}
