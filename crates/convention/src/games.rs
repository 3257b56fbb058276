//! The games that a convention's tables call for.

use std::collections::{BTreeSet, HashMap};

use sandtable_api::{
    ConventionId, GameId, Input, PlayerId, ScenarioId, SeatId, SeatSettings, Settings, SideId, Status, Venue,
};

use crate::convention::{Entrant, StoredTable};
use crate::{Convention, GameStates};

/// All that is needed to create a table's game.
pub struct TableGame {
    pub id: GameId,
    pub scenario: ScenarioId,
    pub settings: Settings,
    /// In the order of the seats.
    pub players: [PlayerId; 2],
}

impl Convention {
    pub fn game_ids(&self) -> impl Iterator<Item = GameId> {
        self.tables().filter_map(|table| table.game)
    }

    /// The scenario of each round, drafts too.
    pub fn scenarios(&self) -> BTreeSet<&ScenarioId> {
        self.rounds.iter().map(|round| &round.scenario).collect()
    }

    /// The games that are known to be unfinished. A table with a ruling may still have one.
    pub fn in_play(&self, games: &GameStates) -> impl Iterator<Item = GameId> {
        self.tables().filter_map(|table| table.unfinished_game(games))
    }

    /// The unfinished games whose tables have no ruling.
    pub fn undecided_games(&self, games: &GameStates) -> impl Iterator<Item = GameId> {
        self.tables().filter(|table| table.ruling.is_none()).filter_map(|table| table.unfinished_game(games))
    }

    /// Whether there are undecided games, and all are paused.
    pub fn is_paused(&self, games: &GameStates) -> bool {
        let mut statuses = self.undecided_games(games).map(|id| games[&id].glance.status).peekable();
        statuses.peek().is_some() && statuses.all(|status| status == Status::Paused)
    }

    /// A player's seat in each of their games.
    pub fn seats_of(&self, player: &PlayerId) -> impl Iterator<Item = (GameId, SeatId)> {
        self.seats().filter(move |(each, ..)| *each == player).map(|(_, game, side)| (game, side.as_str().into()))
    }

    /// The steps that give players their present names, in the unfinished games that have an earlier one. A name that
    /// was given at the table itself, such as a stand-in's, stays.
    pub fn renamings(&self, games: &GameStates) -> Vec<(GameId, Input)> {
        let players: HashMap<&PlayerId, &Entrant> = self.players.iter().map(|player| (&player.id, player)).collect();
        let renaming = |(player, game, side): (&PlayerId, GameId, &SideId)| {
            let shown = games.get(&game).filter(|progress| progress.result.is_none())?.names.get(side)?;
            let player = players.get(player).filter(|player| player.name != *shown && player.was_called(shown))?;
            Some((game, Input::Rename { seat: Some(side.as_str().into()), name: player.name.clone() }))
        };
        self.seats().filter_map(renaming).collect()
    }

    /// Every seat of every game. A seat has the id of its side.
    pub(crate) fn seats(&self) -> impl Iterator<Item = (&PlayerId, GameId, &SideId)> {
        self.rounds.iter().flat_map(|round| {
            round.tables.iter().flat_map(|table| {
                table.players.iter().zip(&round.sides).filter_map(|(player, side)| Some((player, table.game?, side)))
            })
        })
    }

    fn tables(&self) -> impl Iterator<Item = &StoredTable> {
        self.rounds.iter().flat_map(|round| &round.tables)
    }

    /// Those of its games that are wanted.
    pub fn table_games(&self, id: ConventionId, is_wanted: impl Fn(GameId) -> bool) -> Vec<TableGame> {
        let seat = |(player, side): (&PlayerId, &SideId)| SeatSettings {
            side: side.clone(),
            name: self.entrant(player).ok().map(|player| player.name.clone()),
            claim: true,
            ..SeatSettings::default()
        };
        let mut wanted = Vec::new();
        for (round_number, round) in self.numbered_rounds() {
            for (number, table) in (1..).zip(&round.tables) {
                let Some(game) = table.game.filter(|game| is_wanted(*game)) else { continue };
                let settings = Settings {
                    name: Some(format!("Round {round_number}, table {number}")),
                    options: round.options.clone(),
                    seats: Some(table.players.iter().zip(&round.sides).map(seat).collect()),
                    advice: Some(round.advice),
                    clock: round.clock.clone(),
                    convention: Some(Venue { id, round: round_number, table: number }),
                    ..Settings::default()
                };
                wanted.push(TableGame {
                    id: game,
                    scenario: round.scenario.clone(),
                    settings,
                    players: table.players.clone(),
                });
            }
        }
        wanted
    }
}

impl StoredTable {
    pub(crate) fn unfinished_game(&self, games: &GameStates) -> Option<GameId> {
        self.game.filter(|id| games.get(id).is_some_and(|game| game.result.is_none()))
    }
}
