//! Scenarios as the catalogue lists them, and the options that a game of one may be given.

use std::collections::BTreeMap;
use std::fmt;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_json::Value;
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
    /// How to put this game's own fields of a piece into words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub piece_notes: Vec<PieceNote>,
}

/// A few words about any piece that has every field that they name.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PieceNote {
    /// Each pair of braces holds a JSON Pointer into the piece: `{/rounds/shot} rounds of shot`.
    pub template: String,
    /// Present if the pieces that have this note are worth a list of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
}

impl PieceNote {
    pub fn new(template: &str) -> Self {
        Self { template: template.into(), heading: None }
    }

    /// The template filled in from a piece's JSON.
    pub fn fill(&self, piece: &Value) -> Option<String> {
        let filled = |part: &str| match part.split_once('}') {
            Some((pointer, rest)) => Some(match piece.pointer(pointer)? {
                Value::String(word) => word.replace('_', " ") + rest,
                other => format!("{other}{rest}"),
            }),
            None => Some(part.to_string()),
        };
        self.template.split('{').map(filled).collect()
    }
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Extra, Piece};

    #[test]
    fn a_note_is_filled_only_from_a_piece_that_has_all_its_fields() {
        let extra = Extra::default().with("mood", "good_cheer").with("torches", 2).with("lit", false);
        let piece = json!(Piece { extra, ..Piece::default() });
        assert_eq!(piece["extra"], json!({"mood": "good_cheer", "torches": 2}));
        let fill = |template| PieceNote::new(template).fill(&piece);
        assert_eq!(fill("in {/extra/mood}, with {/extra/torches} torches").unwrap(), "in good cheer, with 2 torches");
        assert_eq!(fill("{/extra/torches} and {/extra/lit}"), None);
    }
}
