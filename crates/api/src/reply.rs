//! Replies that are not a view of a game. Those that hold secrets have no `Debug`, so they cannot reach a log.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Event, GameId, ScenarioSummary, SeatId, Seq, SideId, Time};

#[open]
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CreatedGame {
    pub id: GameId,
    /// Manages the seats and the clock, and sees only the public view.
    pub host_token: String,
    /// A link for spectators. It holds no secret but the game's id.
    pub watch_url: String,
    pub seats: Vec<CreatedSeat>,
    pub umpire: Option<Invitation>,
}

/// A seat has an `invite` and its `url` or, if it was claimed, a `token`. The computer's has neither.
#[open]
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CreatedSeat {
    pub id: SeatId,
    pub side: SideId,
    pub invite: Option<String>,
    pub url: Option<String>,
    pub token: Option<String>,
}

#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Invitation {
    /// Works once.
    pub invite: String,
    /// A link with the invite in its fragment.
    pub url: String,
}

/// What replaces a game's host token.
#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HostLink {
    pub host_token: String,
    /// A link with the token in its fragment.
    pub url: String,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct UploadedScenario {
    #[serde(flatten)]
    pub summary: ScenarioSummary,
    /// Deletes the upload. One that an API key sent has none, since that key deletes it.
    pub owner_token: Option<String>,
}

/// The seat that an invite is for. The umpire's has the seat `umpire`, and no side.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InvitedSeat {
    pub seat: SeatId,
    pub side: Option<SideId>,
    /// Whether somebody has taken the seat with it already.
    pub used: bool,
}

/// The umpire has the seat `umpire`, and no side.
#[open]
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Joined {
    /// Sees the side's secrets and gives the seat's orders, from any number of devices.
    pub token: String,
    pub seat: SeatId,
    pub side: Option<SideId>,
}

/// A way into any free seat of a game.
#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Lobby {
    #[schema(example = "KXW4-7HNP")]
    pub code: String,
    /// The page for typing the code, with the code in its fragment.
    pub url: String,
    /// The link as a QR code, in SVG.
    pub qr: String,
}

/// The game that a lobby's code is for.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FoundLobby {
    pub game: GameId,
}

/// The step that a request made, as its sender is told it.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Accepted {
    pub seq: Seq,
    pub events: Vec<Event>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// Always true. A server that is not well answers with a problem.
    pub ok: bool,
}

/// What a client must know of a server before it creates a game.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ServerFacts {
    pub version: String,
    /// What the server's links begin with.
    pub url: String,
    /// Whether creating a game takes an API key.
    pub needs_key: bool,
    /// The time by which deadlines are kept. A device's own clock may be wrong.
    pub now: Time,
}
