//! What an API key reads of its own games: the list, the feed of their steps, and its private notes on each.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Event, GameId, GameResult, ScenarioId, SeatId, Seq, Status, Time};

/// Any JSON object of up to 16 KiB. Only the API key that created the game can read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(transparent)]
#[schema(value_type = Object)]
pub struct Metadata(pub Map<String, Value>);

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GamePage {
    /// Oldest first.
    pub games: Vec<ListedGame>,
    /// Present if there are more. Send it to get them.
    pub cursor: Option<String>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ListedGame {
    pub id: GameId,
    pub scenario: ScenarioId,
    pub name: Option<String>,
    pub created_at: Time,
    pub watch_url: String,
    pub seq: Seq,
    #[serde(flatten)]
    pub stage: Stage,
    pub metadata: Metadata,
}

/// Where a game has got to. All of it is public.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Stage {
    pub status: Status,
    pub turn: u32,
    pub waiting_for: Vec<SeatId>,
    /// The step that put the present decision. It changes when those awaited are asked something new.
    pub asked_in: Seq,
    /// When the clock runs out, if it is running.
    pub deadline: Option<Time>,
    pub result: Option<GameResult>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Feed {
    /// Each game's are in order. Empty if none came in the time allowed.
    pub steps: Vec<GameStep>,
    /// Send it as `after`, for the steps that follow these.
    pub cursor: String,
    /// Whether later steps are waiting.
    pub more: bool,
}

/// A step, with the stage at which it left its game.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GameStep {
    pub game: GameId,
    pub seq: Seq,
    pub at: Time,
    pub events: Vec<Event>,
    #[serde(flatten)]
    pub stage: Stage,
}
