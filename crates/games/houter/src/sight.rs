//! A unit's range bands and lines of sight, for a player to look at.

use sandtable_rules::ground::outline::{FieldOfFire, sight_line};

use crate::aim::NoShot;
use crate::*;

/// An enemy's gun is supposed to have both kinds of round, since what it has is secret.
const ONE_OF_EACH: Rounds = Rounds { shot: 1, canister: 1 };

pub(crate) fn survey(table: &Table, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let field = &table.seen.field;
    let unit = field.units.get(id).filter(|unit| unit.is_on_table())?;
    let is_supposed = |shape: &_| standpoint.shape.as_ref().is_some_and(|supposed| *supposed == word(shape));
    let mut unit = unit.shaped(unit.kind.shapes().iter().copied().find(is_supposed));
    unit.stand_on(unit.base().supposed(standpoint));
    let firer = Firer::of(table, &unit, None);
    let firer = Firer { rounds: firer.rounds.or((unit.kind == Kind::Gun).then_some(ONE_OF_EACH)), ..firer };

    let bands = bands(&unit)?;
    let longest = bands.first()?.1;
    let arc = FieldOfFire::new(unit.base(), longest, |point| {
        firer.can_see(point, |_, base| base.distance_to_point(point) == Length::ZERO)
    });
    let line = |enemy: &Unit| {
        let verdict = match firer.aim(enemy) {
            Ok(shot) => Ok(format!("Firepower {}, {:+}", shot.firepower, net(&shot.modifiers))),
            Err(NoShot::OutOfSight) => Err("Out of sight".into()),
            Err(NoShot::OutOfArc) => Err("Outside its arc".into()),
            Err(_) => return None,
        };
        Some(sight_line(&unit.base(), &enemy.id, &enemy.base(), verdict))
    };
    Some(Sight {
        zones: bands.iter().map(|(name, range)| arc.band(name, *range)).collect(),
        lines: field.enemies_of(unit.side).filter_map(line).collect(),
        rule: Some(rule::FIRE.into()),
    })
}

/// The longest first. There are none for a unit that cannot fire in its present shape.
fn bands(unit: &Unit) -> Option<Vec<(&'static str, Length)>> {
    let weapon = unit.weapon.filter(|_| unit.firepower(None) > 0)?;
    Some(if unit.kind == Kind::Gun {
        let [[_, normal, long], [close, canister, _]] =
            [Round::Shot, Round::Canister].map(|round| ranges(weapon, Some(round)));
        vec![("Long shot", long), ("Shot", normal), ("Canister", canister), ("Close", close)]
    } else {
        let [close, normal, long] = ranges(weapon, None);
        vec![("Long", long), ("Normal", normal), ("Close", close)]
    })
}
