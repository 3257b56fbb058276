//! A finished game, whole: enough to check its dice and play it again.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Assignment, DiceProof, Event, GameResult, Order, PromptId, ScenarioId, SeatId, Seq, Settings, Time};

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
    pub const FORMAT: u32 = 1;
}

/// The game's own copy of its scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RecordedScenario {
    pub id: ScenarioId,
    pub toml: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RecordedStep {
    pub seq: Seq,
    pub at: Time,
    /// The version of the ruleset that played this step.
    pub rules: u32,
    pub input: Input,
    /// With every secret shown.
    pub events: Vec<Event>,
}

/// What caused a step.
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
    /// A period kept by the server ran out.
    TimeUp,
    /// Never sent. It stands for a kind of input that a later release has added.
    #[serde(other)]
    Unknown,
}
