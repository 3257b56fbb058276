//! The table as San Juan Hill's players read it.

use std::collections::BTreeMap;

use crate::SanJuan;
use sandtable_api::sanjuan::Rank;
use sandtable_api::{FormationId, Length, Piece, PieceId, Point, Terrain};
use sandtable_rules::Table;
use sandtable_rules::ground::{Base, Geometry, Ground, mean};

pub(super) const MOVE: Length = Length::inches(12);
/// A gap this near to where a figure would meet the wire will serve it.
const NEAR_GAP: Length = Length::inches(3);

/// A soldier or gun on the table.
pub(super) struct Figure<'a> {
    pub(super) id: &'a PieceId,
    pub(super) unit: &'a FormationId,
    pub(super) at: Point,
    pub(super) is_american: bool,
    pub(super) is_soldier: bool,
    /// Officers and flag bearers fight better.
    pub(super) leads: bool,
    pub(super) pinned: bool,
    pub(super) has_moved: bool,
}

impl<'a> Figure<'a> {
    pub(super) fn of(id: &'a PieceId, piece: &'a Piece) -> Option<Self> {
        Some(Self {
            id,
            unit: piece.formation.as_ref()?,
            at: piece.centre()?,
            is_american: *piece.side.as_ref()? == "american",
            is_soldier: piece.kind == "soldier",
            leads: piece.facts.sanjuan.rank.is_some_and(|rank| rank != Rank::Private),
            pinned: piece.facts.sanjuan.pinned,
            has_moved: piece.facts.sanjuan.has_moved,
        })
    }
}

pub(super) struct Hill {
    summit: usize,
    pub(super) middle: Point,
    pub(super) corners: Vec<Point>,
}

pub(super) struct Slope<'a> {
    pub(super) table: &'a Table<SanJuan>,
    pub(super) figures: Vec<Figure<'a>>,
    pub(super) hills: Vec<Hill>,
    pub(super) blockhouse: Option<Base>,
    /// The American moves still to be made, this turn's included until it has been.
    pub(super) moves_left: i32,
    gaps: Vec<Point>,
}

impl<'a> Slope<'a> {
    pub(super) fn new(table: &'a Table<SanJuan>, pieces: &'a BTreeMap<PieceId, Piece>, moves_left: u32) -> Self {
        let hill = |(summit, feature): (usize, &sandtable_api::Feature)| Hill {
            summit,
            middle: mean(feature.points.iter().copied()),
            corners: feature.points.clone(),
        };
        Self {
            table,
            figures: pieces.iter().filter_map(|(id, piece)| Figure::of(id, piece)).collect(),
            hills: table.board.ground.features(Terrain::Summit).map(hill).collect(),
            blockhouse: pieces.get("blockhouse").and_then(Base::of),
            moves_left: moves_left as i32,
            gaps: pieces.values().filter(|piece| piece.kind == "gap").filter_map(Piece::centre).collect(),
        }
    }

    pub(super) fn ground(&self) -> &'a Ground {
        &self.table.board.ground
    }

    pub(super) fn attackers(&self) -> impl Iterator<Item = &Figure<'a>> + Clone {
        self.figures.iter().filter(|figure| figure.is_american && figure.is_soldier)
    }

    pub(super) fn defenders(&self) -> impl Iterator<Item = &Figure<'a>> + Clone {
        self.figures.iter().filter(|figure| !figure.is_american)
    }

    pub(super) fn is_on(&self, hill: &Hill, point: Point) -> bool {
        self.ground().covers(hill.summit, point)
    }

    pub(super) fn is_indoors(&self, figure: &Figure) -> bool {
        self.blockhouse.is_some_and(|walls| walls.distance_to_point(figure.at) == Length::ZERO)
    }

    /// The point that an attacker must come up against to fight a defender.
    pub(super) fn berth(&self, defender: &Figure, from: Point) -> Point {
        self.blockhouse.filter(|_| self.is_indoors(defender)).map_or(defender.at, |walls| walls.nearest_to(from))
    }

    /// The moves that an American needs to come within an inch of a point. Uncut wire ends one of them.
    pub(super) fn moves_between(&self, from: Point, to: Point) -> i32 {
        let inch = Length::inches(1);
        let moves = |length: Length| (length.as_inches() / MOVE.as_inches()).ceil().max(0.0) as i32;
        let stretches = self.ground().stretches(from, to).into_iter();
        let mut wires = stretches.filter(|(_, kinds)| kinds.has(Terrain::Wire)).map(|(end, _)| end);
        let is_uncut = |wire: &Point| self.gaps.iter().all(|gap| gap.distance_to(*wire) > NEAR_GAP);
        match wires.rfind(is_uncut).filter(|wire| from.distance_to(*wire) > inch * 3 / 2) {
            Some(wire) => moves(from.distance_to(wire) - inch) + moves(wire.distance_to(to)),
            None => moves(from.distance_to(to) - inch),
        }
    }
}
