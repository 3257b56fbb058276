//! Moves that nobody ordered: falling back, and running away.

use super::{Gait, Stride};
use crate::*;

impl Turn<'_, '_> {
    /// Straight away from `threat` without turning round, over any ground that the unit can enter.
    pub(crate) fn fall_back(&mut self, id: &PieceId, threat: Point, distance: Length) {
        let (ground, unit) = (&self.board.ground, &self.field.units[id]);
        let behind = unit.centre.offset(threat.bearing_to(unit.centre), distance, Length::ZERO);
        let trip = Trip::plan(ground, unit.centre, &[behind], &|kinds| unit.pace(kinds).map(|_| distance), 0.0);
        let mut stride = Stride::new(trip).facing(unit.facing);
        let base = stride.finish(ground, self.field, unit);
        self.secrets.marches.remove(id);
        self.put(id, base);
        self.settle_and_tell(vec![(Gait::FallBack, api::Move { piece: id.clone(), path: stride.path() })]);
    }

    /// `houter.morale`: a routed unit runs for its own edge, and is lost if it gets there.
    pub(crate) fn run(&mut self, id: &PieceId) {
        let (ground, unit) = (&self.board.ground, &self.field.units[id]);
        let edge = if unit.side == Army::Confederate { Edge::North } else { Edge::South };
        let pace = |kinds| unit.running_pace(kinds);
        let waypoints = ground.route(unit.centre, ground.on_edge(edge, unit.centre), &pace);
        let mut stride = Stride::new(Trip::plan(ground, unit.centre, &waypoints, &pace, 0.0)).leaving_by(Some(edge));
        let base = stride.finish(ground, self.field, unit);
        self.put(id, base);
        self.settle_and_tell(vec![(Gait::Run, api::Move { piece: id.clone(), path: stride.path() })]);
        if stride.has_left() {
            self.take_off(id, Presence::Fled);
            self.cx.tell(Public(self.does(id, "fled", "flees the field.").rule(rule::MORALE)));
        }
    }
}
