//! A computer player: a level and, for proving a scenario, a handicap.

use std::fmt;
use std::str::FromStr;

use sandtable_api::Level;

/// Written `veteran`, or `veteran:no-train`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub(crate) level: Level,
    pub(crate) dogma: Option<Dogma>,
}

/// A fixed plan that a veteran keeps to whatever happens. If it does as well that way, the game lacks a real decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dogma {
    LeaveEarly,
    WaitForAll,
    NoTrain,
    StandOff,
}

/// Each with its name, and the ruleset and side that it is for.
const DOGMAS: [(Dogma, &str, &str, &str); 4] = [
    (Dogma::LeaveEarly, "leave-early", "houter", "confederate"),
    (Dogma::WaitForAll, "wait-for-all", "houter", "confederate"),
    (Dogma::NoTrain, "no-train", "houter", "confederate"),
    (Dogma::StandOff, "stand-off", "sanjuan", "american"),
];

impl Player {
    pub(crate) fn can_play(self, ruleset: &str, side: &str) -> bool {
        self.dogma.is_none_or(|own| DOGMAS.iter().any(|each| (each.0, each.2, each.3) == (own, ruleset, side)))
    }
}

impl From<Level> for Player {
    fn from(level: Level) -> Self {
        Self { level, dogma: None }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some(wanted) = text.strip_prefix("veteran:") else { return text.parse::<Level>().map(Self::from) };
        let found = DOGMAS.iter().find(|(_, name, ..)| *name == wanted).ok_or_else(|| {
            format!("there is no fixed plan {wanted:?}; the plans are {}", DOGMAS.map(|(_, name, ..)| name).join(", "))
        })?;
        Ok(Self { level: Level::Veteran, dogma: Some(found.0) })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match DOGMAS.iter().find(|(dogma, ..)| Some(*dogma) == self.dogma) {
            Some((_, name, ..)) => write!(f, "{}:{name}", self.level),
            None => self.level.fmt(f),
        }
    }
}
