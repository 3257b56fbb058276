//! A computer player: a level and, for proving a scenario, a handicap.

use std::fmt;

use sandtable_api::{Level, SideId};
use sandtable_rules::{Catalogue, GameModule};

/// Written `veteran`, or `veteran:PLAN` for one that keeps to one of its game's fixed plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub(crate) level: Level,
    pub(crate) fixed_plan: Option<&'static str>,
}

impl Player {
    pub fn parse(catalogue: Catalogue, text: &str) -> Result<Self, String> {
        let Some(wanted) = text.strip_prefix("veteran:") else { return text.parse::<Level>().map(Self::from) };
        let plans: Vec<&str> = catalogue.0.iter().flat_map(|game| game.fixed_plans).map(|(name, _)| *name).collect();
        match plans.iter().find(|name| **name == wanted) {
            Some(name) => Ok(Self { level: Level::Veteran, fixed_plan: Some(name) }),
            None => Err(format!("there is no fixed plan {wanted:?}; the plans are {}", plans.join(", "))),
        }
    }

    pub(crate) fn can_play(self, game: &GameModule, side: &SideId) -> bool {
        self.fixed_plan.is_none_or(|plan| game.fixed_plans.contains(&(plan, side.as_str())))
    }
}

impl From<Level> for Player {
    fn from(level: Level) -> Self {
        Self { level, fixed_plan: None }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fixed_plan {
            Some(plan) => write!(f, "{}:{plan}", self.level),
            None => self.level.fmt(f),
        }
    }
}
