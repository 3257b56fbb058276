//! The movement phase: everything moves at once, in ten equal impulses.

mod charge;
mod keeper;
mod narration;
mod retreat;
mod stride;

pub(crate) use self::charge::can_fight;
pub(crate) use self::stride::Stride;
use crate::pace::is_road;
use crate::*;

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    March,
    Charge,
    Disengage,
    FallBack,
    Run,
}

/// A unit that follows a path this turn.
struct Marcher {
    id: PieceId,
    gait: Gait,
    march: March,
    stride: Stride,
    breakdown: Breakdown,
    /// A broken wagon keeps its march until it is mended.
    waits: bool,
}

/// `houter.wagon-breakdown`. The roll waits until the wagon has left the road, for the enemy may halt it first.
#[derive(Clone, Copy, PartialEq)]
enum Breakdown {
    None,
    Possible,
    Happens,
}

/// A unit in its new shape, and how far it will get along its way this turn.
pub(crate) fn set_out(ground: &Ground, unit: &Unit, heading: &Heading) -> (Unit, March, Trip) {
    let shaped = unit.shaped(heading.shape);
    let march = shaped.march(ground, heading);
    let begins = if shaped.shape == unit.shape { 0.0 } else { CHANGE_OF_SHAPE };
    let waypoints = if unit.repair_turns.is_some() { &[][..] } else { &march.waypoints };
    let trip = Trip::plan(ground, unit.centre, waypoints, &|kinds| shaped.pace(kinds), begins);
    (shaped, march, trip)
}

/// `houter.orders`: a full move straight away from the nearest enemy, and the way to face while making it.
pub(crate) fn withdrawal(ground: &Ground, field: &Field, unit: &Unit) -> (Trip, Facing) {
    let facing = field.nearest_enemy(unit).map_or(unit.facing, |enemy| unit.centre.bearing_to(enemy.centre));
    let far_behind = unit.centre.offset(facing, -unit.best_pace() * 2, Length::ZERO);
    (Trip::plan(ground, unit.centre, &[far_behind], &|kinds| unit.pace(kinds), 0.0), facing)
}

pub(crate) fn risks_breakdown(unit: &Unit, trip: &Trip) -> bool {
    unit.kind.is_wagon() && trip.distance_over(|kinds| !is_road(kinds)) > VERGE
}

/// `houter.wagon-breakdown`: whether a wagon breaks down.
pub(crate) fn breakdown_test(params: &Params) -> Test<'_, bool> {
    Test::new(Throw::new(rule::WAGON_BREAKDOWN, 1, 100), |thrown| match thrown.total <= params.breakdown_percent {
        true => Reading::new(true, "breaks", "It breaks down half-way."),
        false => Reading::new(false, "holds", "It holds together."),
    })
}

impl Turn<'_, '_> {
    pub(crate) fn move_everything(&mut self) {
        self.recoil_shaken_chargers();
        let mut run = self.open_throttle();
        let mut marchers = self.marchers();
        let mut chargers = self.chargers();
        self.mend_wagons();
        for impulse in 1..=IMPULSES {
            self.run_train(&mut run, impulse);
            for marcher in &mut marchers {
                self.march_until(marcher, f64::from(impulse) / f64::from(IMPULSES));
            }
            for charger in &mut chargers {
                self.press_charge(charger);
            }
        }

        let mut moves: Vec<(Gait, api::Move)> =
            marchers.iter().map(|marcher| (marcher.gait, self.halt(marcher))).collect();
        moves.extend(chargers.into_iter().map(|charger| (Gait::Charge, charger.into_move())));
        self.settle_and_tell(moves);
        self.end_run(run);
        for marcher in marchers {
            self.leave_or_break_down(&marcher);
        }
        self.test_morale();
    }

    fn marchers(&mut self) -> Vec<Marcher> {
        let able: Vec<Unit> = self.field.on_table().filter(|unit| unit.takes_orders()).cloned().collect();
        self.tell_of_shapes(&able);
        able.iter().filter_map(|unit| self.marcher(unit)).collect()
    }

    fn marcher(&mut self, unit: &Unit) -> Option<Marcher> {
        let (ground, id) = (&self.board.ground, unit.id.clone());
        let heading = match self.tasks.get(&id) {
            Some(Task::Move(heading)) => heading.clone(),
            Some(Task::Disengage) => {
                let (trip, facing) = withdrawal(ground, self.field, unit);
                let stride = Stride::new(trip).facing(facing);
                let (march, breakdown) = (March::default(), Breakdown::None);
                return Some(Marcher { id, gait: Gait::Disengage, march, stride, breakdown, waits: false });
            }
            Some(_) => return None,
            None => self.secrets.marches.remove(&id)?.resumed(),
        };
        let (shaped, march, trip) = set_out(ground, unit, &heading);
        if shaped.shape != unit.shape {
            self.field.unit_mut(&id).shape = shaped.shape;
            self.moved.insert(id.clone());
        }
        let breakdown = if risks_breakdown(unit, &trip) { Breakdown::Possible } else { Breakdown::None };
        let edges = march.waypoints.last().into_iter().flat_map(|&end| ground.edges_at(end));
        let exit = edges.into_iter().find(|&edge| unit.may_leave_by(edge, &self.board.setup, self.field.turn));
        let stride = Stride::new(trip).leaving_by(exit);
        Some(Marcher { id, gait: Gait::March, march, stride, breakdown, waits: unit.repair_turns.is_some() })
    }

