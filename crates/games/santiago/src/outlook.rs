//! A ship's lines of fire, and how its shooting falls off with range, for a player to look at.

use sandtable_api::santiago::Zone;
use sandtable_api::{Length, PieceId, Sight, Standpoint};
use sandtable_rules::engine::Side as _;

use super::scatter::Scatter;
use super::sea::{Sea, Vessel};
use super::state::Ship;
use super::{STRIKING_DISTANCE, Santiago, rule};
use sandtable_rules::engine::Table;
use sandtable_rules::ground::outline::{ring, sight_line};

const RINGS: [Length; 3] = [Length::inches(150), Length::inches(75), STRIKING_DISTANCE];

pub(super) fn survey(table: &Table<Santiago>, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let sea = Sea::of(table);
    let firer = sea.find(id.as_str()).filter(|vessel| vessel.is_in_action())?;
    let supposed = Ship { base: firer.ship.base.supposed(standpoint), ..firer.ship.clone() };
    let firer = Vessel { ship: &supposed, ..firer };
    let on_the_hull = |scatter: Scatter| format!("{:.0}% on the hull", 100.0 * scatter.chance_at(Zone::Hull));
    let zone = |range| {
        let text = format!("{range}: {}", on_the_hull(Scatter::abeam(sea, firer, range)));
        ring(text, supposed.base.centre, range)
    };
    let line = |enemy: Vessel| {
        let verdict = match sea.obstruction(firer, enemy) {
            None => Ok(on_the_hull(Scatter::between(sea, firer, enemy))),
            Some(obstruction) => Err(format!("Masked by {obstruction}")),
        };
        sight_line(&supposed.base, &enemy.model.id, &enemy.ship.base, verdict)
    };
    let lines = sea.in_action(firer.model.side.enemy()).map(line).collect();
    Some(Sight { zones: RINGS.map(zone).into(), lines, rule: Some(rule::FIRE.into()) })
}
