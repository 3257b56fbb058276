//! Checks an order to shoot.

use sandtable_api::PieceId;

use super::{enemy_unit, free};
use crate::field::{Field, Piece};
use crate::plan::Aim;
use crate::rule;
use crate::shooting::Hindrance;
use crate::units::Kind;
use sandtable_rules::engine::Refusal;
use sandtable_rules::prose::{one_of, quoted};

pub(super) fn aim(field: Field, id: &PieceId, target: Option<&PieceId>) -> Result<(usize, Aim), Refusal> {
    let firer = free(field, id)?;
    if !firer.can_shoot() {
        let detail = match firer.kind {
            Kind::Infantry => "is in column, and cannot shoot. Move it with the shape `line` first.",
            _ => "does not shoot. Only guns, and infantry in line or skirmishing, do.",
        };
        return Err(Refusal::new(rule::MUSKET, format!("{} {detail}", firer.name)));
    }
    let Some(target) = target else {
        let nearest = field.targets(firer).first().map(|target| target.number);
        return Ok((firer.number, nearest.map_or(Aim::HoldFire, Aim::At)));
    };
    let target = enemy_unit(field, firer, target.as_str(), firer.range_rule()).map_err(|why| why.at("target"))?;
    match field.hindrance(firer, target) {
        None => Ok((firer.number, Aim::At(target.number))),
        Some(hindrance) => Err(explain(field, firer, target, hindrance).at("target")),
    }
}

fn explain<'a>(field: Field<'a>, firer: Piece<'a>, target: Piece, hindrance: Hindrance) -> Refusal {
    let (rule, reason) = match hindrance {
        Hindrance::TargetInMelee => (rule::MELEE, "it is in a melee".into()),
        Hindrance::OutOfRange => {
            let (distance, range) = (firer.base.distance_to(&target.base), field.range(firer));
            (firer.range_rule(), format!("it is {distance} away, and the range is {range}"))
        }
        Hindrance::OutOfArc => (rule::MUSKET, "it is not within 45° of the front".into()),
        Hindrance::OutOfSight => {
            (rule::MUSKET, format!("it is hidden by a building, or by more than {} of jungle", field.lengths(1)))
        }
        Hindrance::Masked { by } => (rule::MUSKET, format!("{} is in the way", field.piece(by).name)),
    };
    let advice = match field.targets(firer).as_slice() {
        [] => "Move or turn to find a target.".into(),
        targets => format!("It can shoot at {}.", one_of(targets.iter().map(|target| quoted(target.id.as_str())))),
    };
    Refusal::new(rule, format!("{} cannot shoot at {}: {reason}. {advice}", firer.name, target.name))
}
