//! The table as every viewer sees it.

use crate::units::Kind;
use crate::*;

pub(crate) fn view(field: Field) -> RulesView {
    RulesView {
        turn: field.battle.turn,
        last_turn: Some(field.params.cards),
        phase: match field.battle.phase {
            Phase::Card | Phase::Initiative => "initiative",
            Phase::Orders | Phase::Movement => "orders",
            Phase::ShootingHits => "shooting",
            Phase::MeleeHits => "melee",
            Phase::Over(_) => "over",
        },
        pieces: field.show(|piece| show(field, piece)),
        score: Army::ALL.iter().map(|army| (army.id(), field.losses(army.enemy()).0)).collect(),
    }
}

fn show<'a>(field: Field<'a>, piece: Piece<'a>) -> api::Piece {
    let mut shown = field.shown(piece);
    if piece.traits.kind == Kind::Infantry {
        shown.weapon = Some(if piece.traits.rifles { "rifle" } else { "musket" }.into());
    }
    shown.facts.belmont.intervention = (!piece.is_unit()).then(|| commander::standing_order(field, piece.side));
    shown
}
