//! `santiago.called`: the result of a game that is stopped part-way.

use sandtable_api::{GameResult, Length, Point};

use super::Santiago;
use super::passage::UNIT;
use super::sea::{Sea, Vessel};
use super::setup::{Navy, SHIP_LENGTH};
use super::state::{Battle, Phase};
use super::victory::{self, FOR_A_SPANIARD_LOST, FOR_AN_ESCAPE};
use sandtable_rules::engine::{Board, Side};
use sandtable_rules::prose::counted;

pub(super) fn judge(board: &Board<Santiago>, battle: &Battle) -> GameResult {
    let sea = Sea::new(board, &battle.ships);
    let is_yet_to_move = (battle.side, battle.phase) == (Navy::Spanish, Phase::Move);
    let moves_left = board.setup.last_turn - battle.turn + u32::from(is_yet_to_move);
    let to_freedom = |centre: Point| centre.x.min(board.ground.map().height - centre.y);
    let can_escape = |vessel: &Vessel| {
        to_freedom(vessel.ship.base.centre) - SHIP_LENGTH / 2 < UNIT * (vessel.top_speed() * moves_left) as i32
    };
    let (running, trapped): (Vec<Vessel>, Vec<Vessel>) = sea.in_action(Navy::Spanish).partition(can_escape);
    let earned = |vessel: &Vessel| {
        let whole = to_freedom(vessel.model.berth().centre);
        let run = (whole - to_freedom(vessel.ship.base.centre)).max(Length::ZERO);
        FOR_AN_ESCAPE * run.as_hundredths() as u32 / whole.as_hundredths() as u32
    };
    let for_running: u32 = running.iter().map(earned).sum();
    let for_trapped = FOR_A_SPANIARD_LOST * trapped.len() as u32;

    let (spanish, american) = (victory::score(sea, Navy::Spanish), victory::score(sea, Navy::American));
    let (winner, verdict) = victory::verdict(spanish + for_running, american + for_trapped);
    let text = format!(
        "{verdict} When time was called the Spanish had {}, and add {for_running} for the way made by {} still \
         running; the Americans had {american}, and add {for_trapped} for {} too slow to escape.",
        counted(spanish, "point"),
        counted(running.len() as u32, "ship"),
        counted(trapped.len() as u32, "ship"),
    );
    GameResult { winner: winner.map(Side::id), text, ..victory::result(sea, battle.turn) }
}
