//! A finished game, whole: enough to check its dice and play it again.

use std::collections::BTreeMap;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{
    Assignment, Clock, Correction, DiceProof, Event, GameResult, Order, PromptId, ScenarioId, SeatId, Seq, Settings,
    Time, You,
};

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Record {
    /// The version of this layout.
    pub format: u32,
    pub scenario: RecordedScenario,
    pub dice: DiceProof,
    pub steps: Vec<RecordedStep>,
    pub result: GameResult,
}

impl Record {
    pub const FORMAT: u32 = 2;
}

/// The game's own copy of its scenario.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RecordedScenario {
    pub id: ScenarioId,
    pub toml: String,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RecordedStep {
    pub seq: Seq,
    pub at: Time,
    /// The version of the ruleset that played this step.
    pub rules: u32,
    pub input: Input,
    /// With every secret shown, but for side chat.
    pub events: Vec<Event>,
}

/// What caused a step.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    Create {
        settings: Settings,
    },
    Join {
        seat: SeatId,
        name: String,
    },
    Reissue {
        seat: SeatId,
    },
    /// A convention's player is given a new link, and keeps the seat.
    Relink {
        seat: SeatId,
    },
    Assign {
        seat: SeatId,
        to: Assignment,
    },
    Orders {
        seat: SeatId,
        prompt: PromptId,
        /// Absent when the seat's saved orders stand.
        orders: Option<Vec<Order>>,
        ready: bool,
    },
    Undo {
        seat: SeatId,
    },
    Concede {
        seat: SeatId,
    },
    /// A live period ran out.
    TimeUp,
    Rename {
        /// Absent when it is the game that is renamed.
        seat: Option<SeatId>,
        name: String,
    },
    Lobby {
        open: bool,
    },
    /// Chat for the whole table.
    Chat {
        from: You,
        text: String,
    },
    SideChat {
        seat: SeatId,
        /// Absent from a record.
        text: Option<String>,
    },
    /// The organiser of a convention speaks to every table.
    Announce {
        text: String,
    },
    SetClock {
        /// Absent when the clock is taken away.
        clock: Option<Clock>,
    },
    Pause,
    Resume,
    Extend {
        seconds: u32,
    },
    /// The host moves play on.
    Advance {
        /// The last step that they had seen.
        seen: Option<Seq>,
    },
    /// The clock ran out.
    Timeout {
        deadline: Time,
        /// The computer's orders for those who were late, if it stands in for them.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        stand_ins: BTreeMap<SeatId, Vec<Order>>,
    },
    /// The server was down from then until the time of this step.
    Outage {
        since: Time,
    },
    Correct {
        correction: Correction,
    },
    /// The organiser of a convention ends the game, which is judged as it stands.
    CallTime,
    /// The organiser of a convention gives the table a result. Play stops.
    Rule {
        result: GameResult,
        /// The game ends with that result. Otherwise it is paused, and the ruling can be withdrawn.
        ends: bool,
    },
    WithdrawRuling {
        /// False leaves the game paused.
        resume: bool,
    },
    /// A convention's player's slip has been opened again.
    SlipOpened {
        seat: SeatId,
        /// The `number` of each opening.
        openings: Vec<u32>,
    },
    /// Never sent. It stands for a kind of input that a later release has added.
    #[serde(other)]
    Unknown,
}
