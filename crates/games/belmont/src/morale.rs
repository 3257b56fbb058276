//! `belmont.morale`: casualties, and the point at which a unit or an army has had enough.

use crate::*;

/// A unit breaks once it has lost over half its figures.
pub(crate) fn hits_to_break(unit: Piece) -> u32 {
    (unit.figures + unit.unit.figures / 2 + 1).saturating_sub(unit.unit.figures).max(1)
}

/// Whether the hits just rolled will break it.
pub(crate) fn is_breaking(unit: Piece) -> bool {
    unit.condition.hits >= hits_to_break(unit)
}

/// Whether the hits just rolled will break it, when one fewer would not.
pub(crate) fn hangs_on_one_hit(unit: Piece) -> bool {
    unit.condition.hits == hits_to_break(unit)
}

/// Each hit removes a figure.
pub(crate) fn take_hits(board: &Board, battle: &mut Battle, no: PieceNo, cx: &mut Context) {
    let unit = battle.on(board).piece(no);
    if unit.condition.hits == 0 {
        return;
    }
    let (hits, breaks) = (unit.condition.hits, is_breaking(unit));
    battle.pieces[no].condition.hits = 0;
    battle.lose_figures(board, no, hits, rule::MORALE, cx);
    if breaks {
        remove(board, battle, no, Fate::Broken, cx);
    }
}

pub(crate) fn remove(board: &Board, battle: &mut Battle, no: PieceNo, fate: Fate, cx: &mut Context) {
    let (rule, end) = match fate {
        Fate::Broken => (rule::MORALE, "has lost over half its figures, and breaks."),
        Fate::Captured => (rule::MELEE, "cannot fall back, and is captured."),
        Fate::Fled => (rule::MELEE, "is driven off the table."),
        Fate::Wounded => (rule::COMMANDER, "is wounded, and carried from the field."),
    };
    battle.remove(board, no, fate, rule, end, cx);
}

pub(crate) fn concedes(field: Field, army: Army) -> bool {
    let (lost, mustered) = field.losses(army);
    if field.params.steadfast.contains(&army) { lost == mustered } else { lost * 2 > mustered }
}
