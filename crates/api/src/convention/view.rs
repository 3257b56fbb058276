//! A convention as anyone may see it. None of it is secret.

use std::collections::BTreeMap;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{
    Clock, ConventionId, GameId, OptionValue, PlayerId, Problem, ScenarioId, Seq, SideId, Status, Time, Word, is_false,
};

/// Every table at a glance.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ConventionView {
    pub id: ConventionId,
    pub name: String,
    pub players: Vec<Player>,
    pub rounds: Vec<Round>,
    pub standings: Vec<Standing>,
    /// Announcements, rulings and the organiser's other acts, oldest first.
    pub log: Vec<LogEntry>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub club: Option<String>,
    /// Whether they have opened their link.
    pub joined: bool,
    /// They are left out of later rounds.
    #[serde(default, skip_serializing_if = "is_false")]
    pub dropped: bool,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Round {
    /// From 1.
    pub round: u32,
    pub status: RoundStatus,
    pub scenario: ScenarioId,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Word, OptionValue>,
    pub clock: Option<Clock>,
    pub advice: bool,
    pub started_at: Option<Time>,
    pub tables: Vec<Table>,
    /// Those who sit this round out, and score as for a win.
    pub byes: Vec<PlayerId>,
    /// The organiser's ruling on the bye. With no `winner`, it counts as a loss.
    pub bye_result: Option<TableResult>,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RoundStatus {
    /// Paired, and not yet started.
    Draft,
    Playing,
    /// Every table has a result.
    Finished,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Table {
    /// From 1.
    pub number: u32,
    /// Absent in a draft, like `play`.
    pub game: Option<GameId>,
    /// In the order of the scenario's sides. Each one's seat has the id of their side.
    pub players: Vec<TablePlayer>,
    /// These two have met before, in this convention.
    #[serde(default, skip_serializing_if = "is_false")]
    pub rematch: bool,
    pub play: Option<Glance>,
    /// The result that counts: the organiser's ruling, or else the game's.
    pub result: Option<TableResult>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TablePlayer {
    pub id: PlayerId,
    pub side: SideId,
}

/// How a table's game stands.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Glance {
    pub seq: Seq,
    pub status: Status,
    pub turn: u32,
    pub last_turn: Option<u32>,
    pub phase: Word,
    /// The sides that are holding it up.
    pub waiting_for: Vec<SideId>,
    /// When they were asked, moved on by any pause since. Absent while it is paused or over, like `deadline`.
    pub waiting_since: Option<Time>,
    pub deadline: Option<Time>,
    /// The sides that the computer is playing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub computers: Vec<SideId>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TableResult {
    /// Absent for a draw, or if both lose.
    pub winner: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub both_lose: bool,
    /// It is the organiser's ruling.
    #[serde(default, skip_serializing_if = "is_false")]
    pub ruled: bool,
    /// How the game ended, or the reason for the ruling.
    pub text: String,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Standings {
    pub standings: Vec<Standing>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    /// From 1. Players who tie on both counts of points share it.
    pub rank: u32,
    pub player: PlayerId,
    pub name: String,
    pub club: Option<String>,
    /// 3 for a win or a bye, and 1 for a draw.
    pub points: u32,
    /// The sum of the points of their opponents in games that have a result. It breaks ties.
    pub opponents_points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub byes: u32,
    #[serde(default, skip_serializing_if = "is_false")]
    pub dropped: bool,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LogEntry {
    pub at: Time,
    /// `announcement`, `ruling`, `round`, `player` or `pause`.
    #[serde(rename = "type")]
    pub kind: Word,
    /// Plain text, which may hold players' names.
    pub text: String,
}

/// A convention as it concerns one player.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Itinerary {
    /// The convention's name.
    pub convention: String,
    pub player: Player,
    pub standing: Standing,
    /// Their part in the latest round that has started. Absent if they have none.
    pub now: Option<Fixture>,
    /// Their part in every round that has started, oldest first.
    pub fixtures: Vec<Fixture>,
    pub announcements: Vec<LogEntry>,
    /// Each time that their invite has been used, oldest first. Past 50, it has the first and the latest.
    #[serde(default)]
    pub openings: Vec<SlipOpening>,
}

/// One use of a player's invite.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SlipOpening {
    /// From 1, and from 1 again when the invite has been replaced.
    pub number: u32,
    pub at: Time,
}

/// One player's part in one round. With a bye it has only `round`, `scenario`, `bye`, and any ruling as `result`.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Fixture {
    pub round: u32,
    pub scenario: ScenarioId,
    #[serde(default, skip_serializing_if = "is_false")]
    pub bye: bool,
    pub table: Option<u32>,
    pub game: Option<GameId>,
    pub side: Option<SideId>,
    pub opponent: Option<Player>,
    pub result: Option<TableResult>,
}

/// What a convention's WebSocket sends, after the client's `hello`. Ignore a `type` that you do not know.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConventionFrame {
    /// Sent first, and again when anything changes but a table's `play`.
    View {
        view: ConventionView,
    },
    /// A table's new `play`. Steps that come close together are sent as one.
    Table {
        round: u32,
        number: u32,
        play: Glance,
    },
    /// With `?patches=true`, in place of every `view` but the first. An empty one shows that the socket is alive.
    Patch {
        /// An RFC 7386 merge patch to the view, in which `players`, `rounds`, `tables` and `log` are objects keyed by
        /// position from 0, and `standings` is keyed by player and has no `rank`.
        #[schema(value_type = Object)]
        patch: Value,
    },
    Error {
        problem: Problem,
    },
}

/// Where in a convention a game is played.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Venue {
    pub id: ConventionId,
    pub round: u32,
    pub table: u32,
}
