//! `houter.correction`: the umpire moves a unit, building or marker, or takes it off the table.

use sandtable_rules::engine::{SNAP, ensure_room};

use crate::*;

/// The point of the track that an umpire means.
fn on_track(railway: &Railway, point: Point) -> Result<Point, CorrectionError> {
    let nearest = railway.nearest_point(point);
    if nearest.distance_to(point) > SNAP {
        return Err(CorrectionError::Place(format!("must stay on the track. The nearest point of it is {nearest}.")));
    }
    Ok(nearest)
}

impl Turn<'_, '_> {
    pub(crate) fn correct(&mut self, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
        match (change, self.field.units.get(id).map(|unit| unit.kind)) {
            (Change::Place(base), Some(Kind::Train)) => self.place_train(id, base)?,
            (Change::Place(base), Some(_)) => self.place_unit(id, base)?,
            (Change::Place(base), None) => self.place_fixture(id, base)?,
            (Change::Remove, Some(_)) => self.destroy(id),
            (Change::Remove, None) => self.destroy_fixture(id),
        }
        if let Some((cut, _)) = &self.field.train.mending
            && (id == cut || *id == self.field.train.id)
            && self.field.cut_by_train(&self.board.setup.railway) != Some(cut)
        {
            self.field.train.mending = None;
        }
        Ok(())
    }

    fn place_train(&mut self, id: &PieceId, wanted: Base) -> Result<(), CorrectionError> {
        let (railway, before) = (&self.board.setup.railway, self.field.units[id].base());
        if wanted.centre != before.centre {
            on_track(railway, wanted.centre)?;
            let (line, along) = railway.nearest(wanted.centre);
            self.field.put_train(railway, line, along);
        }
        let base = self.field.units[id].base();
        if ![before.facing, base.facing].contains(&wanted.facing) {
            let why = "faces along its track, and cannot be turned. Leave `facing` out.";
            return Err(CorrectionError::Facing(why.into()));
        }
        self.place_unit(id, base)
    }

    /// It keeps any march or work that it has in hand.
    fn place_unit(&mut self, id: &PieceId, base: Base) -> Result<(), CorrectionError> {
        let (ground, unit) = (&self.board.ground, &self.field.units[id]);
        ensure_room(ground, id, &base, self.field.solids())?;
        if !unit.can_stand_at(ground, base.centre) {
            let why = "would be where wheels cannot go. Keep it out of woods and rivers.";
            return Err(CorrectionError::Place(why.into()));
        }
        if let Some(fault) = deployment::fault(self.board, unit, &base).filter(|_| self.field.stage == Stage::Deploy) {
            return Err(CorrectionError::Place(format!("{fault} until the Confederates have deployed.")));
        }
        let unit = self.field.unit_mut(id);
        (unit.centre, unit.facing) = (base.centre, base.facing);
        Ok(())
    }

    fn place_fixture(&mut self, id: &PieceId, mut base: Base) -> Result<(), CorrectionError> {
        let (Board { ground, setup }, kind) = (self.board, self.field.fixtures[id].kind);
        if kind == FixtureKind::Cut {
            base.centre = on_track(&setup.railway, base.centre)?;
        } else if kind.is_building() {
            ensure_room(ground, id, &base, self.field.solids())?;
        }
        self.field.fixtures.entry(id.clone()).and_modify(|fixture| fixture.base = base);
        Ok(())
    }

    /// A store's cargo is lost with it, and counted in public unless a capture has done so already.
    fn destroy_fixture(&mut self, id: &PieceId) {
        let Some(fixture) = self.field.fixtures.get_mut(id) else { return };
        if matches!(fixture.kind, FixtureKind::Cut | FixtureKind::Works) {
            self.field.fixtures.remove(id);
            return;
        }
        fixture.destroyed = true;
        let cargo = self.secrets.cargo.get(id).copied().filter(|_| !fixture.captured);
        self.reveal_cargo(self.does(id, "destroyed", "is destroyed"), cargo);
    }
}
