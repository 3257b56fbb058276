//! `belmont.correction`: the umpire moves a unit or a general, or takes it off the table.

use sandtable_api::PieceId;

use super::field::Field;
use super::state::{Fate, Phase, State};
use super::{Belmont, melee, terrain, victory};
use sandtable_rules::engine::{Board, Change, CorrectionError, ensure_room};

pub(super) fn correct(
    board: &Board<Belmont>,
    state: &mut State,
    id: &PieceId,
    change: Change,
) -> Result<(), CorrectionError> {
    let State { battle, marches } = state;
    let field = Field::new(board, battle);
    let Some(piece) = field.find(id.as_str()) else { return Ok(()) };
    let number = piece.number;
    match change {
        Change::Place(base) => {
            let solids = field.pieces().map(|other| (&board.setup.profiles[other.number].id, other.base));
            ensure_room(&board.ground, id, &base, solids)?;
            if !terrain::can_stand(piece.kind, board.ground.at(base.centre)) {
                let why = "would be on ground that it cannot enter. Put it on a road or in the open.";
                return Err(CorrectionError::Place(why.into()));
            }
            battle.pieces[number].base = base;
        }
        Change::Remove => {
            let fate = if piece.is_unit() { Fate::Broken } else { Fate::Wounded };
            (battle.pieces[number].fate, battle.pieces[number].hits) = (Some(fate), 0);
        }
    }
    melee::forget_spent_charges(board, battle);

    // Moves may be waiting for a general's decision about the shooting.
    let field = Field::new(board, battle);
    marches.retain(|march| field.piece(march.piece).on_table && !field.is_locked(field.piece(march.piece)));
    battle.phase = victory::collapse(field).map_or(battle.phase, Phase::Over);
    Ok(())
}
