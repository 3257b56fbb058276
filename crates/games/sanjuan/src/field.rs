//! What this game asks of the kit's field: figures by unit, and who is on a hill or in the blockhouse.

use crate::*;

#[extend::ext(name = FieldExt)]
pub(crate) impl<'a> Field<'a> {
    /// If it is on the table.
    fn figure(self, no: PieceNo) -> Option<Piece<'a>> {
        Some(self.piece(no)).filter(Piece::is_on_table)
    }

    fn find_figure(self, id: &str) -> Option<Piece<'a>> {
        self.figure(self.forces.number(id)?)
    }

    /// A side's figures on the table, in id order. The kit calls any piece that fights a unit.
    fn army(self, side: Army) -> impl Iterator<Item = Piece<'a>> {
        self.units_of(side)
    }

    /// Its name takes "the" and a plural verb.
    fn unit(self, unit: UnitNo) -> &'a Formation {
        &self.forces.formations[unit]
    }

    fn find_unit(self, id: &str) -> Option<UnitNo> {
        (0..self.params.members.len()).find(|&unit| self.unit(unit).id == id)
    }

    /// In the order of the scenario.
    fn unit_numbers(self, side: Army) -> impl Iterator<Item = UnitNo> {
        (0..self.params.members.len()).filter(move |&unit| self.forces[self.params.members[unit][0]].side == side)
    }

    /// A unit's figures on the table, in id order.
    fn members(self, unit: UnitNo) -> impl DoubleEndedIterator<Item = Piece<'a>> {
        self.params.members[unit].iter().filter_map(move |&no| self.figure(no))
    }

    /// An event whose text is the unit's name and then `deed`.
    fn unit_does(self, unit: UnitNo, kind: &str, rule: &str, deed: String) -> Event {
        let Formation { name, side, .. } = self.unit(unit);
        Event { side: Some(side.clone()), ..Event::new(kind, format!("The {name} {deed}")).rule(rule) }
    }

    fn is_indoors(self, figure: Piece) -> bool {
        self.params.blockhouse.contains(figure.base.centre)
    }

    /// Those of `side` who are in the blockhouse.
    fn garrison(self, side: Army) -> impl Iterator<Item = Piece<'a>> {
        self.army(side).filter(move |&figure| self.is_indoors(figure))
    }

    /// How many of either side are in the blockhouse.
    fn occupancy(self) -> usize {
        self.pieces().filter(|&figure| self.is_indoors(figure)).count()
    }

    /// What an enemy must touch to fight a figure: its base, or the walls if it is in the blockhouse.
    fn front(self, figure: Piece) -> Base {
        if self.is_indoors(figure) { self.params.blockhouse.base } else { figure.base }
    }

    fn stands_on(self, hill: &Hill, figure: Piece) -> bool {
        self.ground.covers(hill.summit, figure.base.centre)
    }

    /// The American moves still to be made, this turn's included until it has been.
    fn moves_left(self) -> i32 {
        (self.params.last_turn - self.battle.turn) as i32 + i32::from(self.battle.phase == Phase::AmericanMove)
    }

    /// The enemy's units that are on the table, the nearest to any of `figures` first.
    fn enemies_by_distance(self, figures: &[Piece]) -> Vec<UnitNo> {
        let nearest = |unit| self.members(unit).map(|enemy| (distance_to_nearest(enemy, figures), enemy.no)).min();
        let enemies = figures.first().into_iter().flat_map(|figure| self.unit_numbers(figure.side.enemy()));
        let mut enemies: Vec<_> = enemies.filter_map(|unit| Some((nearest(unit)?, unit))).collect();
        enemies.sort_unstable();
        enemies.into_iter().map(|(_, unit)| unit).collect()
    }
}

pub(crate) fn distance_to_nearest(figure: Piece, others: &[Piece]) -> Option<Length> {
    others.iter().map(|other| figure.base.distance_to(&other.base)).min()
}

pub(crate) fn middle(figures: &[Piece]) -> Point {
    mean(figures.iter().map(|figure| figure.base.centre))
}
