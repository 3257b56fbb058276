//! `santiago.correction`: the umpire moves a ship, or takes it off the table.

use sandtable_api::PieceId;

use super::event::Event;
use super::passage::is_ashore;
use super::sea::Sea;
use super::state::{Battle, Fate};
use super::{Santiago, turn, victory};
use sandtable_rules::engine::{Board, Change, Context, CorrectionError, ensure_room};

pub(super) fn correct(
    board: &Board<Santiago>,
    battle: &mut Battle,
    id: &PieceId,
    change: Change,
    cx: &mut Context<Event>,
) -> Result<(), CorrectionError> {
    let sea = Sea::new(board, &battle.ships);
    let Some(vessel) = sea.find(id.as_str()) else { return Ok(()) };
    let number = vessel.number;
    match change {
        Change::Place(base) => {
            ensure_room(&board.ground, id, &base, sea.others(vessel).map(|other| (&other.model.id, other.ship.base)))?;
            if is_ashore(&board.ground, &base) {
                return Err(CorrectionError::Place("would be on land. Put all of it at sea.".into()));
            }
            battle.ships[number].base = base;
        }
        Change::Remove => battle.ships[number].retire(Fate::Sunk),
    }
    if victory::is_decided(board, battle) {
        turn::end_half(board, battle, cx);
    }
    Ok(())
}
