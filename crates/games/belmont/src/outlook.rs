//! A unit's range and lines of sight, for a player to look at.

use sandtable_api::{Length, PieceId, Sight, Standpoint};
use sandtable_rules::engine::Side as _;

use super::Belmont;
use super::field::{Field, Piece};
use super::shooting::{CANISTER_RANGE, Hindrance};
use super::units::{Kind, shape_word};
use sandtable_rules::engine::Table;
use sandtable_rules::ground::outline::{FieldOfFire, sight_line};

pub(super) fn survey(table: &Table<Belmont>, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let field = Field::of(table);
    let mut firer = field.find(id.as_str()).filter(|piece| piece.on_table)?;
    let is_supposed = |shape: &_| standpoint.shape.as_ref().is_some_and(|word| *word == shape_word(*shape));
    firer.shape = firer.shapes().iter().copied().find(is_supposed).or(firer.shape);
    firer.base =
        firer.footprint(firer.shape, field.lengths(1), firer.base.centre, firer.base.facing).supposed(standpoint);
    if !firer.can_shoot() {
        return None;
    }

    let muzzle = firer.base.front();
    let arc = FieldOfFire::new(firer.base, field.range(firer), |point| {
        let masks =
            |other: Piece| other.base.blocks(muzzle, point) && other.base.distance_to_point(point) > Length::ZERO;
        field.can_see(muzzle, point) && !field.units().filter(|other| other.number != firer.number).any(masks)
    });
    let zones = match firer.kind {
        Kind::Gun => vec![arc.band("Shot", field.range(firer)), arc.band("Canister", field.lengths(CANISTER_RANGE))],
        _ => vec![arc.band("Range", field.range(firer))],
    };
    let line = |enemy: Piece| {
        let volley = field.volley(firer, enemy);
        let verdict = match field.hindrance(firer, enemy) {
            None => Ok(format!("{}D6, needing {}", volley.dice, volley.lowest_hit())),
            Some(Hindrance::OutOfRange) => return None,
            Some(Hindrance::TargetInMelee) => Err("In a melee".into()),
            Some(Hindrance::OutOfArc) => Err("Outside its arc".into()),
            Some(Hindrance::OutOfSight) => Err("Out of sight".into()),
            Some(Hindrance::Masked { by }) => Err(format!("Masked by {}", field.piece(by).name)),
        };
        Some(sight_line(&firer.base, &enemy.id, &enemy.base, verdict))
    };
    let lines = field.units_of(firer.army.enemy()).filter_map(line).collect();
    Some(Sight { zones, lines, rule: Some(firer.range_rule().into()) })
}
