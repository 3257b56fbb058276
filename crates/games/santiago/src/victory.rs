//! How ships escape or surrender, and who has won.

use sandtable_rules::ground::Edge;

use crate::state::retire;
use crate::*;

/// `santiago.victory`: what a ship's fate is worth, and to whom.
fn worth(field: Field, ship: Piece) -> (Navy, u32) {
    match (ship.side, ship.fate, ship.condition.plight) {
        (side, None | Some(Fate::Waiting), None) => (side, 0),
        (Navy::Spanish, Some(Fate::Escaped), _) => (Navy::Spanish, field.params.escape_points),
        (Navy::Spanish, _, Some(Plight::Struck)) => (Navy::American, field.params.prize_points),
        (Navy::Spanish, ..) => (Navy::American, field.params.loss_points),
        (Navy::American, Some(Fate::Left), _) => (Navy::Spanish, 0),
        (Navy::American, ..) => (Navy::Spanish, ship.traits.rating.points),
    }
}

pub(crate) fn score(field: Field, side: Navy) -> u32 {
    let worths = field.roll_call().map(|ship| worth(field, ship));
    worths.filter(|(scorer, _)| *scorer == side).map(|(_, points)| points).sum()
}

pub(crate) fn is_escape(side: Navy, edge: Edge) -> bool {
    side == Navy::Spanish && matches!(edge, Edge::West | Edge::South)
}

/// The distance to the nearer edge by which a Spaniard can escape.
pub(crate) fn to_freedom(field: Field, point: Point) -> Length {
    point.x.min(field.ground.map().height - point.y)
}

pub(crate) fn leave(board: &Board, battle: &mut Battle, no: PieceNo, edge: Edge, cx: &mut Context) {
    let ship = &board.setup.forces[no];
    retire(&mut battle.pieces[no], if is_escape(ship.side, edge) { Fate::Escaped } else { Fate::Left });
    let way = match edge {
        Edge::North => "north",
        Edge::East => "east",
        Edge::South => "south",
        Edge::West => "west",
    };
    let (kind, words) = match (battle.pieces[no].fate, ship.side) {
        (Some(Fate::Escaped), _) => ("escape", format!(" escapes to the {way}!")),
        (Some(Fate::Scuttled), _) => ("exit", format!(", scuttled, drifts off to the {way} and goes down.")),
        (_, Navy::American) => ("exit", format!(" steams off to the {way}, and out of the battle.")),
        (_, Navy::Spanish) => ("exit", format!(" runs {way}, where no port is open, and is scuttled.")),
    };
    cx.tell(about(ship, kind, rule::VICTORY, &words));
}

/// `santiago.strike`, at the end of the Spanish move.
pub(crate) fn strike_colours(board: &Board, battle: &mut Battle, cx: &mut Context) {
    let field = battle.on(board);
    let mut prizes = Vec::new();
    for prize in field.in_action(Navy::Spanish).filter(|ship| ship.top_speed() == 0) {
        let nearest = field.in_action(Navy::American).min_by_key(|&enemy| (prize.range_to(enemy), &enemy.profile.id));
        if let Some(captor) = nearest.filter(|&enemy| prize.range_to(enemy) <= field.params.striking_distance) {
            let words = format!(", dead in the water, strikes its colours to {}.", captor.name);
            cx.tell(about(&prize, "struck", rule::STRIKE, &words).target(&captor.id));
            prizes.push(prize.no);
        }
    }
    prizes.into_iter().for_each(|no| battle.pieces[no].condition.halt(Some(Plight::Struck)));
}

fn spanish_still_to_play(field: Field) -> Vec<PieceNo> {
    let to_play = field.roll_call().filter(|ship| ship.is_in_action() || ship.fate == Some(Fate::Waiting));
    to_play.filter(|ship| ship.side == Navy::Spanish).map(|ship| ship.no).collect()
}

pub(crate) fn is_decided(field: Field) -> bool {
    spanish_still_to_play(field).is_empty()
}

/// Any Spanish ship still in action counts as scuttled.
pub(crate) fn end_game(board: &Board, battle: &mut Battle, cx: &mut Context) {
    for no in spanish_still_to_play(battle.on(board)) {
        retire(&mut battle.pieces[no], Fate::Scuttled);
        cx.tell(board.setup.forces[no].does("scuttled", rule::VICTORY, "has not got away in time, and is scuttled."));
    }
    battle.phase = Phase::Over;
}

/// The winner on these scores, and a sentence that says so.
fn verdict(spanish: u32, american: u32) -> (Option<Navy>, String) {
    let winner = leader(|side| if side == Navy::Spanish { spanish } else { american });
    let (high, low) = (spanish.max(american), spanish.min(american));
    match winner {
        Some(side) => (winner, format!("{} win, {high} to {low}.", capitalised(side.name()))),
        None => (None, format!("A draw, at {} each.", counted(spanish, "point"))),
    }
}

pub(crate) fn result(field: Field) -> GameResult {
    let (winner, verdict) = verdict(score(field, Navy::Spanish), score(field, Navy::American));
    let names = |side: Navy| -> Vec<&String> {
        let scored = |&ship: &Piece| ship.side == side && matches!(worth(field, ship), (Navy::Spanish, 1..));
        field.roll_call().filter(scored).map(|ship| &ship.profile.name).collect()
    };
    let (escaped, lost) = (names(Navy::Spanish), names(Navy::American));
    let tallies = [("escaped".into(), escaped.len() as u32), ("americans_sunk".into(), lost.len() as u32)].into();
    let escaped = if escaped.is_empty() { "No Spanish ship".into() } else { all_of(escaped) };
    let lost = if lost.is_empty() { "no ship".into() } else { all_of(lost) };
    let text = format!("{verdict} {escaped} escaped, and the Americans lost {lost}.");
    let ending = if field.battle.turn >= field.params.last_turn { "turn_limit" } else { "squadron_gone" };
    GameResult { tallies, ..game_result(winner, ending, text) }
}

/// `santiago.called`: the result of a game that is stopped part-way.
pub(crate) fn adjudicate(field: Field) -> GameResult {
    let Field { battle, params, .. } = field;
    let is_yet_to_move = (battle.side, battle.phase) == (Navy::Spanish, Phase::Move);
    let moves_left = params.last_turn - battle.turn + u32::from(is_yet_to_move);
    let can_escape = |ship: &Piece| {
        to_freedom(field, ship.base.centre) - ship.base.depth / 2 < params.unit * (ship.top_speed() * moves_left) as i32
    };
    let (running, trapped): (Vec<Piece>, Vec<Piece>) = field.in_action(Navy::Spanish).partition(can_escape);
    let earned = |ship: &Piece| {
        let whole = to_freedom(field, ship.start.centre);
        let run = (whole - to_freedom(field, ship.base.centre)).max(Length::ZERO);
        params.escape_points * run.as_hundredths() as u32 / whole.as_hundredths() as u32
    };
    let for_running: u32 = running.iter().map(earned).sum();
    let for_trapped = params.loss_points * trapped.len() as u32;

    let (spanish, american) = (score(field, Navy::Spanish), score(field, Navy::American));
    let (winner, verdict) = verdict(spanish + for_running, american + for_trapped);
    let text = format!(
        "{verdict} When time was called the Spanish had {}, and add {for_running} for the way made by {} still \
         running; the Americans had {american}, and add {for_trapped} for {} too slow to escape.",
        counted(spanish, "point"),
        counted(running.len() as u32, "ship"),
        counted(trapped.len() as u32, "ship"),
    );
    GameResult { winner: winner.map(Side::id), text, ..result(field) }
}