    /// `houter.wagon-breakdown`: the crew need no order to mend their wagon.
    fn mend_wagons(&mut self) {
        for wagon in self.field.units.listed_mut().iter_mut().filter(|unit| unit.takes_orders()) {
            if let Some(turns) = wagon.repair_turns {
                wagon.repair_turns = (turns > 1).then(|| turns - 1);
                if wagon.repair_turns.is_none() {
                    let event = self.board.setup.does(&wagon.id, "repaired", "is mended, and can move next turn.");
                    self.cx.tell(Public(event));
                }
            }
        }
    }

    fn march_until(&mut self, marcher: &mut Marcher, moment: f64) {
        if !marcher.stride.has_stopped() && !self.is_held(&marcher.id) {
            let base = marcher.stride.advance(&self.board.ground, self.field, &self.field.units[&marcher.id], moment);
            self.put(&marcher.id, base);
        }
        if marcher.breakdown == Breakdown::Possible && marcher.stride.has_left_road(&self.board.ground) {
            marcher.breakdown = Breakdown::None;
            let event = Public(self.does(&marcher.id, "roll", "jolts across country"));
            if breakdown_test(self.params).roll(event, self.cx) {
                marcher.breakdown = Breakdown::Happens;
                let base = marcher.stride.end_half_way(self.field.units[&marcher.id].base());
                self.put(&marcher.id, base);
            }
        }
    }

    /// Whether a charge or the train has stopped a unit for this turn.
    pub(crate) fn is_held(&self, id: &PieceId) -> bool {
        let in_contact = self.contacts.iter().any(|(charger, target)| charger == id || target == id);
        in_contact || self.rammed.contains(id) || !self.field.units[id].is_on_table()
    }

    pub(crate) fn put(&mut self, id: &PieceId, base: Base) {
        let unit = self.field.unit_mut(id);
        if unit.base() != base {
            unit.stand_on(base);
            self.moved.insert(id.clone());
        }
    }

    /// Ends a marcher's move: it faces as told if it has arrived, and otherwise keeps the rest for next turn.
    fn halt(&mut self, marcher: &Marcher) -> api::Move {
        let Marcher { id, march, stride, .. } = marcher;
        let unit = &self.field.units[id];
        let onward = if marcher.waits { march.waypoints.clone() } else { stride.onward(&march.waypoints) };
        if marcher.gait == Gait::March && !onward.is_empty() && unit.takes_orders() && !self.rammed.contains(id) {
            self.secrets.marches.insert(id.clone(), March { waypoints: onward, facing: march.facing });
        } else if let Some(facing) = march.facing.filter(|_| !self.is_held(id)) {
            self.put(id, unit.base().facing(facing));
        }
        api::Move { piece: id.clone(), path: stride.path() }
    }

    fn leave_or_break_down(&mut self, marcher: &Marcher) {
        let id = &marcher.id;
        if marcher.stride.has_left() {
            self.leave(id);
        } else if marcher.breakdown == Breakdown::Happens && self.field.units[id].is_on_table() {
            let dead = TEAM - self.field.units[id].figures;
            let throw = Throw::d6(rule::WAGON_BREAKDOWN_REPAIR, 1).modified([modifier("dead_crew", dead as i32)]);
            let event = self.does(id, "roll", "lies broken, and its crew reckon the turns to mend it");
            let turns = self.cx.total(throw, Public(event), "turns");
            self.field.unit_mut(id).repair_turns = Some(turns as u32);
        }
    }

    /// `houter.victory`: whatever cargo it has is delivered.
    pub(crate) fn leave(&mut self, id: &PieceId) {
        self.take_off(id, Presence::Left);
        self.cx.tell(Public(self.does(id, "left", "gets away.").rule(rule::VICTORY)));
        if let Some(&cargo) = self.secrets.cargo.get(id) {
            let event = self.does(id, "delivered", format!("delivers {cargo} cargo.")).count(cargo);
            self.cx.tell(Secret(Army::Confederate, event));
        }
    }

    pub(crate) fn take_off(&mut self, id: &PieceId, presence: Presence) {
        self.field.unit_mut(id).presence = presence;
        if *id == self.field.train.id {
            (self.field.train.speed, self.field.train.mending) = (0, None);
        }
        self.cancel_orders(id);
    }
}
