//! What a player can work out about moves that have not been made. It changes nothing.

use sandtable_api::belmont::Shape;
use sandtable_api::{Length, Point};

use super::field::{Field, Piece};
use super::plan::{Goal, March};
use super::terrain;
use sandtable_rules::ground::Geometry;

impl<'a> Field<'a> {
    /// A unit as it would stand after finding its way toward a point, if no friend were in the way.
    pub fn after_marching(self, unit: Piece<'a>, to: Point, shape: Option<Shape>) -> Option<Piece<'a>> {
        self.after(
            unit,
            March { piece: unit.number, shape, path: Vec::new(), goal: Some(Goal::Point(to)), facing: None },
        )
    }

    /// The same, going in a straight line.
    pub fn after_stepping(self, unit: Piece<'a>, to: Point, shape: Option<Shape>) -> Option<Piece<'a>> {
        self.after(unit, March { piece: unit.number, shape, path: vec![to], goal: None, facing: None })
    }

    fn after(self, mut unit: Piece<'a>, march: March) -> Option<Piece<'a>> {
        (unit.base, unit.shape) = (self.unhindered(&march), march.shape.or(unit.shape));
        let can_stand =
            self.ground.holds(&unit.base) && terrain::can_stand(unit.kind, self.ground.at(unit.base.centre));
        (can_stand && !self.touches_enemy(unit, &unit.base)).then_some(unit)
    }

    /// A unit as it would stand after a straight charge, if that would reach. Either may be only supposed to be there.
    pub fn after_charging(self, mut unit: Piece<'a>, enemy: Piece<'a>) -> Option<Piece<'a>> {
        let full = self.full_move(unit);
        if !unit.kind.can_charge() || !unit.base.is_within(full, &enemy.base) {
            return None;
        }
        let (from, nearest) = (unit.base.centre, enemy.base.nearest_to(unit.base.centre));
        let run = (from.distance_to(nearest) - unit.base.depth / 2).max(Length::ZERO);
        let to = from.toward(nearest, run);
        let arrives = run <= full && self.distance_covered(unit, &[from, to], full) >= from.distance_to(to);
        (unit.base, unit.charged) = (unit.base.at(to).facing(from.bearing_to(nearest)), Some(enemy.number));
        arrives.then_some(unit)
    }

    /// Either may be only supposed to be there.
    pub fn can_hit(self, firer: Piece<'a>, target: Piece<'a>) -> bool {
        firer.can_shoot() && self.hindrance(firer, target).is_none()
    }
}

impl Piece<'_> {
    /// `belmont.morale`
    pub fn hits_to_break(&self) -> u32 {
        (self.figures + self.full_figures / 2 + 1).saturating_sub(self.full_figures).max(1)
    }
}
