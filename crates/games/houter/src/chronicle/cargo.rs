//! Where the cargo really was after each turn, and where it ended.

use sandtable_api::{Piece, View};
use sandtable_rules::chronicle::{Block, Column, DataTable, History, Row, distinct, grouped};
use sandtable_rules::prose::{all_of, capitalised, spoken};

const GOT_AWAY: &str = "Got away";
const CAPTURED: &str = "Captured";
const DESTROYED: &str = "Destroyed";

/// Nothing, in a game with no cargo.
pub(super) fn blocks(battle: &History) -> Vec<Block<'static>> {
    let total = held(battle.first);
    if total == 0 {
        return Vec::new();
    }
    let [away, captured, destroyed] = [GOT_AWAY, CAPTURED, DESTROYED].map(|end| amount(battle.last, end, total));
    let still = total.saturating_sub(away + captured + destroyed);
    let ends = [
        (away, "got away"),
        (captured, "fell to the enemy"),
        (destroyed, if destroyed == 1 { "was destroyed" } else { "were destroyed" }),
        (still, "never left the table"),
    ];
    let ends = all_of(ends.iter().filter(|(count, _)| *count > 0).map(|(count, end)| format!("{count} {end}")));
    let carriers = distinct(battle.views.iter().flat_map(laden).map(|(piece, _)| piece.name.as_str()));
    let empty = battle.last.pieces.values().filter(|piece| piece.facts.houter.cargo.is_some());
    let empty = all_of(empty.map(|piece| piece.name.as_str()).filter(|name| !carriers.contains(name)));
    let decoys = if empty.is_empty() { empty } else { format!(" {empty} never carried any.") };
    vec![
        Block::Heading("Where the cargo really was".into()),
        Block::Paragraph(format!("Of {total} units, {ends}.{decoys}")),
        Block::Subheading("At the end of each turn".into()),
        Block::Table(by_turn(battle, total)),
        Block::Subheading("Where it ended".into()),
        Block::Table(at_the_end(battle.last, total)),
    ]
}

fn laden(view: &View) -> impl Iterator<Item = (&Piece, u32)> {
    view.pieces.values().filter_map(|piece| Some((piece, piece.facts.houter.cargo.filter(|cargo| *cargo > 0)?)))
}

fn held(view: &View) -> u32 {
    laden(view).map(|(_, cargo)| cargo).sum()
}

/// What has become of a holder, if it is out of the game.
fn end_of(holder: &Piece) -> Option<&'static str> {
    match holder.status.as_ref()?.as_str() {
        "left" => Some(GOT_AWAY),
        "captured" => Some(CAPTURED),
        _ => holder.x.is_none().then_some(DESTROYED),
    }
}

/// `place` is the name of a holder that is still in the game, or one of the ends. What no piece holds was shot away.
fn amount(view: &View, place: &str, total: u32) -> u32 {
    let there = laden(view).filter(|(holder, _)| end_of(holder).unwrap_or(&holder.name) == place);
    there.map(|(_, cargo)| cargo).sum::<u32>() + if place == DESTROYED { total.saturating_sub(held(view)) } else { 0 }
}

fn by_turn(battle: &History, total: u32) -> DataTable {
    let holders = battle.views.iter().flat_map(laden).map(|(holder, _)| holder.name.as_str());
    let mut places = distinct(holders.chain([GOT_AWAY, CAPTURED, DESTROYED]));
    places.retain(|place| battle.views.iter().any(|view| amount(view, place, total) > 0));
    let amounts = |view| places.iter().map(|place| amount(view, place, total)).collect::<Vec<u32>>();
    let turns: Vec<_> = battle.turns.iter().map(|turn| (turn.number, amounts(battle.view_after(turn)))).collect();
    let rows = turns.chunk_by(|one, next| one.0 > 0 && one.1 == next.1).map(|same| {
        let when = match (same[0].0, same[same.len() - 1].0) {
            (0, _) => "Start".into(),
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}–{last}"),
        };
        let cells = same[0].1.iter().map(|&cargo| if cargo == 0 { String::new() } else { cargo.to_string() });
        Row::new(None, [when].into_iter().chain(cells))
    });
    let columns = [Column::words("Turn")].into_iter().chain(places.iter().map(Column::numbers)).collect();
    DataTable { columns, rows: rows.collect() }
}

fn at_the_end(view: &View, total: u32) -> DataTable {
    let fate = |holder: &Piece| match (end_of(holder), &holder.status) {
        (Some(end), _) => end.into(),
        (None, Some(status)) => format!("Still on the table, {}", spoken(status.as_str())),
        (None, None) => "Still on the table".to_string(),
    };
    let mut loads: Vec<_> = laden(view).map(|(holder, cargo)| (fate(holder), (holder.name.as_str(), cargo))).collect();
    loads.extend((held(view) < total).then(|| (DESTROYED.into(), ("shot away", total - held(view)))));
    let rows = grouped(loads).into_iter().map(|(fate, loads)| {
        let sum: u32 = loads.iter().map(|(_, cargo)| cargo).sum();
        let shares = all_of(loads.iter().map(|(name, cargo)| format!("{name} ({cargo})")));
        Row::new(None, [fate, sum.to_string(), capitalised(&shares)])
    });
    DataTable {
        columns: vec![Column::words("Fate"), Column::numbers("Cargo"), Column::words("Where")],
        rows: rows.collect(),
    }
}
