//! Chargers: each steers at its target every impulse, and stops at the first enemy that it touches.

use sandtable_api::houter::Morale;
use sandtable_api::{Length, Move, PieceId, Point};

use super::IMPULSES;
use crate::event::{Event, Gait};
use crate::plan::Task;
use crate::turn::Turn;
use crate::{Field, Kind, Unit};
use sandtable_rules::ground::{Base, Ground, Trip, placement};

/// `houter.orders`
const CHARGE_BONUS: Length = Length::inches(3);
const RECOIL: Length = Length::inches(1);

pub(super) struct Charger {
    id: PieceId,
    target: PieceId,
    path: Vec<Point>,
    /// It has run up against a train that it cannot fight.
    baulked: bool,
}

impl Unit {
    /// A whole turn's charge at a base that stands still.
    pub(crate) fn charge_at(&self, ground: &Ground, target: &Base) -> Trip {
        let goal = target.nearest_to(self.centre);
        Trip::plan(ground, self.centre, &[goal], &|kinds| self.pace(kinds).map(|rate| rate + CHARGE_BONUS), 0.0)
    }

    /// How far a charge carries it over the ground that it stands on.
    pub fn charge_reach(&self, ground: &Ground) -> Length {
        self.pace(ground.at(self.centre)).unwrap_or_default() + CHARGE_BONUS
    }
}

/// `houter.train-assault`: infantry may charge a slow train, and cavalry no train at all.
fn can_fight(field: &Field, charger: &Unit, target: &Unit) -> bool {
    target.kind != Kind::Train || (charger.kind == Kind::Infantry && field.train.can_be_charged())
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
        let enemies: Vec<&Unit> = field.on_table().filter(|other| other.side != unit.side).collect();
        let is_clear = |base: &Base| enemies.iter().all(|enemy| !base.overlaps(&enemy.base()));
        let trip = unit.charge_at(ground, &target.base());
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
            Some(enemy) if can_fight(field, unit, enemy) => self.contacts.push((unit.id.clone(), enemy.id.clone())),
            Some(_) => charger.baulked = true,
            None => {}
        }
        charger.path.push(base.centre);
        self.put(&charger.id, base);
    }

    pub(super) fn end_charge(&mut self, mut charger: Charger) -> (Gait, Move) {
        charger.path.dedup();
        (Gait::Charge, Move { piece: charger.id, path: charger.path })
    }

    /// `houter.orders`: a charger shaken by fire falls back 1", with no impact.
    pub(crate) fn recoil_shaken_chargers(&mut self) {
        for Charger { id, target, .. } in self.chargers() {
            if self.field.units[&id].morale == Morale::Shaken && !self.rammed.contains(&id) {
                self.tasks.insert(id.clone(), Task::Recoil);
                self.contacts.retain(|(charger, _)| *charger != id);
                self.cx.tell(Event::ChargeStopped(id.clone()));
                self.fall_back(&id, self.field.units[&target].centre, RECOIL);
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
