//! Scenarios as the catalogue lists them, and the options that a game of one may be given.

use std::collections::BTreeMap;
use std::fmt;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{FormationId, PieceId, ScenarioId, SideId, Word};

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ScenarioList {
    pub scenarios: Vec<ScenarioSummary>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ScenarioSummary {
    pub id: ScenarioId,
    pub name: String,
    pub ruleset: Word,
    /// What the game is about, in a sentence or two.
    pub blurb: String,
    /// The sides that have seats.
    pub sides: Vec<SideId>,
    /// As each stands in a sentence: "the Confederates".
    pub side_names: BTreeMap<SideId, String>,
    pub options: BTreeMap<Word, GameOption>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ScenarioDetails {
    #[serde(flatten)]
    pub summary: ScenarioSummary,
    /// Whose game this is.
    pub credit: String,
    /// What each side is told before play. Like the rest of a scenario, it is public.
    pub briefing: BTreeMap<SideId, String>,
    pub formations: Vec<Formation>,
}

/// A brigade, company or squadron: the pieces that one order can name together, and that one seat commands.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Formation {
    pub id: FormationId,
    pub name: String,
    pub side: SideId,
    pub pieces: Vec<PieceId>,
    /// Two seats may have half of it each, when a side has more seats than formations.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub divisible: bool,
}

/// Something that may be set when a game is created.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GameOption {
    pub text: String,
    pub values: Vec<OptionValue>,
    pub default: OptionValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "an option's value is true, false or a word")]
#[non_exhaustive]
pub enum OptionValue {
    Flag(bool),
    Word(Word),
    #[cfg(not(feature = "exact"))]
    Unknown(serde_json::Value),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => word.fmt(f),
            #[cfg(not(feature = "exact"))]
            Self::Unknown(value) => value.fmt(f),
        }
    }
}
