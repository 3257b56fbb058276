//! The table as the computer players size it up.

use crate::*;

/// A gap this near to where a figure would meet the wire will serve it.
const NEAR_GAP: Length = Length::inches(3);

pub(super) struct Slope<'a> {
    pub(super) table: &'a Table,
    pub(super) field: Field<'a>,
    /// The American soldiers, without their guns.
    pub(super) attackers: Vec<Piece<'a>>,
    pub(super) defenders: Vec<Piece<'a>>,
}

pub(super) fn at(figure: &Piece) -> Point {
    figure.base.centre
}

impl<'a> Slope<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        let field = Field::of(table);
        let attackers = field.army(Army::American).filter(|figure| !figure.is_gun()).collect();
        Self { table, field, attackers, defenders: field.army(Army::Spanish).collect() }
    }

    pub(super) fn can_move(&self, figure: &Piece) -> bool {
        !figure.condition.pinned && self.table.commands(&figure.id)
    }

    pub(super) fn defenders_of(&self, hill: &Hill) -> impl Iterator<Item = &Piece<'a>> {
        self.defenders.iter().filter(move |&&defender| self.field.stands_on(hill, defender))
    }

    /// The defenders who are not in the blockhouse.
    pub(super) fn exposed(&self) -> impl Iterator<Item = &Piece<'a>> {
        self.defenders.iter().filter(|&&defender| !self.field.is_indoors(defender))
    }

    /// The point that an attacker must come up against to fight a defender.
    pub(super) fn contact_point(&self, defender: &Piece, from: Point) -> Point {
        if self.field.is_indoors(*defender) { self.field.params.blockhouse.base.nearest_to(from) } else { at(defender) }
    }

    /// The moves that an American needs to come within an inch of a point. Uncut wire ends one of them.
    pub(super) fn moves_between(&self, from: Point, to: Point) -> i32 {
        let (field, inch) = (self.field, Length::inches(1));
        let moves = |length: Length| (length.as_inches() / field.params.pace.as_inches()).ceil().max(0.0) as i32;
        let stretches = field.ground.stretches(from, to).into_iter();
        let mut wires = stretches.filter(|(_, kinds)| kinds.has(Terrain::Wire)).map(|(end, _)| end);
        let is_uncut = |wire: &Point| field.battle.gaps.iter().all(|gap| gap.at.distance_to(*wire) > NEAR_GAP);
        match wires.rfind(is_uncut).filter(|wire| from.distance_to(*wire) > inch * 3 / 2) {
            Some(wire) => moves(from.distance_to(wire) - inch) + moves(wire.distance_to(to)),
            None => moves(from.distance_to(to) - inch),
        }
    }
}
