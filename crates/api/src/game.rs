//! How a game is set up.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Clock, FormationId, OptionValue, SeatId, SideId, Venue, Word};

/// What the rules need to know to start a game of a scenario.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Settings {
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Word, OptionValue>,
    /// Absent for one seat a side.
    pub seats: Option<Vec<SeatSettings>>,
    /// Players may ask the computer for a suggestion unless this is false.
    pub advice: Option<bool>,
    /// Players may chat unless this is false.
    pub chat: Option<bool>,
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub umpire: bool,
    pub clock: Option<Clock>,
    pub convention: Option<Venue>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SeatSettings {
    pub side: SideId,
    pub name: Option<String>,
    /// Formations that nobody names are shared out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<FormationId>,
    /// Taken from the start, by whoever creates the game.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub claim: bool,
    pub computer: Option<Level>,
}

/// Who is to play a seat from now on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Assignment {
    Computer(Level),
    /// A team-mate, who takes its formations. Name the seat itself to hand it back to its own player.
    ToSeat(SeatId),
    #[cfg(not(feature = "exact"))]
    #[serde(untagged)]
    Unknown(serde_json::Value),
}

/// A computer player.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Gives any legal order.
    Random,
    /// Plays straight for the objective.
    #[default]
    Recruit,
    /// Plays with a plan.
    Veteran,
}

impl FromStr for Level {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word {
            "random" => Ok(Self::Random),
            "recruit" => Ok(Self::Recruit),
            "veteran" => Ok(Self::Veteran),
            _ => Err(format!("there is no level {word:?}; the levels are random, recruit and veteran")),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Random => "random",
            Self::Recruit => "recruit",
            Self::Veteran => "veteran",
            #[cfg(not(feature = "exact"))]
            Self::Unknown => "unknown",
        })
    }
}
