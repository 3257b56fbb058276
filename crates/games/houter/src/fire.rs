//! The two fire phases: who fires at whom, and how many hits they score.

use sandtable_api::houter::GunFired;

use crate::aim::hits;
use crate::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Volley {
    /// Before movement, by units with a `fire` order.
    First,
    /// After movement, by units that held or moved.
    Moving,
}

/// One roll: a regiment, or all the guns of a brigade that fire at one target.
pub(crate) struct Salvo {
    pub(crate) firers: Vec<(PieceId, Option<Round>)>,
    pub(crate) shot: Shot,
}

impl Turn<'_, '_> {
    /// Every target is chosen and every roll made before any loss is taken, so that losses are simultaneous.
    pub(crate) fn fire(&mut self, volley: Volley) {
        let mut salvos: Vec<Salvo> = Vec::new();
        for unit in self.field.on_table().filter(|unit| unit.takes_orders() && unit.firepower(None) > 0) {
            if let Some(shot) = self.shot_of(unit, volley) {
                join_salvo(self.field, &mut salvos, unit, shot);
            }
        }
        if !salvos.is_empty() {
            let text = match volley {
                Volley::First => "Those who stood ready fire first.",
                Volley::Moving => "With the moves made, the rest open fire.",
            };
            self.cx.tell(Public(Event::new("phase", text)));
        }
        let mut struck: Vec<(PieceId, u32)> = Vec::new();
        for salvo in salvos {
            let (target, scored) = (salvo.shot.target.clone(), self.roll_salvo(salvo));
            match struck.iter_mut().find(|(earlier, _)| *earlier == target) {
                Some((_, total)) => *total += scored,
                None => struck.push((target, scored)),
            }
        }
        for (target, scored) in struck {
            *self.lost_to_fire.entry(target.clone()).or_default() += scored;
            self.take_hits(&target, scored);
        }
        self.test_morale();
    }

    /// `houter.orders`
    fn shot_of(&self, unit: &Unit, volley: Volley) -> Option<Shot> {
        let rounds = self.secrets.rounds.get(&unit.id).copied();
        let firer = |wanted| Firer { board: self.board, field: self.field, unit, rounds, wanted };
        let has_moved = self.moved.contains(&unit.id);
        let mut shot = match (self.tasks.get(&unit.id), volley) {
            (Some(Task::Fire { target, round }), Volley::First) => {
                let named = target.as_ref().and_then(|target| firer(*round).aim(&self.field.units[target]).ok());
                named.or_else(|| firer(*round).shots_at(|_| true).next())
            }
            (None | Some(Task::Hold { .. } | Task::Move(_)), Volley::Moving)
                if !(has_moved && unit.kind == Kind::Gun) =>
            {
                let saves_rounds = self.secrets.saving_rounds.contains(&unit.id);
                let chargers: Vec<&PieceId> = self.chargers_of(&unit.id).collect();
                let at_charger = firer(None).shots_at(|enemy| chargers.contains(&&enemy.id)).next();
                at_charger.or_else(|| firer(None).shots_at(|_| !saves_rounds).next())
            }
            _ => None,
        }?;
        let disengaging = matches!(self.tasks.get(&shot.target), Some(Task::Disengage));
        shot.modifiers.extend(applying([(has_moved, "moved", -2), (disengaging, "target_disengaging", -2)]));
        Some(shot)
    }

    fn roll_salvo(&mut self, Salvo { firers, shot }: Salvo) -> u32 {
        let fired =
            |(piece, round): &(PieceId, Option<Round>)| Some(GunFired { piece: piece.clone(), round: (*round)? });
        let guns: Vec<GunFired> = firers.iter().filter_map(fired).collect();
        for gun in &guns {
            if let Some(rounds) = self.secrets.rounds.get_mut(&gun.piece) {
                *if gun.round == Round::Shot { &mut rounds.shot } else { &mut rounds.canister } -= 1;
            }
        }
        let event = Public(self.opens_fire(&firers[0].0, guns, &shot));
        let scored = self.cx.roll(shot.throw(), event, |thrown| read_hits(hits(shot.firepower, thrown.total)));
        self.strain.entry(shot.target.clone()).or_default().flanked |= shot.into_flank && scored > 0;
        self.engaged.insert(shot.target);
        scored
    }

    fn opens_fire(&self, unit: &PieceId, guns: Vec<GunFired>, shot: &Shot) -> Event {
        let is_fired = |round: &&Round| guns.iter().any(|gun| gun.round == **round);
        let rounds = all_of([Round::Shot, Round::Canister].iter().filter(is_fired).map(word));
        let firers = match guns.len() {
            0 => format!("{} fires", self.name(unit)),
            1 => format!("{} fires {rounds}", self.name(unit)),
            _ => format!("{} fire {rounds}", all_of(guns.iter().map(|gun| self.name(&gun.piece)))),
        };
        let at = if shot.into_flank { "into the flank of" } else { "at" };
        let text = format!("{firers} {at} {} from {}", self.name(&shot.target), paced(shot.range));
        let mut event = news("roll", text).piece(unit).target(&shot.target);
        event.facts.houter = api::houter::EventFacts { guns, firepower: Some(shot.firepower) };
        event
    }
}

pub(crate) fn read_hits(hits: u32) -> Reading<u32> {
    match hits {
        0 => Reading::new(0, "miss", "No hits."),
        _ => Reading::new(hits, "hit", format!("{}.", counted(hits, "hit"))),
    }
}

/// `houter.brigading`: guns of one brigade add their firepower, and roll with the modifiers of the worst placed.
pub(crate) fn join_salvo(field: &Field, salvos: &mut Vec<Salvo>, unit: &Unit, shot: Shot) {
    let is_brigaded = |salvo: &&mut Salvo| {
        let other = &field.units[&salvo.firers[0].0];
        [unit.kind, other.kind] == [Kind::Gun; 2] && other.brigade == unit.brigade && salvo.shot.target == shot.target
    };
    let firer = (unit.id.clone(), shot.round);
    let Some(salvo) = salvos.iter_mut().find(is_brigaded) else {
        return salvos.push(Salvo { firers: vec![firer], shot });
    };
    let firepower = salvo.shot.firepower + shot.firepower;
    if net(&shot.modifiers) < net(&salvo.shot.modifiers) {
        salvo.shot = shot;
    }
    salvo.shot.firepower = firepower;
    salvo.firers.push(firer);
}
