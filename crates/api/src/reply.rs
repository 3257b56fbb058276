//! Replies that are not a view of a game. Those that hold secrets have no `Debug`, so they cannot reach a log.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Event, GameId, SeatId, Seq, SideId};

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CreatedGame {
    pub id: GameId,
    /// Manages the seats, and sees only the public view.
    pub host_token: String,
    /// A link for spectators. It holds no secret but the game's id.
    pub watch_url: String,
    pub seats: Vec<CreatedSeat>,
}

/// A seat has an `invite` and its `url` or, if it was claimed, a `token`. The computer's has neither.
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CreatedSeat {
    pub id: SeatId,
    pub side: SideId,
    pub invite: Option<String>,
    pub url: Option<String>,
    pub token: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Invitation {
    /// Works once.
    pub invite: String,
    /// A link with the invite in its fragment.
    pub url: String,
}

/// The seat that an invite is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InvitedSeat {
    pub seat: SeatId,
    pub side: SideId,
    /// Whether somebody has taken the seat with it already.
    pub used: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Joined {
    /// Sees the side's secrets and gives the seat's orders, from any number of devices.
    pub token: String,
    pub seat: SeatId,
    pub side: SideId,
}

/// The step that a request made, as its sender is told it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Accepted {
    pub seq: Seq,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// Always true. A server that is not well answers with a problem.
    pub ok: bool,
}

/// What a client must know of a server before it creates a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ServerFacts {
    pub version: String,
    /// What the server's links begin with.
    pub url: String,
    /// Whether creating a game takes an API key.
    pub needs_key: bool,
}
