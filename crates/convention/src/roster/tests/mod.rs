//! Rosters as organisers make them. Every name here is made up.

mod layouts;
mod names;
mod refusals;
mod savings;
mod workbooks;

use sandtable_api::{OrderError, RosterLayout, RosterRow};

use super::read_roster;

/// Each player as "name" or "name @ club".
#[track_caller]
fn players(file: impl AsRef<[u8]>) -> Vec<String> {
    players_by(file, RosterLayout::default())
}

#[track_caller]
fn players_by(file: impl AsRef<[u8]>, layout: RosterLayout) -> Vec<String> {
    let file = file.as_ref();
    let preview = read_roster(file, layout).unwrap_or_else(|fault| panic!("{fault:?} in {}", file.escape_ascii()));
    assert_eq!(preview.errors, [], "{}", file.escape_ascii());
    let shown = |row: RosterRow| row.club.map_or(row.name.clone(), |club| format!("{} @ {club}", row.name));
    preview.players.into_iter().map(shown).collect()
}

fn faults(file: impl AsRef<[u8]>) -> Vec<OrderError> {
    read_roster(file.as_ref(), RosterLayout::default()).map_or_else(|fault| vec![fault], |preview| preview.errors)
}
