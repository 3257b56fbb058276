//! All that the bot remembers of a game. It is stored in the game's metadata, so only add fields to these types.

use std::collections::BTreeMap;

use sandtable_client::api::{Level, Metadata, NewGame, SeatId, Seq};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use twilight_model::id::Id;
use twilight_model::id::marker::ChannelMarker;

use crate::discord::UserId;

const SETUP: &str = "discord";
const PROGRESS: &str = "discord_progress";

/// Written when the game is created, and never changed.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameSetup {
    pub(crate) channel: Id<ChannelMarker>,
    pub(crate) starter: UserId,
    /// The game's name, or else its scenario's.
    pub(crate) title: String,
    /// Each with its side as that stands in a sentence.
    pub(crate) seats: Vec<(SeatId, String)>,
    /// The idempotency key with which the game was created.
    pub(crate) key: String,
    /// What was sent with that key, but for the metadata.
    pub(crate) request: NewGame,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChannelProgress {
    /// Written before the seat is taken on the server, which can be done again from this.
    pub(crate) holders: BTreeMap<SeatId, Holder>,
    /// The other fields say what has been posted to the channel. Each is written after its post.
    pub(crate) invited: bool,
    pub(crate) welcomed: Vec<SeatId>,
    /// The last step in a digest.
    pub(crate) told: Seq,
    /// The turn in which that step left the game.
    pub(crate) turn: u32,
    /// The step that put the last decision for which players were called.
    pub(crate) called: Seq,
    pub(crate) channel_gone: bool,
    pub(crate) ended: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holder {
    Person { user: UserId, name: String },
    Computer(Level),
}

impl GameSetup {
    pub(crate) fn first_metadata(&self) -> Metadata {
        Metadata([(SETUP.into(), json!(self))].into_iter().collect())
    }

    pub(crate) fn side_name<'a>(&'a self, seat: &'a SeatId) -> &'a str {
        self.seats.iter().find(|(id, _)| id == seat).map_or(seat.as_str(), |(_, name)| name)
    }
}

impl ChannelProgress {
    pub(crate) fn seat_of(&self, user: UserId) -> Option<&SeatId> {
        self.holders.iter().find(|(_, holder)| holder.user() == Some(user)).map(|(seat, _)| seat)
    }

    pub(crate) fn added_to(&self, first: &Metadata) -> Metadata {
        let mut metadata = first.clone();
        metadata.0.insert(PROGRESS.into(), json!(self));
        metadata
    }
}

impl Holder {
    pub(crate) fn user(&self) -> Option<UserId> {
        match self {
            Self::Person { user, .. } => Some(*user),
            Self::Computer(_) => None,
        }
    }
}

/// With the metadata just as it was at creation. Nothing, if the game is not the bot's.
pub(crate) fn read(metadata: &Metadata) -> Option<(GameSetup, ChannelProgress, Metadata)> {
    let setup: &Value = metadata.0.get(SETUP)?;
    let progress =
        metadata.0.get(PROGRESS).map_or(Ok(ChannelProgress::default()), ChannelProgress::deserialize).ok()?;
    let first = Metadata([(SETUP.into(), setup.clone())].into_iter().collect());
    Some((GameSetup::deserialize(setup).ok()?, progress, first))
}
