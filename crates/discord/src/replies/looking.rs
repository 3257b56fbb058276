//! A player's own map and forces, secrets included.

use sandtable_chat::{Message, code, digest, escape, length, limits};
use sandtable_client::api::{Event, Piece, PieceId, PieceNote, ScenarioDetails, Seq};
use serde_json::json;

use super::player::SeatedUser;
use crate::error::Result;
use crate::posts::is_news;

const NEWS_LENGTH: usize = 1200;
/// Beyond this, a side's pieces are single figures, and are listed by formation.
const MAX_PIECES: usize = 40;

pub(super) async fn show(player: &SeatedUser<'_>) -> Result<Message> {
    let (map, news, scenario) =
        tokio::join!(player.game.board_png(Some(player.view.seq)), news(player), player.game.scenario());
    let scenario = scenario?;
    let lists = scenario.piece_notes.iter().filter_map(|note| Some((note.heading.as_deref()?, list(player, note))));
    let mut sections = Vec::new();
    for (heading, lines) in [("Score", score(player))].into_iter().chain(lists).chain([("Not in the channel", news?)]) {
        if !lines.is_empty() {
            sections.push(format!("### {heading}\n{lines}"));
        }
    }
    let mut text = sections.join("\n") + "\n### Your forces";
    for line in forces(player, &scenario) {
        if length(&text) + length(&line) >= limits::EMBED_DESCRIPTION {
            break;
        }
        text += &format!("\n{line}");
    }
    Ok(player.status().card(player.heading(), text.trim_start()).map(Some(map?)))
}

/// What has happened since the channel's last digest, and what that digest could not tell.
async fn news(player: &SeatedUser<'_>) -> Result<String> {
    let told = player.hosted.state().progress.told;
    let after = Seq(told.0.saturating_sub(1));
    let (own, public) = tokio::try_join!(player.game.events(after), player.hosted.game.events(after))?;
    let known: Vec<Event> = public.into_iter().filter(|step| step.seq <= told).flat_map(|step| step.events).collect();
    let news: Vec<Event> =
        own.into_iter().flat_map(|step| step.events).filter(|event| is_news(event) && !known.contains(event)).collect();
    Ok(digest(&news, NEWS_LENGTH))
}

fn score(player: &SeatedUser) -> String {
    let setup = &player.hosted.setup;
    let of_seat = |(seat, side): &(_, String)| {
        let points = player.view.score.get(&player.view.seats.get(seat)?.side)?;
        Some(format!("{points} to {}", escape(side)))
    };
    setup.seats.iter().filter_map(of_seat).collect::<Vec<_>>().join(", ")
}

/// Every piece on the table that has the note, whoever commands it.
fn list(player: &SeatedUser, note: &PieceNote) -> String {
    let entry = |piece: &Piece| Some(escape(&piece.name) + ": " + &escape(&note.fill(&json!(piece))?));
    let on_table = player.view.pieces.values().filter(|piece| piece.centre().is_some());
    on_table.filter_map(entry).collect::<Vec<_>>().join(" · ")
}

fn forces(player: &SeatedUser, scenario: &ScenarioDetails) -> Vec<String> {
    let describe = |(id, piece)| describe(id, piece, &scenario.piece_notes);
    let is_in_play =
        |piece: &Piece| piece.centre().is_some() || piece.status.as_ref().is_some_and(|it| *it == "waiting");
    let pieces = player.view.pieces.iter();
    let own: Vec<_> =
        pieces.filter(|(_, piece)| piece.seat.as_ref() == Some(&player.seat) && is_in_play(piece)).collect();
    if own.len() <= MAX_PIECES {
        return own.into_iter().map(describe).collect();
    }
    let mut lines = Vec::new();
    for formation in &scenario.formations {
        let left = own.iter().filter(|(_, piece)| piece.formation.as_ref() == Some(&formation.id)).count();
        if left > 0 {
            let (id, name) = (code(formation.id.as_str()), escape(&formation.name));
            lines.push(format!("{id} {name}: {left} of {}", formation.pieces.len()));
        }
    }
    lines.extend(own.into_iter().filter(|(_, piece)| piece.formation.is_none()).map(describe));
    lines
}

fn describe(id: &PieceId, piece: &Piece, notes: &[PieceNote]) -> String {
    let figures = piece.figures.zip(piece.full_figures).filter(|(_, full)| *full > 1);
    let shared = [
        figures.map(|(left, full)| format!("{left} of {full}")),
        piece.shape.as_ref().map(ToString::to_string),
        piece.status.as_ref().map(|status| status.as_str().replace('_', " ")),
        piece.speed.filter(|speed| speed.as_inches() > 0.0).map(|speed| format!("moving {speed} a turn")),
    ];
    let fields = json!(piece);
    let own = notes.iter().filter(|note| note.heading.is_none()).map(|note| note.fill(&fields));
    let place = piece.x.zip(piece.y).map(|(x, y)| format!("at ({:.0}, {:.0})", x.as_inches(), y.as_inches()));
    let facts = shared.into_iter().chain(own).chain([place]).flatten().collect::<Vec<_>>().join(", ");
    let colon = if facts.is_empty() { "" } else { ": " };
    format!("{} {}{colon}{}", code(id.as_str()), escape(&piece.name), escape(&facts))
}
