//! Losses by side and formation, from the last view.

use sandtable_api::{Piece, PieceId, SideId};
use sandtable_rules::chronicle::{Block, Column, DataTable, History, Row, grouped};
use sandtable_rules::prose::{all_of, capitalised, spoken};

/// A piece that is off the table with any other status has been lost.
const SAFELY_AWAY: &[&str] = &["waiting", "left", "escaped"];

pub(super) fn blocks<'a>(battle: &History) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::Heading("Losses".into())];
    for side in battle.sides() {
        blocks.push(Block::Subheading(capitalised(&battle.side_name(side))));
        if let Some(own) = battle.chronicler.losses(battle, side) {
            blocks.push(own);
            continue;
        }
        // Guns that fire from off the table have no size, and stores have neither a formation nor figures.
        let mut force: Vec<_> = battle.last.pieces.iter().collect();
        force.retain(|(_, piece)| piece.side.as_ref() == Some(side) && piece.width.as_hundredths() > 0);
        let has_units = force.iter().any(|(_, piece)| piece.full_figures.is_some());
        force.retain(|(_, piece)| !has_units || piece.formation.is_some() || piece.full_figures.is_some());
        let pieces: Vec<&Piece> = force.iter().map(|(_, piece)| *piece).collect();
        blocks.push(Block::Table(of_formations(battle, side, &pieces, has_units)));
        blocks.extend(fates(battle, &force, has_units));
    }
    if battle.last.pieces.values().any(|piece| piece.full_figures.is_some()) {
        let note = "Strengths are in figures. A unit that broke, fled or was taken counts as wholly lost.";
        blocks.push(Block::Note(note.into()));
    }
    blocks
}

/// Without `has_units`, each piece is a single figure.
fn of_formations(battle: &History, side: &SideId, force: &[&Piece], has_units: bool) -> DataTable {
    let row = |name: &str, pieces: &[&Piece]| {
        let strength = |piece: &Piece| piece.full_figures.unwrap_or(u32::from(!has_units));
        let standing =
            |piece: &Piece| if is_lost(battle, piece) { 0 } else { piece.figures.unwrap_or(strength(piece)) };
        let began: u32 = pieces.iter().map(|piece| strength(piece)).sum();
        let left: u32 = pieces.iter().map(|piece| standing(piece)).sum();
        let [began, lost, left] = [began, began.saturating_sub(left), left]
            .map(|count| if began == 0 { String::new() } else { count.to_string() });
        Row::new(Some(side), [name.into(), began, lost, left])
    };
    let formations = &battle.scenario.formations;
    let place = |piece: &Piece| formations.iter().position(|each| piece.formation.as_ref() == Some(&each.id));
    let mut groups = grouped(force.iter().map(|&piece| (place(piece).unwrap_or(formations.len()), piece)));
    groups.sort_by_key(|(place, _)| *place);
    let name = |place: usize| formations.get(place).map_or("Others", |formation| &formation.name);
    let mut rows: Vec<Row> = groups.iter().map(|(place, pieces)| row(name(*place), pieces)).collect();
    rows.push(row("In all", force).total());
    let figures = ["Strength", "Lost", "Left"].map(Column::numbers);
    let columns = [Column::words("Formation")].into_iter().chain(figures).collect();
    DataTable { columns, rows }
}

fn is_lost(battle: &History, piece: &Piece) -> bool {
    let Some(status) = piece.status.as_ref().map(|status| status.as_str()) else { return false };
    battle.chronicler.wrecks().contains(&status) || (piece.x.is_none() && !SAFELY_AWAY.contains(&status))
}

/// What became of each unit that is gone or, where pieces are single figures, of those with names and those who escaped.
fn fates<'a>(battle: &History, force: &[(&PieceId, &Piece)], has_units: bool) -> Vec<Block<'a>> {
    let fate = |&(id, piece): &(&PieceId, &Piece)| {
        let status = piece.status.as_ref().filter(|_| is_lost(battle, piece) || piece.x.is_none())?.as_str();
        let fate = match status {
            "waiting" => "never came on".into(),
            "left" => "left the table".into(),
            other => spoken(other),
        };
        let is_of_note = has_units || status == "escaped" || battle.chronicler.is_somebody(battle, id);
        is_of_note.then(|| (fate, piece.name.clone()))
    };
    let told = |(fate, names): (String, Vec<String>)| Block::Headed(capitalised(&fate) + ":", all_of(names) + ".");
    grouped(force.iter().filter_map(fate)).into_iter().map(told).collect()
}
