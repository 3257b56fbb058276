//! What is stored of a convention. Games keep their own state, so results are read from them and never copied here.

use std::collections::{BTreeMap, HashMap};

use sandtable_api::{
    Clock, GameId, GameResult, Glance, LogEntry, OptionValue, PlayerId, ScenarioId, SideId, TableResult, Time, Word,
    tidy_message, tidy_name,
};
use serde::{Deserialize, Serialize};

use crate::ConventionError;
use crate::error::Result;
use crate::slips::StoredOpening;

/// A method that refuses may have changed part of it, so work on a copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Convention {
    pub(crate) name: String,
    pub(crate) players: Vec<Entrant>,
    /// Counts every player ever added, so that no id comes twice.
    pub(crate) enrolled: u32,
    pub(crate) rounds: Vec<StoredRound>,
    pub(crate) log: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) club: Option<String>,
    /// False once a roster has left them out. They are kept, so that sending the wrong file loses nobody's link.
    pub(crate) listed: bool,
    pub(crate) dropped: bool,
    pub(crate) joined: bool,
    /// The times that their link has been replaced.
    pub(crate) issue: u32,
    /// Their name and club before each change by the organiser, which a roster may still have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) former_names: Vec<(String, Option<String>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) openings: Vec<StoredOpening>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredRound {
    pub(crate) scenario: ScenarioId,
    pub(crate) sides: [SideId; 2],
    pub(crate) options: BTreeMap<Word, OptionValue>,
    pub(crate) clock: Option<Clock>,
    pub(crate) advice: bool,
    /// Absent in a draft.
    pub(crate) started_at: Option<Time>,
    pub(crate) tables: Vec<StoredTable>,
    /// There is at most one.
    pub(crate) byes: Vec<PlayerId>,
    pub(crate) bye_ruling: Option<TableResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredTable {
    /// In the order of the round's sides.
    pub(crate) players: [PlayerId; 2],
    pub(crate) game: Option<GameId>,
    pub(crate) ruling: Option<TableResult>,
}

/// How one table's game stands.
#[derive(Clone, Debug, PartialEq)]
pub struct GameProgress {
    pub glance: Glance,
    pub result: Option<GameResult>,
    /// What it calls the player of each side.
    pub names: BTreeMap<SideId, String>,
}

/// How all the tables' games stand.
pub type GameStates = HashMap<GameId, GameProgress>;

impl Convention {
    /// The version of its stored layout.
    pub const FORMAT: u32 = 2;

    pub fn new(name: &str) -> Result<Self> {
        let name = tidy_name(name).map_err(|why| ConventionError::field("/name", why))?;
        Ok(Self { name, players: Vec::new(), enrolled: 0, rounds: Vec::new(), log: Vec::new() })
    }

    /// Gives the words as they were logged.
    pub fn announce(&mut self, text: &str, now: Time) -> Result<String> {
        let text = tidy_message(text).map_err(|why| ConventionError::field("/text", why))?;
        self.note("announcement", text.clone(), now);
        Ok(text)
    }

    pub fn note_pause(&mut self, paused: bool, now: Time) {
        self.note("pause", format!("Every table is {}.", if paused { "paused" } else { "resumed" }), now);
    }

    pub(crate) fn note(&mut self, kind: &str, text: String, at: Time) {
        self.log.push(LogEntry { at, kind: kind.into(), text });
    }

    /// Each round with its number.
    pub(crate) fn numbered_rounds(&self) -> impl Iterator<Item = (u32, &StoredRound)> {
        (1..).zip(&self.rounds)
    }

    pub(crate) fn started_rounds(&self) -> impl Iterator<Item = &StoredRound> {
        self.rounds.iter().filter(|round| round.started_at.is_some())
    }
}

/// A list that is full keeps its first item, and loses the next.
pub(crate) fn push_bounded<T>(items: &mut Vec<T>, item: T, max: usize) {
    if items.len() >= max {
        items.remove(1);
    }
    items.push(item);
}

impl Entrant {
    pub(crate) fn is_active(&self) -> bool {
        self.listed && !self.dropped
    }
}

impl StoredRound {
    /// Everyone with a table or the bye.
    pub(crate) fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.tables.iter().flat_map(|table| &table.players).chain(&self.byes)
    }

    /// The result that counts at one of its tables.
    pub(crate) fn result(&self, table: &StoredTable, games: &GameStates) -> Option<TableResult> {
        table.ruling.clone().or_else(|| {
            let played = games.get(&table.game?)?.result.as_ref()?;
            let winner = self.sides.iter().zip(&table.players).find(|(side, _)| played.winner.as_ref() == Some(side));
            Some(TableResult {
                winner: winner.map(|(_, id)| id.clone()),
                text: played.text.clone(),
                ..Default::default()
            })
        })
    }

    /// The numbers of the tables that have no result.
    pub(crate) fn undecided(&self, games: &GameStates) -> Vec<u32> {
        (1..)
            .zip(&self.tables)
            .filter(|(_, table)| self.result(table, games).is_none())
            .map(|(number, _)| number)
            .collect()
    }
}
