//! How ships escape or surrender, and who has won.

use std::cmp::Ordering;

use sandtable_api::{GameResult, Length};

use super::Santiago;
use super::event::Event;
use super::sea::{Sea, Vessel};
use super::setup::{Class, Navy};
use super::state::{Battle, Fate, Phase, ShipNumber};
use sandtable_rules::engine::{Board, Context, Side};
use sandtable_rules::ground::Edge;
use sandtable_rules::prose::{all_of, capitalised, counted};

/// `santiago.strike`
pub const STRIKING_DISTANCE: Length = Length::inches(27);

/// `santiago.victory`
pub(super) const FOR_AN_ESCAPE: u32 = 5;
pub(super) const FOR_A_SPANIARD_LOST: u32 = 2;

/// `santiago.victory`: what a ship's fate is worth, and to whom.
fn worth(vessel: Vessel) -> (Navy, u32) {
    match (vessel.model.side, vessel.ship.fate) {
        (side, Fate::Waiting | Fate::InAction) => (side, 0),
        (Navy::Spanish, Fate::Escaped) => (Navy::Spanish, FOR_AN_ESCAPE),
        (Navy::Spanish, Fate::Struck) => (Navy::American, 3),
        (Navy::Spanish, _) => (Navy::American, FOR_A_SPANIARD_LOST),
        (Navy::American, Fate::Left) => (Navy::Spanish, 0),
        (Navy::American, _) if vessel.model.class == Class::Cruiser => (Navy::Spanish, 2),
        (Navy::American, _) => (Navy::Spanish, 3),
    }
}

pub(super) fn score(sea: Sea, side: Navy) -> u32 {
    sea.vessels().map(worth).filter(|(scorer, _)| *scorer == side).map(|(_, points)| points).sum()
}

pub(super) fn leave(
    board: &Board<Santiago>,
    battle: &mut Battle,
    ship: ShipNumber,
    edge: Edge,
    cx: &mut Context<Event>,
) {
    let escapes = board.setup.ships[ship].side == Navy::Spanish && matches!(edge, Edge::West | Edge::South);
    battle.ships[ship].retire(if escapes { Fate::Escaped } else { Fate::Left });
    cx.tell(Event::Leaves { ship, edge, fate: battle.ships[ship].fate });
}

/// `santiago.strike`, at the end of the Spanish move.
pub(super) fn strike_colours(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    let sea = Sea::new(board, &battle.ships);
    let captor = |prize: Vessel| {
        let near = sea.in_action(Navy::American).filter(|&captor| prize.range_to(captor) <= STRIKING_DISTANCE);
        near.min_by_key(|&captor| (prize.range_to(captor), &captor.model.id)).map(|captor| captor.number)
    };
    let crippled = sea.in_action(Navy::Spanish).filter(|vessel| vessel.top_speed() == 0);
    let prizes: Vec<_> = crippled.filter_map(|prize| Some((prize.number, captor(prize)?))).collect();
    for (ship, captor) in prizes {
        battle.ships[ship].retire(Fate::Struck);
        cx.tell(Event::Strikes { ship, captor });
    }
}

fn spanish_still_to_play(sea: Sea) -> Vec<ShipNumber> {
    let spanish = sea.vessels().filter(|vessel| vessel.model.side == Navy::Spanish);
    spanish
        .filter(|vessel| matches!(vessel.ship.fate, Fate::Waiting | Fate::InAction))
        .map(|each| each.number)
        .collect()
}

pub(super) fn is_decided(board: &Board<Santiago>, battle: &Battle) -> bool {
    spanish_still_to_play(Sea::new(board, &battle.ships)).is_empty()
}

/// Any Spanish ship still in action counts as scuttled.
pub(super) fn end_game(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    for ship in spanish_still_to_play(Sea::new(board, &battle.ships)) {
        battle.ships[ship].retire(Fate::Scuttled);
        cx.tell(Event::OutOfTime { ship });
    }
    battle.phase = Phase::Over;
}

/// The winner on these scores, and a sentence that says so.
pub(super) fn verdict(spanish: u32, american: u32) -> (Option<Navy>, String) {
    let winner = match spanish.cmp(&american) {
        Ordering::Greater => Some(Navy::Spanish),
        Ordering::Less => Some(Navy::American),
        Ordering::Equal => None,
    };
    let text = match winner {
        Some(side) => {
            format!("{} win, {} to {}.", capitalised(side.name()), spanish.max(american), spanish.min(american))
        }
        None => format!("A draw, at {} each.", counted(spanish, "point")),
    };
    (winner, text)
}

pub(super) fn result(sea: Sea, turn: u32) -> GameResult {
    let (winner, verdict) = verdict(score(sea, Navy::Spanish), score(sea, Navy::American));
    let names = |side: Navy| -> Vec<&str> {
        let scored = |vessel: &Vessel| vessel.model.side == side && matches!(worth(*vessel), (Navy::Spanish, 1..));
        sea.vessels().filter(scored).map(Vessel::name).collect()
    };
    let (escaped, lost) = (names(Navy::Spanish), names(Navy::American));
    let tallies = [("escaped".into(), escaped.len() as u32), ("americans_sunk".into(), lost.len() as u32)].into();
    let escaped = if escaped.is_empty() { "No Spanish ship".into() } else { all_of(escaped) };
    let lost = if lost.is_empty() { "no ship".into() } else { all_of(lost) };
    let text = format!("{verdict} {escaped} escaped, and the Americans lost {lost}.");
    let ending = if turn >= sea.board.setup.last_turn { "turn_limit" } else { "squadron_gone" }.into();
    GameResult { winner: winner.map(Side::id), ending, text, tallies }
}
