//! `houter.correction`: the umpire moves a unit, building or marker, or takes it off the table.

use std::collections::BTreeMap;

use sandtable_api::{Length, PieceId, Point};

use super::event::Event;
use super::state::State;
use super::turn::Turn;
use super::{Board, FixtureKind, Kind, Railway, Stage, deployment};
use sandtable_rules::engine::{Change, Context, CorrectionError, SNAP, ensure_room};
use sandtable_rules::ground::{Base, Geometry};

pub(super) fn correct(
    board: &Board,
    state: &mut State,
    id: &PieceId,
    change: Change,
    cx: &mut Context<Event>,
) -> Result<(), CorrectionError> {
    let mut turn = Turn::new(board, state, BTreeMap::new(), cx);
    match (change, turn.field.units.get(id).map(|unit| unit.kind)) {
        (Change::Place(base), Some(Kind::Train)) => turn.place_train(id, base)?,
        (Change::Place(base), Some(_)) => turn.place_unit(id, base)?,
        (Change::Place(base), None) => turn.place_fixture(id, base)?,
        (Change::Remove, Some(_)) => turn.destroy(id),
        (Change::Remove, None) => turn.destroy_fixture(id),
    }
    let field = &mut state.field;
    if let Some((cut, _)) = &field.train.mending
        && (id == cut || *id == field.train.id)
        && field.cut_by_train(&board.setup.railway) != Some(cut)
    {
        field.train.mending = None;
    }
    Ok(())
}

/// The line that a point is on, and how far along it.
fn on_track(railway: &Railway, point: Point) -> Result<(usize, Length), CorrectionError> {
    let (line, along) = railway.nearest(point);
    let nearest = railway.path(line).point_at(along);
    if nearest.distance_to(point) > SNAP {
        return Err(CorrectionError::Place(format!("must stay on the track. The nearest point of it is {nearest}.")));
    }
    Ok((line, along))
}

impl Turn<'_, '_> {
    fn place_train(&mut self, id: &PieceId, wanted: Base) -> Result<(), CorrectionError> {
        let (railway, before) = (&self.board.setup.railway, self.field.units[id].base());
        if wanted.centre != before.centre {
            let (line, along) = on_track(railway, wanted.centre)?;
            self.field.put_train(railway, line, along);
        }
        let base = self.field.units[id].base();
        if ![before.facing, base.facing].contains(&wanted.facing) {
            return Err(CorrectionError::Facing(
                "faces along its track, and cannot be turned. Leave `facing` out.".into(),
            ));
        }
        self.place_unit(id, base)
    }

    /// It keeps any march or work that it has in hand.
    fn place_unit(&mut self, id: &PieceId, base: Base) -> Result<(), CorrectionError> {
        let (Board { ground, setup }, unit) = (self.board, &self.field.units[id]);
        ensure_room(ground, id, &base, self.field.solids())?;
        if !unit.can_stand_at(ground, base.centre) {
            return Err(CorrectionError::Place(
                "would be where wheels cannot go. Keep it out of woods and rivers.".into(),
            ));
        }
        if let Some(fault) =
            deployment::fault(&setup.entry_points, ground, unit, &base).filter(|_| self.field.stage == Stage::Deploy)
        {
            return Err(CorrectionError::Place(format!("{fault} until the Confederates have deployed.")));
        }
        let unit = self.field.unit_mut(id);
        (unit.centre, unit.facing) = (base.centre, base.facing);
        Ok(())
    }

    fn place_fixture(&mut self, id: &PieceId, mut base: Base) -> Result<(), CorrectionError> {
        let (Board { ground, setup }, kind) = (self.board, self.field.fixtures[id].kind);
        if kind == FixtureKind::Cut {
            let (line, along) = on_track(&setup.railway, base.centre)?;
            base.centre = setup.railway.path(line).point_at(along);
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
        self.cx.tell(Event::Destroyed { unit: id.clone(), cargo });
    }
}
