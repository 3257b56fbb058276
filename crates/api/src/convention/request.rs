//! What an organiser sends.

use std::collections::BTreeMap;

use serde::de::{Deserializer, Error, IntoDeserializer};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Clock, OptionValue, PlayerId, ScenarioId, SideId, Word, is_false};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewConvention {
    #[schema(min_length = 1, max_length = 80)]
    pub name: String,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewPlayer {
    #[schema(min_length = 1, max_length = 80)]
    pub name: String,
    #[schema(max_length = 80)]
    pub club: Option<String>,
}

/// What is left out stays as it is.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerChange {
    #[schema(min_length = 1, max_length = 80)]
    pub name: Option<String>,
    /// Empty for no club.
    #[schema(max_length = 80)]
    pub club: Option<String>,
    /// True leaves them out of later rounds, and false brings them back.
    pub dropped: Option<bool>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewRound {
    /// It must have two sides.
    pub scenario: ScenarioId,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Word, OptionValue>,
    /// The default is `swiss`.
    pub pairing: Option<Pairing>,
    /// It runs from the start of the round.
    pub clock: Option<Clock>,
    /// Whether players may ask the computer for a suggestion. They may not unless this is true.
    pub advice: Option<bool>,
    /// Pair the round, and wait for `start`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub draft: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
#[cfg_attr(not(feature = "exact"), non_exhaustive)]
pub enum Pairing {
    Method(PairingMethod),
    /// By hand. One player may be left out, and has the bye.
    Tables(Vec<NewTable>),
}

/// Not derived, since an untagged enum cannot say what was wrong with its input.
impl<'de> Deserialize<'de> for Pairing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(word) => PairingMethod::deserialize(word.into_deserializer()).map(Self::Method),
            tables @ Value::Array(_) => Vec::deserialize(tables).map(Self::Tables).map_err(D::Error::custom),
            _ => Err(D::Error::custom("a pairing is `swiss`, `random` or a list of tables")),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PairingMethod {
    /// Players meet others with as many points.
    #[default]
    Swiss,
    Random,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewTable {
    #[schema(min_items = 2, max_items = 2)]
    pub players: Vec<NewTablePlayer>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewTablePlayer {
    pub id: PlayerId,
    /// Left out for both players, it is chosen so as to balance the sides that they have played.
    pub side: Option<SideId>,
}

/// The result that is to count for a table, whatever its game says.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ruling {
    /// A player's id, or their side. Absent for a draw.
    pub winner: Option<String>,
    /// In place of a draw, when neither player came.
    #[serde(default, skip_serializing_if = "is_false")]
    pub both_lose: bool,
    /// Everyone can read it.
    #[schema(min_length = 1, max_length = 500)]
    pub reason: String,
}

/// What a round's bye is to count as.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ByeRuling {
    /// True makes it a loss, and false a win again.
    pub forfeit: bool,
    /// Everyone can read it.
    #[schema(min_length = 1, max_length = 500)]
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Announcement {
    #[schema(min_length = 1, max_length = 500)]
    pub text: String,
}
