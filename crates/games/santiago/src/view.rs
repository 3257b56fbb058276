//! The ships and the score, as one audience is shown them.

use sandtable_api::santiago::{Hole, PieceFacts};
use sandtable_api::{Length, Piece};

use super::passage::UNIT;
use super::sea::{Sea, Vessel};
use super::setup::{Class, Navy};
use super::side_view::{PARTS, zone_at};
use super::state::{Fate, Phase};
use super::{Santiago, victory};
use sandtable_rules::engine::{RulesView, Side, Table};

pub(super) fn view(table: &Table<Santiago>) -> RulesView {
    let (sea, battle) = (Sea::of(table), &table.seen.battle);
    let show = |vessel: Vessel| (vessel.model.id.clone(), piece(vessel, table.seen.pellets(vessel.number)));
    RulesView {
        turn: battle.turn,
        last_turn: Some(table.board.setup.last_turn),
        phase: match (battle.phase, battle.side) {
            (Phase::Over, _) => "over",
            (Phase::Move, Navy::Spanish) => "spanish_move",
            (Phase::Move, Navy::American) => "american_move",
            (_, Navy::Spanish) => "spanish_fire",
            (_, Navy::American) => "american_fire",
        },
        pieces: sea.vessels().map(show).collect(),
        score: Navy::ALL.iter().map(|&side| (side.id(), victory::score(sea, side))).collect(),
    }
}

fn piece(vessel: Vessel, pellets: Option<u32>) -> Piece {
    let Vessel { model, ship, .. } = vessel;
    let inches = |units: u32| -> Option<Length> { Some(UNIT * units as i32) };
    let mut piece = Piece {
        kind: if model.class == Class::Cruiser { "cruiser" } else { "battleship" }.into(),
        name: model.name.clone(),
        side: Some(model.side.id()),
        formation: Some(model.formation()),
        status: status(ship.fate).map(Into::into),
        speed: inches(ship.speed),
        top_speed: inches(vessel.top_speed()),
        ..ship.base.piece(ship.fate.is_on_table())
    };
    let unless_spent = |moves: u32| (moves > 0).then_some(moves);
    piece.facts.santiago = PieceFacts {
        side_view: if vessel.is_in_action() { PARTS.into() } else { Vec::new() },
        holes: ship.holes.iter().map(|&at| Hole { at, zone: zone_at(at) }).collect(),
        hits_taken: Some(ship.hits),
        pellets,
        bridge_moves: unless_spent(ship.bridge_moves),
        turret_moves: unless_spent(ship.turret_moves),
        sinks_in: if let Fate::Sinking { moves } = ship.fate { Some(moves) } else { None },
        joins_on: model.arrives.filter(|_| ship.fate == Fate::Waiting),
        loaded_at: ship.loaded_at,
    };
    piece
}

fn status(fate: Fate) -> Option<&'static str> {
    Some(match fate {
        Fate::InAction => return None,
        Fate::Waiting => "waiting",
        Fate::Sinking { .. } => "sinking",
        Fate::Scuttled => "scuttled",
        Fate::Sunk => "sunk",
        Fate::Aground => "aground",
        Fate::Struck => "struck",
        Fate::Escaped => "escaped",
        Fate::Left => "left",
    })
}
