//! The bodies of requests. Each refuses a field that it does not know, so a misspelling is never silently ignored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{
    FormationId, Level, OptionValue, Order, PromptId, ScenarioId, SeatSettings, Settings, SideId, Word, is_false,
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

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Invite {
    pub invite: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    pub invite: String,
    /// What the other players will see.
    #[schema(min_length = 1, max_length = 80)]
    pub name: String,
}

/// A seat's answer to a prompt. The orders are taken all or none, and replace the seat's saved ones.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// The id of the prompt in the seat's view.
    pub prompt: PromptId,
    /// Absent to let the saved orders stand. Empty to take the defaults.
    pub orders: Option<Vec<Order>>,
    /// False saves the orders and leaves the prompt open. The default is true.
    pub ready: Option<bool>,
}
