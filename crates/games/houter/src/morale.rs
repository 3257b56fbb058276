//! `houter.morale`: tests, routs and rallies.

use crate::*;

/// What a unit has been through in one phase.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strain {
    pub(crate) hits: u32,
    pub(crate) lost_stand: bool,
    pub(crate) flanked: bool,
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
    pub(crate) fn test_morale(&mut self) {
        while let Some((id, strain)) =
            self.strain.iter_mut().find(|(id, strain)| strain.calls_for_test(&self.field.units[*id]))
        {
            strain.tested = true;
            let (id, flanked) = (id.clone(), strain.flanked);
            let is_shaken = self.field.units[&id].morale == Morale::Shaken;
            let failure = if is_shaken { ["routs", "It breaks!"] } else { ["shaken", "It is shaken."] };
            match self.morale_roll(&id, "tests its nerve", flanked, [["passes", "It stands firm."], failure]) {
                true => {}
                false if is_shaken => self.rout(&id),
                false => self.field.unit_mut(&id).morale = Morale::Shaken,
            }
        }
        self.strain.clear();
    }

    /// It passes if 2D6 beats its morale level.
    fn morale_roll(&mut self, id: &PieceId, deed: &str, flanked: bool, [pass, fail]: [[&'static str; 2]; 2]) -> bool {
        let unit = &self.field.units[id];
        let level = (unit.bmp + unit.stands_lost()) as i32
            + if unit.morale == Morale::GoodOrder { 0 } else { 2 }
            + if flanked { 2 } else { 0 }
            - if self.field.is_in_cover(&self.board.ground, unit, None) { 1 } else { 0 };
        self.cx.test(Throw::d6(rule::MORALE, 2).needing(level + 1), Public(self.does(id, "roll", deed)), pass, fail)
    }

    pub(crate) fn rout(&mut self, id: &PieceId) {
        self.cancel_orders(id);
        let unit = self.field.unit_mut(id);
        unit.morale = Morale::Routed;
        let (side, base) = (unit.side, unit.base());
        if unit.kind.is_troops() {
            self.cx.tell(Public(self.does(id, "routed", "routs.").rule(rule::MORALE)));
        } else {
            self.abandon(id);
        }
        for friend in
            self.field.units_of(side).filter(|friend| friend.base().is_within(self.params.morale_reach, &base))
        {
            self.strain.entry(friend.id.clone()).or_default().saw_rout = true;
        }
    }

    /// Phase 2. A routed unit that does not rally runs.
    pub(crate) fn run_or_rally(&mut self) {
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
            let is_pressed =
                self.field.enemies_within(self.params.morale_reach, unit).any(|enemy| enemy.kind.is_troops());
            if !is_pressed && self.morale_roll(&id, "tries to rally", false, [pass, fail]) {
                self.field.unit_mut(&id).morale = better;
            } else if is_routed {
                self.run(&id);
            }
        }
    }
}
