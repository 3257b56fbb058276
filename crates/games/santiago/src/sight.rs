//! A ship's lines of fire, and how its shooting falls off with range, for a player to look at.

use sandtable_rules::ground::outline::{ring, sight_line};

use crate::scatter::Scatter;
use crate::*;

pub(crate) fn sight(field: Field, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let firer = field.find(id.as_str()).filter(Piece::is_in_action)?;
    let firer = Piece { base: firer.base.supposed(standpoint), ..firer };
    let on_the_hull = |scatter: Scatter| format!("{:.0}% on the hull", 100.0 * scatter.chance_at(Zone::Hull));
    let zones = [Length::inches(150), Length::inches(75), field.params.striking_distance].map(|range| {
        ring(format!("{range}: {}", on_the_hull(Scatter::abeam(field, firer, range))), firer.base.centre, range)
    });
    let line = |enemy: Piece| {
        let verdict = match field.obstruction(firer, enemy) {
            None => Ok(on_the_hull(Scatter::between(field, firer, enemy))),
            Some(obstruction) => Err(format!("Masked by {obstruction}")),
        };
        sight_line(&firer.base, &enemy.id, &enemy.base, verdict)
    };
    let lines = field.in_action(firer.side.enemy()).map(line).collect();
    Some(Sight { zones: zones.into(), lines, rule: Some(rule::FIRE.into()) })
}
