//! Each ruleset's own orders and facts, and the places where the facts join the shared types.

pub mod belmont;
pub mod houter;
pub mod laststand;
pub mod sanjuan;
pub mod santiago;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

/// The fields of a piece that only one ruleset uses. No two rulesets use one name: a shared one belongs on the piece.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PieceFacts {
    #[serde(flatten)]
    pub belmont: belmont::PieceFacts,
    #[serde(flatten)]
    pub houter: houter::PieceFacts,
    #[serde(flatten)]
    pub laststand: laststand::PieceFacts,
    #[serde(flatten)]
    pub sanjuan: sanjuan::PieceFacts,
    #[serde(flatten)]
    pub santiago: santiago::PieceFacts,
}

/// The fields of an event that only one ruleset uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct EventFacts {
    #[serde(flatten)]
    pub belmont: belmont::EventFacts,
    #[serde(flatten)]
    pub houter: houter::EventFacts,
    #[serde(flatten)]
    pub santiago: santiago::EventFacts,
}

/// The fields of a piece or an event that only its game's page in the manual describes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = std::collections::HashMap<String, Value>)]
pub struct Extra(Map<String, Value>);

impl Extra {
    /// `None` and `false` are left out, like every other field that has nothing to say.
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        match json!(value) {
            Value::Null | Value::Bool(false) => self.0.remove(name),
            value => self.0.insert(name.into(), value),
        };
        self
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
