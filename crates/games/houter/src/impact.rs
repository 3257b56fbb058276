//! `houter.impact`: charges that strike home, melee, and the train running into the enemy.

use crate::fire::read_hits;
use crate::*;

/// How a unit comes to an impact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Charging {
        lost_to_fire: u32,
    },
    Defending,
    /// The train, at this speed.
    Ramming(u32),
}

pub(crate) fn throw(board: &Board, field: &Field, unit: &Unit, enemy: &Unit, role: Role, supports: usize) -> Throw {
    let (lost_to_fire, speed) = match role {
        Role::Charging { lost_to_fire } => (lost_to_fire, 0),
        Role::Defending => (0, 0),
        Role::Ramming(speed) => (0, speed),
    };
    let is_charging = matches!(role, Role::Charging { .. });
    // `houter.train-assault`: the train has no flanks.
    let on_flank = enemy.kind != Kind::Train && !enemy.base().has_in_front(unit.centre);
    let faces_steady_line = enemy.is(Shape::Line) && enemy.morale == Morale::GoodOrder && !on_flank;
    Throw::d6(rule::IMPACT, 2).modified(applying([
        (true, "stands", unit.stands() as i32),
        (true, "bmp", -(unit.bmp as i32)),
        (is_charging, "charging", 1),
        (true, "losses_to_fire", -(lost_to_fire as i32 / 2)),
        (unit.is(Shape::Mounted) && !faces_steady_line, "mounted", 2),
        (is_charging && on_flank, "flank", 3),
        (role == Role::Defending && field.is_in_cover(&board.ground, unit, Some(enemy.centre)), "cover", 2),
        (true, "support", supports.min(board.setup.params.max_supports) as i32),
        (unit.morale == Morale::Shaken, "shaken", -2),
        (unit.is(Shape::Column) || unit.is(Shape::Skirmish), "column_or_skirmish", -2),
        (true, "speed", speed as i32),
    ]))
}

/// The unrouted regiments that could support a unit. `houter.train-assault`: only infantry supports the train.
pub(crate) fn supporters<'a>(field: &'a Field, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> {
    let is_able = |friend: &&Unit| {
        if unit.kind == Kind::Train { friend.kind == Kind::Infantry } else { friend.kind.is_regiment() }
    };
    field.in_command(unit.side).filter(move |friend| friend.id != unit.id).filter(is_able)
}

pub(crate) fn is_near_enough_to_support(params: &Params, friend: &Unit, unit: &Unit) -> bool {
    friend.base().is_within(params.support_reach, &unit.base())
}

impl Turn<'_, '_> {
    /// Of several chargers, the first to touch fights and the rest support.
    pub(crate) fn fight_impacts(&mut self) {
        self.recoil_shaken_chargers();
        if !self.contacts.is_empty() {
            self.cx.tell(Public(Event::new("phase", "The charges go in.")));
        }
        let mut fought: BTreeSet<PieceId> = BTreeSet::new();
        let mut beaten: BTreeSet<PieceId> = BTreeSet::new();
        for (charger, target) in self.contacts.clone() {
            let units = &self.field.units;
            let is_there = units[&charger].takes_orders() && units[&target].is_on_table();
            if is_there && !beaten.contains(&charger) && !beaten.contains(&target) && fought.insert(target.clone()) {
                beaten.extend(self.charge_home(&charger, &target));
            }
        }
        self.test_morale();
    }

    /// Gives the loser, if there is one.
    fn charge_home(&mut self, charger: &PieceId, target: &PieceId) -> Option<PieceId> {
        let role = |id, enemy| match self.has_charged(id, enemy) {
            true => Role::Charging { lost_to_fire: self.lost_to_fire.get(id).copied().unwrap_or_default() },
            false => Role::Defending,
        };
        let margin = self.impact([(charger, role(charger, target)), (target, role(target, charger))])?;
        let (loser, winner) = if margin > 0 { (target, charger) } else { (charger, target) };
        if self.field.units[loser].kind.is_regiment() {
            self.suffer_loss(loser, winner, margin.abs());
        } else {
            self.capture(loser, winner);
        }
        Some(loser.clone())
    }

    /// `houter.train-ram`. Whether the train wins.
    pub(crate) fn ram(&mut self, train: &PieceId, enemy: &PieceId) -> bool {
        let event = self.does(train, "ram", format!("ploughs into {}!", self.name(enemy)));
        self.cx.tell(Public(event.target(enemy).rule(rule::TRAIN_RAM)));
        let margin = self.impact([(train, Role::Ramming(self.field.train.speed)), (enemy, Role::Defending)]);
        if let Some(margin @ 1..) = margin {
            self.suffer_loss(enemy, train, margin);
        }
        margin.is_none_or(|margin| margin > 0)
    }

