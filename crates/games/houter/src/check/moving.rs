//! Checks `move` orders, and works out where each unit of a brigade is to go.

use sandtable_rules::ground::formation;

use super::{Checker, is_for_brigade, refuse};
use crate::*;

const MAX_PATH_POINTS: usize = 64;
/// Between the units of a brigade that is told to take a shape.
const INTERVAL: Length = Length::hundredths(50);

/// A destination, once any name in it has been looked up.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Point(Point),
    Alongside(Base),
}

impl Checker<'_> {
    pub(super) fn march(&mut self, order: &Directive<Action>, wanted: &Move) -> Result<(), Refusal> {
        if wanted.throttle.is_some() || wanted.branch.is_some() || wanted.reverse || wanted.distance.is_some() {
            let why =
                "`throttle`, `branch`, `reverse` and `distance` are for the train alone. Give a `to` or a `path`.";
            return Err(refuse(rule::MOVEMENT, why));
        }
        if wanted.path.len() > MAX_PATH_POINTS {
            let why = format!("a path has at most {MAX_PATH_POINTS} points. A single `to` finds its own way.");
            return Err(refuse(rule::MOVEMENT, why).at("path"));
        }
        let ground = &self.table.board.ground;
        let mut via: Vec<Point> = wanted.path.iter().map(|&point| ground.clamp(point)).collect();
        let named = wanted.to.as_ref().map(|to| self.goal(to, rule::MOVEMENT)).transpose()?;
        let goal = named.or_else(|| via.pop().map(Goal::Point));
        if goal.is_none() && wanted.shape.is_none() && wanted.facing.is_none() {
            let why = "a move needs a `to`, a `path`, a `shape` or a `facing`. To stay put, use `hold`.";
            return Err(refuse(rule::MOVEMENT, why));
        }

        let units = order.for_each(|id| {
            let unit = self.ready(id)?;
            let unit = unit.shaped(self.shape_for(unit, wanted.shape, order)?);
            self.can_go(&unit, goal, is_for_brigade(order)).map(|()| unit)
        })?;
        let stations = goal.map(|goal| self.stations(&units, goal, wanted.facing, wanted.shape));
        for (index, unit) in units.iter().enumerate() {
            let station = stations.as_ref().map(|stations| stations[index]);
            // A lone unit sent to a point ends facing the way that it went, unless it is told otherwise.
            let keeps_station = units.len() > 1 || matches!(goal, Some(Goal::Alongside(_)));
            let facing = station.filter(|_| keeps_station).map(|station| station.facing).or(wanted.facing);
            let end = station.map(|station| station.centre);
            let (via, to) =
                if named.is_some() { (via.clone(), end) } else { (via.iter().copied().chain(end).collect(), None) };
            self.plan.tasks.insert(unit.id.clone(), Task::Move(Heading { via, to, shape: unit.shape, facing }));
        }
        Ok(())
    }

    fn can_go(&self, unit: &Unit, goal: Option<Goal>, with_brigade: bool) -> Result<(), Refusal> {
        let rule = if unit.kind.is_wagon() { rule::WAGON_MOVE } else { rule::MOVEMENT };
        match goal {
            _ if unit.kind == Kind::Train => {
                Err(self.refuse(unit, rule::TRAIN_START, "keeps to its rails; give it an order of its own"))
            }
            Some(_) if !unit.can_move() => {
                Err(self.refuse(unit, rule::CREW_HIT, "has no horses left, so it cannot move"))
            }
            Some(Goal::Point(point)) if !with_brigade && !unit.can_stand_at(&self.table.board.ground, point) => {
                let why = "wheels never enter woods, and cross a river only at a bridge or ford";
                Err(self.refuse(unit, rule, format!("cannot go to {point}: {why}")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn goal(&self, to: &Destination, rule: &'static str) -> Result<Goal, Refusal> {
        let ground = &self.table.board.ground;
        let piece = if let Destination::Named(id) = to { self.field.base_of(id.as_str()) } else { None };
        match piece {
            Some(base) => Ok(Goal::Alongside(base)),
            None => Ok(Goal::Point(ground.clamp(ground.locate(to, rule, |_| None)?))),
        }
    }

    /// A brigade's units take the shape if they can. Told to form column, its cavalry mount and its guns limber.
    pub(super) fn shape_for(
        &self,
        unit: &Unit,
        wanted: Option<Shape>,
        order: &Directive<Action>,
    ) -> Result<Option<Shape>, Refusal> {
        let shapes = unit.kind.shapes();
        match wanted {
            Some(shape) if shapes.contains(&shape) => Ok(wanted),
            Some(Shape::Column) if is_for_brigade(order) => Ok(shapes.first().copied()),
            Some(_) if !is_for_brigade(order) => {
                let why = match shapes {
                    [] => "has no shape to change; leave it out".into(),
                    _ => format!("can be {}", one_of(shapes.iter().map(|&shape| quoted(word(&shape))))),
                };
                Err(self.refuse(unit, rule::ORDERS, why).at("shape"))
            }
            _ => Ok(None),
        }
    }

    /// Where each unit is to stand. A brigade keeps its arrangement, unless it is told to take a shape.
    pub(super) fn stations(
        &mut self,
        units: &[Unit],
        goal: Goal,
        facing: Option<Facing>,
        shape: Option<Shape>,
    ) -> Vec<Base> {
        let ground = &self.table.board.ground;
        let bases: Vec<Base> = units.iter().map(Unit::base).collect();
        let point = match goal {
            Goal::Point(point) => point,
            Goal::Alongside(target) => return units.iter().map(|unit| self.berth(unit, &target)).collect(),
        };
        let onward = facing.unwrap_or_else(|| mean(bases.iter().map(|base| base.centre)).bearing_to(point));
        let wanted = match shape {
            // All make for the very point, so that each can leave the table there.
            _ if units.len() == 1 || ground.edges_at(point).next().is_some() => {
                return bases.iter().map(|base| base.at(point).facing(facing.unwrap_or(base.facing))).collect();
            }
            Some(Shape::Column | Shape::Limbered) => formation::in_file(&bases, point, onward, INTERVAL),
            Some(_) => formation::abreast(&bases, point, onward, INTERVAL),
            None => formation::keep_shape(&bases, point, facing),
        };
        let mut stations: Vec<Base> = Vec::new();
        for (unit, base) in units.iter().zip(wanted) {
            let is_free = |base: &Base| stations.iter().all(|other| !base.overlaps(other));
            let fits = |base: &Base| is_free(base) && ground.holds(base) && unit.can_stand_at(ground, base.centre);
            stations.push(placement::nearest_fit(ground.keep_on(base), fits));
        }
        stations
    }

    fn berth(&mut self, unit: &Unit, target: &Base) -> Base {
        let ground = &self.table.board.ground;
        let others = self.field.solids().filter(|(id, _)| **id != unit.id).map(|(_, base)| base);
        let is_free = placement::clear_of(others.chain(self.berths.iter().copied()).collect(), Base::overlaps);
        let fits = |base: &Base| is_free(base) && ground.holds(base) && unit.can_stand_at(ground, base.centre);
        let here = Some(unit.base()).filter(|base| base.touches(target) && fits(base));
        let berth = here.or_else(|| placement::alongside(unit.base(), target, fits));
        let berth = berth.unwrap_or_else(|| placement::nearest_fit(unit.base().at(target.centre), fits));
        self.berths.push(berth);
        berth
    }
}
