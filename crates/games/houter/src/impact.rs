//! `houter.impact`: charges that strike home, melee, and the train running into the enemy.

use std::collections::BTreeSet;

use sandtable_api::houter::{Morale, Shape};
use sandtable_api::{Length, Modifier, PieceId};

use super::event::{Event, Phase};
use super::turn::Turn;
use super::{Field, Kind, Presence, Unit, rule};
use sandtable_rules::engine::{Reading, Throw, applying};
use sandtable_rules::ground::Ground;
use sandtable_rules::prose::counted;

const SUPPORT_WITHIN: Length = Length::inches(2);
const MAX_SUPPORTS: usize = 2;
const FALL_BACK: Length = Length::inches(4);

/// How a unit comes to an impact.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stance {
    Charging {
        lost_to_fire: u32,
    },
    Defending,
    /// The train, at this speed.
    Ramming(u32),
}

/// What a unit adds to its 2D6.
pub(super) fn modifiers(
    ground: &Ground,
    field: &Field,
    unit: &Unit,
    enemy: &Unit,
    stance: Stance,
    supports: usize,
) -> Vec<Modifier> {
    let (lost_to_fire, speed) = match stance {
        Stance::Charging { lost_to_fire } => (lost_to_fire, 0),
        Stance::Defending => (0, 0),
        Stance::Ramming(speed) => (0, speed),
    };
    let is_charging = matches!(stance, Stance::Charging { .. });
    // `houter.train-assault`: the train has no flanks.
    let on_flank = enemy.kind != Kind::Train && !enemy.base().has_in_front(unit.centre);
    let faces_steady_line = enemy.is(Shape::Line) && enemy.morale == Morale::GoodOrder && !on_flank;
    applying([
        (true, "stands", unit.stands() as i32),
        (true, "bmp", -(unit.bmp as i32)),
        (is_charging, "charging", 1),
        (true, "losses_to_fire", -(lost_to_fire as i32 / 2)),
        (unit.is(Shape::Mounted) && !faces_steady_line, "mounted", 2),
        (is_charging && on_flank, "flank", 3),
        (stance == Stance::Defending && field.is_in_cover(ground, unit, Some(enemy.centre)), "cover", 2),
        (true, "support", supports.min(MAX_SUPPORTS) as i32),
        (unit.morale == Morale::Shaken, "shaken", -2),
        (unit.is(Shape::Column) || unit.is(Shape::Skirmish), "column_or_skirmish", -2),
        (true, "speed", speed as i32),
    ])
    .collect()
}

/// The unrouted regiments that could support a unit. `houter.train-assault`: only infantry supports the train.
pub(super) fn supporters<'a>(field: &'a Field, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> {
    let is_able = |friend: &&Unit| {
        if unit.kind == Kind::Train { friend.kind == Kind::Infantry } else { friend.kind.is_regiment() }
    };
    field.units_of(unit.side).filter(move |friend| friend.id != unit.id && friend.takes_orders()).filter(is_able)
}

pub(super) fn is_near_enough_to_support(friend: &Unit, unit: &Unit) -> bool {
    friend.base().is_within(SUPPORT_WITHIN, &unit.base())
}

impl Turn<'_, '_> {
    /// Of several chargers, the first to touch fights and the rest support.
    pub(super) fn fight_impacts(&mut self) {
        self.recoil_shaken_chargers();
        if !self.contacts.is_empty() {
            self.cx.tell(Event::Phase(Phase::Impact));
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
        let stance = |id, enemy| match self.has_charged(id, enemy) {
            true => Stance::Charging { lost_to_fire: self.lost_to_fire.get(id).copied().unwrap_or_default() },
            false => Stance::Defending,
        };
        let margin = self.impact([(charger, stance(charger, target)), (target, stance(target, charger))])?;
        let (loser, winner) = if margin > 0 { (target, charger) } else { (charger, target) };
        if self.field.units[loser].kind.is_regiment() {
            self.suffer_loss(loser, winner, margin.abs());
        } else {
            self.capture(loser, winner);
        }
        Some(loser.clone())
    }

    /// `houter.train-ram`. Whether the train wins.
    pub(super) fn ram(&mut self, train: &PieceId, enemy: &PieceId) -> bool {
        self.cx.tell(Event::Rams { train: train.clone(), unit: enemy.clone() });
        let margin = self.impact([(train, Stance::Ramming(self.field.train.speed)), (enemy, Stance::Defending)]);
        if let Some(margin @ 1..) = margin {
            self.suffer_loss(enemy, train, margin);
        }
        margin.is_none_or(|margin| margin > 0)
    }

    /// Rolls until one side is ahead, and gives the attacker's margin. `None` if there is no loser left to suffer.
    fn impact(&mut self, [attack, defence]: [(&PieceId, Stance); 2]) -> Option<i32> {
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
                let flanked = winner.1 != Stance::Defending && !on.base().has_in_front(by.centre);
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
        self.cx.tell(Event::Overruns { unit: attacker.clone(), target: defender.clone() });
        self.take_hits(defender, stand);
        None
    }

    fn impact_roll(&self, (id, stance): (&PieceId, Stance), enemy: &PieceId) -> (Throw, Event) {
        let (field, unit) = (&*self.field, &self.field.units[id]);
        let is_busy =
            |friend: &Unit| self.contacts.iter().any(|(charger, target)| *charger == friend.id || *target == friend.id);
        let has_same_mark =
            |friend: &Unit| self.contacts.iter().any(|(charger, target)| *charger == friend.id && target == enemy);
        let supports =
            |friend: &&Unit| has_same_mark(friend) || (!is_busy(friend) && is_near_enough_to_support(friend, unit));
        let supports = supporters(field, unit).filter(supports).count();
        let modifiers = modifiers(&self.board.ground, field, unit, &field.units[enemy], stance, supports);
        (Throw::d6(rule::IMPACT, 2).modified(modifiers), Event::Impact { unit: id.clone(), enemy: enemy.clone() })
    }

    /// `houter.melee`: a D6 a stand, hitting on 5 or 6. Both roll before either suffers.
    fn melee(&mut self, first: &PieceId, second: &PieceId) {
        let scored = [(first, second), (second, first)].map(|(unit, enemy)| {
            let throw = Throw::d6(rule::MELEE, self.field.units[unit].stands()).read_singly().needing(5);
            self.cx.roll(throw, Event::Melee { unit: unit.clone(), enemy: enemy.clone() }, |thrown| {
                match thrown.dice.iter().filter(|&&die| die >= 5).count() as u32 {
                    0 => Reading::new(0, "miss", "No hits."),
                    hits => Reading::new(hits, "hit", format!("{}.", counted(hits, "hit"))),
                }
            })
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
        self.cx.tell(Event::Beaten { unit: loser.clone(), figures, routs });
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
            self.fall_back(loser, self.field.units[winner].centre, FALL_BACK);
        }
    }
}
