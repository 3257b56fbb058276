//! Chargers: each steers at its target every impulse, and stops at the first enemy that it touches.

use crate::*;

pub(super) struct Charger {
    id: PieceId,
    target: PieceId,
    path: Vec<Point>,
    /// It has run up against a train that it cannot fight.
    baulked: bool,
}

impl Charger {
    pub(super) fn into_move(mut self) -> api::Move {
        self.path.dedup();
        api::Move { piece: self.id, path: self.path }
    }
}

impl Unit {
    /// A whole turn's charge at a base that stands still.
    pub(crate) fn charge_at(&self, board: &Board, target: &Base) -> Trip {
        let pace = |kinds| self.pace(kinds).map(|rate| rate + board.setup.params.charge_bonus);
        Trip::plan(&board.ground, self.centre, &[target.nearest_to(self.centre)], &pace, 0.0)
    }

    /// How far a charge carries it over the ground that it stands on.
    pub(crate) fn charge_reach(&self, board: &Board) -> Length {
        self.pace(board.ground.at(self.centre)).unwrap_or_default() + board.setup.params.charge_bonus
    }
}

/// `houter.train-assault`: infantry may charge a slow train, and cavalry no train at all.
pub(crate) fn can_fight(params: &Params, field: &Field, charger: &Unit, target: &Unit) -> bool {
    target.kind != Kind::Train || (charger.kind == Kind::Infantry && field.train.speed <= params.fastest_charged)
}

impl Turn<'_, '_> {
    pub(super) fn chargers(&self) -> Vec<Charger> {
        let charger = |(id, task): (PieceId, Task)| match task {
            Task::Charge(target) => {
                Some(Charger { path: vec![self.field.units[&id].centre], id, target, baulked: false })
            }
            _ => None,
        };
        self.live_tasks().into_iter().filter_map(charger).collect()
    }

    pub(super) fn press_charge(&mut self, charger: &mut Charger) {
        let (field, ground) = (&*self.field, &self.board.ground);
        let (unit, target) = (&field.units[&charger.id], &field.units[&charger.target]);
        if charger.baulked || !target.is_on_table() || self.is_held(&unit.id) {
            return;
        }
        let enemies: Vec<&Unit> = field.enemies_of(unit.side).collect();
        let is_clear = |base: &Base| enemies.iter().all(|enemy| !base.overlaps(&enemy.base()));
        let trip = unit.charge_at(self.board, &target.base());
        let (from, impulse) = (unit.base(), 1.0 / f64::from(IMPULSES));
        let wheeled = trip.at(impulse).1.map(|heading| from.facing(heading)).filter(is_clear).unwrap_or(from);
        let at = |moment| ground.keep_on(wheeled.at(trip.at(moment).0));
        let base = if from.touches(&target.base()) {
            from
        } else {
            // A quarter of an impulse at a time, so that fast cavalry cannot leap a thin line.
            let blocked =
                (1..=4).map(|quarter| impulse * f64::from(quarter) / 4.0).find(|&moment| !is_clear(&at(moment)));
            at(blocked.map_or(impulse, |blocked| placement::last_moment(0.0, blocked, |moment| is_clear(&at(moment)))))
        };
        let touched = [target].into_iter().chain(enemies.iter().copied()).find(|enemy| base.touches(&enemy.base()));
        match touched {
            Some(enemy) if can_fight(self.params, field, unit, enemy) => {
                self.contacts.push((unit.id.clone(), enemy.id.clone()))
            }
            Some(_) => charger.baulked = true,
            None => {}
        }
        charger.path.push(base.centre);
        self.put(&charger.id, base);
    }

    /// `houter.orders`: a charger shaken by fire falls back, with no impact.
    pub(crate) fn recoil_shaken_chargers(&mut self) {
        for Charger { id, target, .. } in self.chargers() {
            if self.field.units[&id].morale == Morale::Shaken && !self.rammed.contains(&id) {
                self.tasks.insert(id.clone(), Task::Recoil);
                self.contacts.retain(|(charger, _)| *charger != id);
                self.cx.tell(Public(self.does(&id, "charge_stopped", "falters under fire, and its charge fails.")));
                self.fall_back(&id, self.field.units[&target].centre, self.params.recoil);
            }
        }
    }

    /// Every unit that [`Self::has_charged`] this one.
    pub(crate) fn chargers_of(&self, id: &PieceId) -> impl Iterator<Item = &PieceId> {
        let met = self.contacts.iter().filter(move |(_, target)| target == id).map(|(charger, _)| charger);
        let sent = self.tasks.iter().filter(move |(_, task)| matches!(task, Task::Charge(target) if target == id));
        met.chain(sent.map(|(charger, _)| charger))
    }

    /// Whether a unit is charging, and has met `enemy` in doing so.
    pub(crate) fn has_charged(&self, id: &PieceId, enemy: &PieceId) -> bool {
        let met = self.contacts.iter().any(|(charger, target)| charger == id && target == enemy);
        met || matches!(self.tasks.get(id), Some(Task::Charge(target)) if target == enemy)
    }
}
