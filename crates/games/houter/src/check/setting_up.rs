//! Checks the orders that come before turn 1.

use super::moving::Goal;
use super::{Checker, is_for_brigade, refuse};
use crate::plan::Placing;
use crate::*;

/// The train is put on the track at the nearest point, if that is this near to the point named.
const NEAR_TRACK: Length = Length::inches(3);

impl Checker<'_> {
    /// `houter.deploy`
    pub(super) fn deploy(
        &mut self,
        order: &Directive<Action>,
        to: Option<&Destination>,
        facing: Option<Facing>,
        shape: Option<Shape>,
    ) -> Result<(), Refusal> {
        let board = &self.table.board;
        let units = order.for_each(|id| {
            let unit = self.ready(id)?;
            Ok(unit.shaped(self.shape_for(unit, shape, order)?))
        })?;
        let goal = to.map(|to| self.goal(to, rule::DEPLOY)).transpose()?;
        let goal = goal.unwrap_or_else(|| Goal::Point(mean(units.iter().map(|unit| unit.centre))));
        let facing = facing.or_else(|| shape.and(units.first().map(|unit| unit.facing)));
        let mut placings = BTreeMap::new();
        for (unit, base) in units.iter().zip(self.stations(&units, goal, facing, shape)) {
            let base = if unit.kind == Kind::Train { self.on_track(unit, base)? } else { board.ground.keep_on(base) };
            if let Some(fault) = deployment::fault(board, unit, &base) {
                return Err(self.refuse(unit, rule::DEPLOY, fault));
            }
            placings.insert(unit.id.clone(), Placing { base, shape: unit.shape });
        }
        self.plan.placings.extend(placings);
        Ok(())
    }

    fn on_track(&self, train: &Unit, wanted: Base) -> Result<Base, Refusal> {
        let railway = &self.table.board.setup.railway;
        let nearest = railway.nearest_point(wanted.centre);
        if nearest.distance_to(wanted.centre) > NEAR_TRACK {
            let why = format!("must stand on the track; the nearest point of it is {nearest}");
            return Err(self.refuse(train, rule::DEPLOY, why));
        }
        Ok(railway.train_base_near(wanted.centre))
    }

    /// `houter.entry`
    pub(super) fn enter(
        &mut self,
        order: &Directive<Action>,
        at: &PlaceId,
        shape: Option<Shape>,
    ) -> Result<(), Refusal> {
        let entry_points = &self.table.board.setup.entry_points;
        let first = &self.field.units[&order.pieces[0]];
        if !is_for_brigade(order) {
            let why =
                format!("marches on with its brigade; name the formation {} instead", quoted(first.brigade.as_str()));
            return Err(self.refuse(first, rule::ENTRY, why).at("piece"));
        }
        let Some(entry) = entry_points.iter().position(|entry| entry.id == *at) else {
            let known = one_of(entry_points.iter().map(|entry| quoted(entry.id.as_str())));
            let why = format!("there is no entry point {}; choose {known}.", quoted(at.as_str()));
            return Err(refuse(rule::ENTRY, why).at("at"));
        };
        let point = &entry_points[entry];
        if self.plan.arrivals.iter().filter(|arrival| arrival.entry == entry).count() >= point.brigades {
            let most = counted(point.brigades as u32, "brigade");
            let why = format!("at most {most} may use {}. Send this one to another point.", point.name);
            return Err(refuse(rule::ENTRY, why).at("at"));
        }
        let shapes = order
            .for_each(|id| Ok(self.shape_for(&self.field.units[id], shape, order)?.map(|shape| (id.clone(), shape))))?;
        let shapes = shapes.into_iter().flatten().collect();
        self.plan.arrivals.push(Arrival { brigade: first.brigade.clone(), entry, shapes });
        Ok(())
    }

    /// `houter.ammunition`
    pub(super) fn ammunition(&mut self, order: &Directive<Action>, canister: u32) -> Result<(), Refusal> {
        let guns = order.for_each(|id| {
            let unit = &self.field.units[id];
            match self.table.seen.known.rounds.get(id).map(|rounds| rounds.shot + rounds.canister) {
                None => Err(self.refuse(unit, rule::AMMUNITION, "is not a gun, so it has no rounds to divide")),
                Some(rounds) if canister > rounds && !is_for_brigade(order) => Err(self
                    .refuse(unit, rule::AMMUNITION, format!("has {rounds} rounds; ask for 0 to {rounds} of canister"))
                    .at("canister")),
                Some(_) => Ok((id.clone(), canister)),
            }
        })?;
        self.plan.canister.extend(guns);
        Ok(())
    }
}
