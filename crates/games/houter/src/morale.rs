//! `houter.morale`: tests, routs and rallies.

use sandtable_api::houter::Morale;
use sandtable_api::{Length, PieceId};

use super::event::Event;
use super::turn::Turn;
use super::{Kind, Presence, Unit, rule};
use sandtable_rules::engine::Throw;

/// A rout within this distance shakes friends, and an enemy within it prevents a rally.
const NEARBY: Length = Length::inches(6);

/// What a unit has been through in one phase.
#[derive(Clone, Copy, Default)]
pub(super) struct Strain {
    pub(super) hits: u32,
    pub(super) lost_stand: bool,
    pub(super) flanked: bool,
    saw_rout: bool,
    tested: bool,
}

impl Strain {
    fn calls_for_test(self, unit: &Unit) -> bool {
        let enough_hits = if unit.kind.is_regiment() { 2 } else { 1 };
        let can_break = unit.takes_orders() && unit.kind != Kind::Train;
        can_break && !self.tested && (self.lost_stand || self.hits >= enough_hits || self.saw_rout)
    }
}

impl Turn<'_, '_> {
    /// Ends a phase: each unit that has cause tests once, and a rout may give its neighbours cause.
    pub(super) fn test_morale(&mut self) {
        while let Some((id, strain)) =
            self.strain.iter_mut().find(|(id, strain)| strain.calls_for_test(&self.field.units[*id]))
        {
            strain.tested = true;
            let (id, flanked) = (id.clone(), strain.flanked);
            let is_shaken = self.field.units[&id].morale == Morale::Shaken;
            let failure = if is_shaken { ["routs", "It breaks!"] } else { ["shaken", "It is shaken."] };
            match self.morale_roll(Event::TestsMorale(id.clone()), &id, flanked, ["passes", "It stands firm."], failure)
            {
                true => {}
                false if is_shaken => self.rout(&id),
                false => self.field.unit_mut(&id).morale = Morale::Shaken,
            }
        }
        self.strain.clear();
    }

    /// It passes if 2D6 beats its morale level.
    fn morale_roll(
        &mut self,
        event: Event,
        id: &PieceId,
        flanked: bool,
        pass: [&'static str; 2],
        fail: [&'static str; 2],
    ) -> bool {
        let unit = &self.field.units[id];
        let level = (unit.bmp + unit.stands_lost()) as i32
            + if unit.morale == Morale::GoodOrder { 0 } else { 2 }
            + if flanked { 2 } else { 0 }
            - if self.field.is_in_cover(&self.board.ground, unit, None) { 1 } else { 0 };
        self.cx.test(Throw::d6(rule::MORALE, 2).needing(level + 1), event, pass, fail)
    }

    pub(super) fn rout(&mut self, id: &PieceId) {
        self.cancel_orders(id);
        let unit = self.field.unit_mut(id);
        unit.morale = Morale::Routed;
        let (side, base) = (unit.side, unit.base());
        if unit.kind.is_troops() {
            self.cx.tell(Event::Routs(id.clone()));
        } else {
            self.abandon(id);
        }
        for friend in self.field.units_of(side).filter(|friend| friend.base().is_within(NEARBY, &base)) {
            self.strain.entry(friend.id.clone()).or_default().saw_rout = true;
        }
    }

    /// Phase 2. A routed unit that does not rally runs.
    pub(super) fn run_or_rally(&mut self) {
        let is_unsteady = |unit: &&Unit| unit.presence == Presence::OnTable && unit.morale != Morale::GoodOrder;
        let unsteady: Vec<PieceId> = self.field.on_table().filter(is_unsteady).map(|unit| unit.id.clone()).collect();
        for id in unsteady {
            let unit = &self.field.units[&id];
            let is_routed = unit.morale == Morale::Routed;
            let (better, pass, fail) = match is_routed {
                true => (Morale::Shaken, ["rallies", "It rallies, but is still shaken."], ["fails", "It runs on."]),
                false => {
                    (Morale::GoodOrder, ["rallies", "It is back in good order."], ["fails", "It is still shaken."])
                }
            };
            if !self.field.has_enemy_within(NEARBY, unit)
                && self.morale_roll(Event::Rallies(id.clone()), &id, false, pass, fail)
            {
                self.field.unit_mut(&id).morale = better;
            } else if is_routed {
                self.run(&id);
            }
        }
    }
}
