//! The bodies of requests. Each refuses a field that it does not know, so a misspelling is never silently ignored.

use std::collections::BTreeMap;

use sandtable_api_macros::two_way;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{
    Clock, Facing, FormationId, Hearers, Level, Metadata, OptionValue, Order, PieceId, Point, PromptId, ScenarioId,
    SeatId, SeatSettings, Settings, SideId, Word, is_false,
};

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    pub scenario: ScenarioId,
    #[schema(min_length = 1, max_length = 80)]
    pub name: Option<String>,
    /// Values for any of the scenario's options.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Word, OptionValue>,
    /// Absent for one seat a side.
    pub seats: Option<Vec<NewSeat>>,
    /// Whether players may ask the computer for a suggestion. They may unless this is false.
    pub advice: Option<bool>,
    /// Whether players may chat. They may unless this is false.
    pub chat: Option<bool>,
    /// Whether the game has an umpire, who sees everything and can correct the table. It cannot be changed later.
    #[serde(default, skip_serializing_if = "is_false")]
    pub umpire: bool,
    /// It starts when every seat is taken.
    pub clock: Option<Clock>,
    /// It needs an API key.
    pub metadata: Option<Metadata>,
}

impl NewGame {
    /// The part that the rules need.
    pub fn settings(&self) -> Settings {
        let seat =
            |NewSeat { side, name, commands, claim, computer }| SeatSettings { side, name, commands, claim, computer };
        Settings {
            name: self.name.clone(),
            options: self.options.clone(),
            seats: self.seats.clone().map(|seats| seats.into_iter().map(seat).collect()),
            advice: self.advice,
            chat: self.chat,
            umpire: self.umpire,
            clock: self.clock.clone(),
            convention: None,
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSeat {
    pub side: SideId,
    #[schema(min_length = 1, max_length = 80)]
    pub name: Option<String>,
    /// The formations that it orders. Those that nobody names are shared out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<FormationId>,
    /// Take the seat at once: the reply has its token in place of an invite.
    #[serde(default, skip_serializing_if = "is_false")]
    pub claim: bool,
    /// The computer plays the seat, which then has no invite.
    pub computer: Option<Level>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Invite {
    pub invite: String,
}

#[skip_serializing_none]
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// An invite, or the code of the game's lobby.
    pub invite: String,
    /// What the other players will see.
    #[schema(min_length = 1, max_length = 80)]
    pub name: String,
    /// With a lobby's code, the free seat to take.
    pub seat: Option<SeatId>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LobbyCode {
    /// In any case, with or without its hyphen.
    pub code: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewName {
    #[schema(min_length = 1, max_length = 80)]
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Chat {
    #[schema(min_length = 1, max_length = 500)]
    pub text: String,
    /// The host and the umpire have no side, and speak to all.
    pub to: Hearers,
}

/// An umpire's change to one piece: either `remove`, or one or both of `to` and `facing`.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Correction {
    pub piece: PieceId,
    /// Its new centre.
    pub to: Option<Point>,
    pub facing: Option<Facing>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub remove: bool,
    /// Everyone can read it.
    #[schema(min_length = 1, max_length = 500)]
    pub reason: String,
}

/// A seat's answer to a prompt. The orders are taken all or none, and replace the seat's saved ones.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Answer {
    /// The id of the prompt in the seat's view.
    pub prompt: PromptId,
    /// Absent, like `text`, to let the saved orders stand. Empty to take the defaults.
    pub orders: Option<Vec<Order>>,
    /// In place of `orders`: the same as text, one to a line or with `;` between, such as `4-va load train`.
    pub text: Option<String>,
    /// False saves the orders and leaves the prompt open. The default is true.
    pub ready: Option<bool>,
}
