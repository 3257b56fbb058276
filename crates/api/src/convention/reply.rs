//! Replies that hold a convention's secrets. They have no `Debug`, so they cannot reach a log.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{ConventionId, Player, PlayerId};

#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CreatedConvention {
    pub id: ConventionId,
    /// Runs the convention, and is the host of each of its tables.
    pub organiser_token: String,
    /// The organiser's page, with the token in its fragment.
    pub organiser_url: String,
    /// The projector page. It holds no secret but the convention's id.
    pub watch_url: String,
}

#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Roster {
    pub players: Vec<InvitedPlayer>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InvitedPlayer {
    #[serde(flatten)]
    pub player: Player,
    /// It works any number of times, until it is re-issued.
    pub invite: String,
    /// A link with the invite in its fragment, which leads to the player's table in every round.
    pub url: String,
    /// The link as a QR code, in SVG. Present only when it is asked for.
    pub qr: Option<String>,
}

#[open]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct JoinedConvention {
    /// The player's seat token at each of their tables.
    pub token: String,
    pub player: PlayerId,
}