    /// Rolls until one side is ahead, and gives the attacker's margin. `None` if there is no loser left to suffer.
    fn impact(&mut self, [attack, defence]: [(&PieceId, Role); 2]) -> Option<i32> {
        let (attacker, defender) = (attack.0, defence.0);
        self.engaged.extend([attacker.clone(), defender.clone()]);
        let unit = &self.field.units[defender];
        if !unit.takes_orders() {
            return self.overrun(attacker, defender);
        }
        let is_train = [attacker, defender].contains(&&self.field.train.id);
        loop {
            let margin = self.cx.contest(self.impact_roll(attack, defender), self.impact_roll(defence, attacker));
            if margin != 0 {
                let (loser, winner) = if margin > 0 { (defender, attack) } else { (attacker, defence) };
                let [on, by] = [loser, winner.0].map(|id| &self.field.units[id]);
                let flanked = winner.1 != Role::Defending && !on.base().has_in_front(by.centre);
                self.strain.entry(loser.clone()).or_default().flanked |= flanked;
                return Some(margin);
            }
            // `houter.train-assault`: there is no melee with a train.
            if !is_train {
                self.melee(attacker, defender);
            }
            if [attacker, defender].iter().any(|id| self.field.units[*id].presence != Presence::OnTable) {
                return None;
            }
        }
    }

    /// A routed regiment loses a stand without a roll. A gun or vehicle that nobody defends has simply lost.
    fn overrun(&mut self, attacker: &PieceId, defender: &PieceId) -> Option<i32> {
        let unit = &self.field.units[defender];
        if !unit.kind.is_regiment() {
            return Some(1);
        }
        let stand = unit.stand_size;
        let deed = format!("cuts down {} as it runs.", self.name(defender));
        self.cx.tell(Public(self.does(attacker, "overrun", deed).target(defender)));
        self.take_hits(defender, stand);
        None
    }

    fn impact_roll(&self, (id, role): (&PieceId, Role), enemy: &PieceId) -> (Throw, Told) {
        let (field, unit) = (&*self.field, &self.field.units[id]);
        let is_busy =
            |friend: &Unit| self.contacts.iter().any(|(charger, target)| *charger == friend.id || *target == friend.id);
        let has_same_mark =
            |friend: &Unit| self.contacts.iter().any(|(charger, target)| *charger == friend.id && target == enemy);
        let supports = |friend: &&Unit| {
            has_same_mark(friend) || (!is_busy(friend) && is_near_enough_to_support(self.params, friend, unit))
        };
        let supports = supporters(field, unit).filter(supports).count();
        let event = self.does(id, "roll", format!("meets {}", self.name(enemy))).target(enemy);
        (throw(self.board, field, unit, &field.units[enemy], role, supports), Public(event))
    }

    /// `houter.melee`: a D6 a stand. Both roll before either suffers.
    fn melee(&mut self, first: &PieceId, second: &PieceId) {
        let needs = self.params.melee_needs;
        let scored = [(first, second), (second, first)].map(|(unit, enemy)| {
            let throw = Throw::d6(rule::MELEE, self.field.units[unit].stands()).read_singly().needing(needs as i32);
            let event = self.does(unit, "roll", format!("fights {} hand to hand", self.name(enemy))).target(enemy);
            let hits = |thrown: &Thrown| thrown.dice.iter().filter(|&&die| die >= needs).count() as u32;
            self.cx.roll(throw, Public(event), |thrown| read_hits(hits(thrown)))
        });
        self.take_hits(second, scored[0]);
        self.take_hits(first, scored[1]);
    }

    /// The impact loss table.
    fn suffer_loss(&mut self, loser: &PieceId, winner: &PieceId, margin: i32) {
        let unit = &self.field.units[loser];
        let (figures, routs) = match margin {
            ..=3 => (1, unit.morale == Morale::Routed),
            4..=6 => (2, true),
            _ => (unit.stand_size, true),
        };
        let is_whole_gun = margin >= 7 && !unit.kind.is_regiment();
        let (outcome, fate) =
            if routs { ("overwhelmed", "is overwhelmed") } else { ("beaten_back", "is beaten back, shaken") };
        let event = self.does(loser, "beaten", format!("{fate}, and loses {}.", counted(figures, "figure")));
        self.cx.tell(Public(event.outcome(outcome).count(figures).rule(rule::IMPACT)));
        if is_whole_gun {
            self.destroy(loser)
        } else {
            self.take_hits(loser, figures)
        }
        if self.field.units[loser].takes_orders() {
            if routs {
                return self.rout(loser);
            }
            self.field.unit_mut(loser).morale = Morale::Shaken;
            self.contacts.retain(|(charger, _)| charger != loser);
            self.fall_back(loser, self.field.units[winner].centre, self.params.fall_back);
        }
    }
}
