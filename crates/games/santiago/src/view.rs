//! The ships and the score, as one audience is shown them.

use sandtable_api::santiago::{Hole, PieceFacts};

use crate::side_view::{PARTS, zone_at};
use crate::*;

pub(crate) fn view(table: &Table) -> RulesView {
    let field = Field::of(table);
    RulesView {
        turn: field.battle.turn,
        last_turn: Some(field.params.last_turn),
        phase: match (field.battle.phase, field.battle.side) {
            (Phase::Over, _) => "over",
            (Phase::Move, Navy::Spanish) => "spanish_move",
            (Phase::Move, Navy::American) => "american_move",
            (_, Navy::Spanish) => "spanish_fire",
            (_, Navy::American) => "american_fire",
        },
        pieces: field.show(|ship| show(field, ship, table.seen.pellets[ship.no])),
        score: Navy::ALL.iter().map(|&side| (side.id(), victory::score(field, side))).collect(),
    }
}

fn show(field: Field, ship: Piece, pellets: Option<u32>) -> api::Piece {
    let (mut shown, condition) = (ship.shown(), ship.condition);
    shown.status = shown.status.or(condition.plight.map(|plight| word(&plight).into()));
    shown.speed = Some(field.params.unit * condition.speed as i32);
    shown.top_speed = Some(field.params.unit * ship.top_speed() as i32);
    let unless_spent = |moves: u32| (moves > 0).then_some(moves);
    shown.facts.santiago = PieceFacts {
        side_view: if ship.is_in_action() { PARTS.into() } else { Vec::new() },
        holes: condition.holes.iter().map(|&at| Hole { at, zone: zone_at(at) }).collect(),
        hits_taken: Some(condition.hits),
        pellets,
        bridge_moves: unless_spent(condition.bridge_moves),
        turret_moves: unless_spent(condition.turret_moves),
        sinks_in: condition.sinks_in(),
        joins_on: ship.traits.arrives.filter(|_| ship.fate == Some(Fate::Waiting)),
        loaded_at: condition.loaded_at,
    };
    shown
}
