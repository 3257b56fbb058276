//! Checks orders to fire, charge and disengage.

use super::{Checker, refuse};
use crate::aim::NoShot;
use crate::*;

impl<'a> Checker<'a> {
    /// `houter.fire`
    pub(super) fn fire(&self, unit: &Unit, target: Option<&PieceId>, round: Option<Round>) -> Result<Task, Refusal> {
        let firer = Firer::of(self.table, unit, round.filter(|_| unit.kind == Kind::Gun));
        let enemy = target.map(|id| self.enemy(unit, id, rule::FIRE)).transpose()?;
        let Err(why) = enemy.map_or_else(|| firer.is_ready(), |enemy| firer.aim(enemy).map(drop)) else {
            return Ok(Task::Fire { target: target.cloned(), round: firer.wanted });
        };
        let mark = target.map(|id| self.name(id)).unwrap_or_default();
        let (rule, why) = match why {
            NoShot::Unready if unit.kind.is_troops() => {
                (rule::FIRE, "cannot fire until it has dismounted or unlimbered".into())
            }
            NoShot::Unready => (rule::FIRE, "has nothing to fire with".into()),
            NoShot::NoRounds => {
                (rule::AMMUNITION, "has no such round left; `resupply` it at the ammunition wagon".into())
            }
            NoShot::Harmless if target == Some(&self.field.train.id) => {
                (rule::TRAIN_ASSAULT, format!("cannot harm {mark} with small arms; use guns, or charge it"))
            }
            NoShot::Harmless => (rule::FIRE, format!("has nobody to fire at, for {mark} is abandoned")),
            NoShot::OutOfRange { range, longest } => {
                (rule::FIRE, format!("is {range} from {mark}, and must be within {longest} to fire"))
            }
            NoShot::OutOfArc => {
                (rule::FIRE, format!("does not have {mark} within 45° of its front; `move` it with a `facing` first"))
            }
            NoShot::OutOfSight => {
                (rule::FIRE, format!("cannot see {mark}: a hill, a building, woods or another unit is in the way"))
            }
        };
        Err(self.refuse(unit, rule, why))
    }

    /// `houter.orders`, `houter.train-assault`
    pub(super) fn charge(&self, unit: &Unit, target: &PieceId) -> Result<Task, Refusal> {
        let enemy = self.enemy(unit, target, rule::ORDERS)?;
        let (speed, fastest) = (self.field.train.speed, self.params.fastest_charged);
        let (rule, why) = match (unit.kind, enemy.kind) {
            (kind, _) if !kind.is_regiment() => (rule::ORDERS, "cannot charge; only infantry and cavalry can".into()),
            _ if unit.morale == Morale::Shaken => {
                (rule::ORDERS, "is shaken, and cannot charge until it recovers".into())
            }
            (Kind::Cavalry, Kind::Train) => {
                (rule::TRAIN_ASSAULT, "is cavalry, and only infantry may charge a train".into())
            }
            (_, Kind::Train) if speed > fastest => (
                rule::TRAIN_ASSAULT,
                format!("cannot charge a train at speed {speed}; it must be at {fastest} or less"),
            ),
            _ => return Ok(Task::Charge(target.clone())),
        };
        Err(self.refuse(unit, rule, why))
    }

    pub(super) fn disengage(&self, unit: &Unit) -> Result<Task, Refusal> {
        if !unit.kind.is_troops() || !unit.can_move() {
            return Err(self.refuse(unit, rule::ORDERS, "cannot disengage; only regiments, and guns with horses, can"));
        }
        Ok(Task::Disengage)
    }

    fn enemy(&self, unit: &Unit, id: &PieceId, rule: &'static str) -> Result<&'a Unit, Refusal> {
        let enemy = self.field.units.get(id).filter(|other| other.side != unit.side && other.is_on_table());
        let why =
            || format!("{} is not an enemy unit on the table. Your choices list the targets.", quoted(id.as_str()));
        enemy.ok_or_else(|| refuse(rule, why()).at("target"))
    }
}
