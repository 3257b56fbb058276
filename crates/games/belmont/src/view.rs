//! The table as every viewer sees it.

use sandtable_api as api;

use super::field::{Field, Piece};
use super::state::{Fate, Phase};
use super::units::{Army, Kind, shape_word};
use sandtable_rules::engine::{RulesView, Side};

pub(super) fn view(field: Field) -> RulesView {
    RulesView {
        turn: field.battle.turn,
        last_turn: Some(field.setup.cards),
        phase: match field.battle.phase {
            Phase::Card | Phase::Initiative => "initiative",
            Phase::Orders | Phase::Movement => "orders",
            Phase::ShootingHits => "shooting",
            Phase::MeleeHits => "melee",
            Phase::Over(_) => "over",
        },
        pieces: field.roll_call().map(|piece| (piece.id.clone(), show(field, piece))).collect(),
        score: Army::ALL.iter().map(|army| (army.id(), field.losses(army.enemy()).0)).collect(),
    }
}

fn show<'a>(field: Field<'a>, piece: Piece<'a>) -> api::Piece {
    let status = match field.battle.pieces[piece.number].fate {
        Some(Fate::Broken) => Some("broken"),
        Some(Fate::Captured) => Some("captured"),
        Some(Fate::Fled) => Some("fled"),
        Some(Fate::Wounded) => Some("wounded"),
        None => field.is_locked(piece).then_some("locked"),
    };
    let weapon = match piece.kind {
        Kind::Infantry if piece.rifles => Some("rifle"),
        Kind::Infantry => Some("musket"),
        Kind::Cavalry | Kind::Gun | Kind::General => None,
    };
    let mut shown = api::Piece {
        kind: piece.kind.word().into(),
        name: piece.name.clone(),
        side: Some(piece.army.id()),
        formation: Some(piece.formation.clone()),
        status: status.map(Into::into),
        shape: piece.shape.map(|shape| shape_word(shape).into()),
        weapon: weapon.map(Into::into),
        figures: piece.is_unit().then_some(piece.figures),
        full_figures: piece.is_unit().then_some(piece.full_figures),
        speed: piece.on_table.then(|| field.full_move(piece)),
        ..piece.base.piece(piece.on_table)
    };
    shown.facts.belmont.intervention = (!piece.is_unit()).then(|| field.battle.staff(piece.army).standing_order);
    shown
}
