//! The order to shoot: its check, its menu, and the lines of sight that a player is shown.

use sandtable_api::{Choice, Length, Order, PieceId, Sight, Standpoint};

use super::shooting::Hindrance;
use super::{StockAction, StockRules};
use crate::engine::Refusal;
use crate::ground::outline::{FieldOfFire, sight_line};
use crate::kit::{Field, Piece, PieceNo, picks};
use crate::prose::{one_of, quoted};

impl<'a, W: StockRules> Field<'a, W> {
    /// Gives the firer and its target, if it has one.
    pub(super) fn check_shot(
        self,
        id: &PieceId,
        target: Option<&PieceId>,
    ) -> Result<(PieceNo, Option<PieceNo>), Refusal> {
        let firer = self.free(id)?;
        if !firer.can_shoot() {
            let firing = firer.unit.stances.iter().find(|stance| !stance.cannot_fire && !firer.unit.weapons.is_empty());
            let detail = match firer.shape.zip(firing.and_then(|stance| stance.shape)) {
                Some((own, other)) => format!("is in {own}, and cannot shoot. Move it with the shape `{other}` first."),
                None => "does not shoot. Give it another order.".into(),
            };
            return Err(Refusal::new(W::SHOOT, format!("{} {detail}", firer.name)));
        }
        let Some(target) = target else { return Ok((firer.no, self.targets(firer).first().map(|nearest| nearest.no))) };
        let target = self.enemy_unit(firer, target.as_str(), firer.range_rule()).map_err(|why| why.at("target"))?;
        match self.hindrance(firer, target) {
            None => Ok((firer.no, Some(target.no))),
            Some(hindrance) => Err(self.explain(firer, target, hindrance).at("target")),
        }
    }

    fn explain(self, firer: Piece<'a, W>, target: Piece<W>, hindrance: Hindrance) -> Refusal {
        let (rule, reason) = match hindrance {
            Hindrance::TargetInMelee => (W::MELEE, "it is in a melee".into()),
            Hindrance::OutOfRange => {
                let distance = firer.base.distance_to(&target.base);
                (firer.range_rule(), format!("it is {distance} away, and the range is {}", firer.range()))
            }
            Hindrance::OutOfArc => (W::SHOOT, "it is not within 45° of the front".into()),
            Hindrance::OutOfSight => (W::SHOOT, W::out_of_sight(self.params)),
            Hindrance::Masked { by } => (W::SHOOT, format!("{} is in the way", self.forces[by].name)),
        };
        let advice = match self.targets(firer).as_slice() {
            [] => "Move or turn to find a target.".into(),
            targets => format!("It can shoot at {}.", one_of(targets.iter().map(|target| quoted(target.id.as_str())))),
        };
        Refusal::new(rule, format!("{} cannot shoot at {}: {reason}. {advice}", firer.name, target.name))
    }

    pub(super) fn shoot_choice(self, firer: Piece<'a, W>) -> Option<Choice> {
        let targets = self.targets(firer);
        let nearest = *targets.first()?;
        let example = Order::new(&firer.id, &StockAction::Shoot { target: Some(nearest.id.clone()) });
        let choice = Choice::new(self.volley(firer, nearest).rule, "Shoot", example);
        Some(choice.one_of("target", "Whom to shoot at", picks(&targets)))
    }

    /// A piece's bands of range and its lines to the enemy.
    pub fn sight(self, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
        let piece = self.find(id.as_str()).filter(Piece::is_on_table)?;
        let supposed = piece.unit.shapes().find(|shape| standpoint.shape.as_ref().is_some_and(|word| word == shape));
        let piece = supposed.map_or(piece, |shape| piece.shaped(shape));
        let firer = Some(Piece { base: piece.base.supposed(standpoint), ..piece }).filter(Piece::can_shoot)?;

        let muzzle = firer.base.front();
        let arc = FieldOfFire::new(firer.base, firer.range(), |point| {
            let masks = |other: Piece<W>| {
                other.base.blocks(muzzle, point) && other.base.distance_to_point(point) > Length::ZERO
            };
            W::can_see(self, muzzle, point) && !self.units().filter(|other| other.no != firer.no).any(masks)
        });
        let line = |enemy: Piece<'a, W>| {
            let volley = self.volley(firer, enemy);
            let verdict = match self.hindrance(firer, enemy) {
                None => Ok(format!("{}D6, needing {}", volley.dice, volley.lowest_hit())),
                Some(Hindrance::OutOfRange) => return None,
                Some(Hindrance::TargetInMelee) => Err("In a melee".into()),
                Some(Hindrance::OutOfArc) => Err("Outside its arc".into()),
                Some(Hindrance::OutOfSight) => Err("Out of sight".into()),
                Some(Hindrance::Masked { by }) => Err(format!("Masked by {}", self.forces[by].name)),
            };
            Some(sight_line(&firer.base, &enemy.id, &enemy.base, verdict))
        };
        Some(Sight {
            zones: firer.unit.weapons.iter().rev().map(|weapon| arc.band(weapon.name, weapon.range)).collect(),
            lines: self.enemies_of(firer.side).filter_map(line).collect(),
            rule: Some(firer.range_rule().into()),
        })
    }
}
