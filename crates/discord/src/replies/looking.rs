//! A player's own map and forces, secrets included.

use sandtable_chat::{Message, code, digest, escape, length, limits};
use sandtable_client::api::{Event, Piece, PieceId, Seq};

use super::player::SeatedUser;
use crate::error::Result;
use crate::posts::is_news;

const NEWS_LENGTH: usize = 1200;
/// Beyond this, a side's pieces are single figures, and are listed by formation.
const MAX_PIECES: usize = 40;

pub(super) async fn show(player: &SeatedUser<'_>) -> Result<Message> {
    let (map, news, forces) = tokio::join!(player.game.board_png(Some(player.view.seq)), news(player), forces(player));
    let mut sections = Vec::new();
    for (heading, lines) in [("Score", score(player)), ("Cargo", cargo(player)), ("Not in the channel", news?)] {
        if !lines.is_empty() {
            sections.push(format!("### {heading}\n{lines}"));
        }
    }
    let mut text = sections.join("\n") + "\n### Your forces";
    for line in forces? {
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

fn cargo(player: &SeatedUser) -> String {
    let load = |piece: &Piece| {
        let cargo = piece.facts.houter.cargo.filter(|_| piece.centre().is_some())?;
        Some(format!("{}: {cargo}", escape(&piece.name)))
    };
    player.view.pieces.values().filter_map(load).collect::<Vec<_>>().join(" · ")
}

async fn forces(player: &SeatedUser<'_>) -> Result<Vec<String>> {
    let is_in_play =
        |piece: &Piece| piece.centre().is_some() || piece.status.as_ref().is_some_and(|it| *it == "waiting");
    let pieces = player.view.pieces.iter();
    let own: Vec<_> =
        pieces.filter(|(_, piece)| piece.seat.as_ref() == Some(&player.seat) && is_in_play(piece)).collect();
    if own.len() <= MAX_PIECES {
        return Ok(own.into_iter().map(describe).collect());
    }
    let mut lines = Vec::new();
    for formation in player.game.scenario().await?.formations {
        let left = own.iter().filter(|(_, piece)| piece.formation.as_ref() == Some(&formation.id)).count();
        if left > 0 {
            let (id, name) = (code(formation.id.as_str()), escape(&formation.name));
            lines.push(format!("{id} {name}: {left} of {}", formation.pieces.len()));
        }
    }
    lines.extend(own.into_iter().filter(|(_, piece)| piece.formation.is_none()).map(describe));
    Ok(lines)
}

fn describe((id, piece): (&PieceId, &Piece)) -> String {
    let (houter, ship) = (&piece.facts.houter, &piece.facts.santiago);
    let morale = houter.morale.filter(|morale| *morale != Default::default());
    let facts = [
        piece
            .figures
            .zip(piece.full_figures)
            .filter(|(_, full)| *full > 1)
            .map(|(left, full)| format!("{left} of {full}")),
        piece.shape.as_ref().map(ToString::to_string),
        morale.map(|morale| format!("{morale:?}").to_lowercase()),
        piece.status.as_ref().map(|status| status.as_str().replace('_', " ")),
        houter.rounds.map(|rounds| format!("{} shot and {} canister", rounds.shot, rounds.canister)),
        piece.speed.filter(|speed| speed.as_inches() > 0.0).map(|speed| format!("moving {speed} a turn")),
        ship.hits_taken
            .as_ref()
            .filter(|hits| hits.hull > 0)
            .map(|hits| format!("hull hits {} (waterline {})", hits.hull, hits.waterline)),
        ship.pellets.map(|pellets| format!("pellets {pellets}")),
        piece.x.zip(piece.y).map(|(x, y)| format!("at ({:.0}, {:.0})", x.as_inches(), y.as_inches())),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let colon = if facts.is_empty() { "" } else { ": " };
    format!("{} {}{colon}{}", code(id.as_str()), escape(&piece.name), escape(&facts))
}
