//! A convention as it is shown: to everyone, and to one player.

use std::collections::HashSet;

use sandtable_api::{
    self as api, ConventionId, ConventionView, Fixture, Itinerary, PlayerId, RoundStatus, TablePlayer,
};

use crate::convention::{Entrant, StoredRound, StoredTable};
use crate::error::Result;
use crate::{Convention, GameStates};

impl Convention {
    pub fn view(&self, id: ConventionId, games: &GameStates) -> ConventionView {
        let mut met = HashSet::new();
        ConventionView {
            id,
            name: self.name.clone(),
            players: self.entrants().map(show_player).collect(),
            rounds: self.numbered_rounds().map(|(number, round)| show_round(number, round, games, &mut met)).collect(),
            standings: self.standings(games),
            log: self.log.clone(),
        }
    }

    /// One table, as the convention's `view` has it.
    pub fn table<'a>(&self, view: &'a ConventionView, number: u32, table: u32) -> Result<&'a api::Table> {
        let index = self.round(number)?.table_index(number, table)?;
        Ok(&view.rounds[self.round_index(number)?].tables[index])
    }

    /// `view` is the convention's own. Absent if there is no such player.
    pub fn itinerary(&self, view: &ConventionView, player: &PlayerId) -> Option<Itinerary> {
        let started = view.rounds.iter().filter(|round| round.status != RoundStatus::Draft);
        Some(Itinerary {
            convention: view.name.clone(),
            player: view.players.iter().find(|each| each.id == *player)?.clone(),
            standing: view.standings.iter().find(|each| each.player == *player)?.clone(),
            now: started.clone().next_back().and_then(|round| fixture(view, round, player)),
            fixtures: started.filter_map(|round| fixture(view, round, player)).collect(),
            announcements: view.log.iter().filter(|entry| entry.kind == "announcement").cloned().collect(),
            openings: self.entrant(player).ok()?.openings.iter().map(|opening| opening.listed).collect(),
        })
    }
}

fn show_player(player: &Entrant) -> api::Player {
    let Entrant { id, name, club, joined, .. } = player.clone();
    api::Player { id, name, club, joined, dropped: !player.is_active() }
}

/// `met` has the pairs of earlier rounds, and gains this one's.
fn show_round<'a>(
    number: u32,
    round: &'a StoredRound,
    games: &GameStates,
    met: &mut HashSet<[&'a PlayerId; 2]>,
) -> api::Round {
    let show_table = |(number, table): (u32, &'a StoredTable)| {
        let [first, second] = &table.players;
        let players = table.players.iter().cloned().zip(round.sides.iter().cloned());
        api::Table {
            number,
            game: table.game,
            players: players.map(|(id, side)| TablePlayer { id, side }).collect(),
            rematch: !met.insert([first.min(second), first.max(second)]),
            play: table.game.and_then(|id| games.get(&id)).map(|game| game.glance.clone()),
            result: round.result(table, games),
        }
    };
    let tables: Vec<api::Table> = (1..).zip(&round.tables).map(show_table).collect();
    let status = match round.started_at {
        None => RoundStatus::Draft,
        Some(_) if tables.iter().all(|table| table.result.is_some()) => RoundStatus::Finished,
        Some(_) => RoundStatus::Playing,
    };
    api::Round {
        round: number,
        status,
        scenario: round.scenario.clone(),
        options: round.options.clone(),
        clock: round.clock.clone(),
        advice: round.advice,
        started_at: round.started_at,
        tables,
        byes: round.byes.clone(),
        bye_result: round.bye_ruling.clone(),
    }
}

fn fixture(view: &ConventionView, round: &api::Round, player: &PlayerId) -> Option<Fixture> {
    let bare = Fixture { round: round.round, scenario: round.scenario.clone(), ..Fixture::default() };
    if round.byes.contains(player) {
        return Some(Fixture { bye: true, result: round.bye_result.clone(), ..bare });
    }
    let table = round.tables.iter().find(|table| table.players.iter().any(|each| each.id == *player))?;
    let (own, other): (Vec<_>, Vec<_>) = table.players.iter().partition(|each| each.id == *player);
    Some(Fixture {
        table: Some(table.number),
        game: table.game,
        side: own.first().map(|own| own.side.clone()),
        opponent: other.first().and_then(|other| view.players.iter().find(|each| each.id == other.id)).cloned(),
        result: table.result.clone(),
        ..bare
    })
}
