//! Each ruleset's own orders and facts, and the places where the facts join the shared types.

pub mod belmont;
pub mod houter;
pub mod laststand;
pub mod sanjuan;
pub mod santiago;

use serde::{Deserialize, Serialize};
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
