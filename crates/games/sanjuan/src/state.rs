//! What changes during a game. All of it is public.

use std::collections::BTreeSet;
use std::ops::Not;

use serde_json::{Value, json};

use crate::wire::Gap;
use crate::*;

sides!(Army {
    American: "american", "the Americans";
    Spanish: "spanish", "the Spanish";
});

impl Army {
    /// No rule turns on facing, so a figure always faces the enemy's table edge.
    pub(crate) fn facing(self) -> Facing {
        if self == Self::American { Facing::WEST } else { Facing::EAST }
    }
}

/// How far the Americans have got through the defences.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    pub(crate) gaps: Vec<Gap>,
    /// The numbers of the gaps that an umpire has taken away, which are not used again.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) closed_gaps: BTreeSet<usize>,
    /// The hills whose trenches an American has reached, by their place in [`Params::hills`].
    pub(crate) reached: BTreeSet<usize>,
}

impl Progress {
    /// Gaps are numbered from 1, in the order in which they were made.
    pub(crate) fn numbered_gaps(&self) -> impl Iterator<Item = (usize, &Gap)> {
        (1..).filter(|number| !self.closed_gaps.contains(number)).zip(&self.gaps)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Deploy,
    AmericanMove,
    SpanishMove,
    SpanishFire,
    Artillery,
    AmericanFire,
    Over,
}

impl Phase {
    /// The side whose figures fire in it.
    pub(crate) fn firer(self) -> Option<Army> {
        match self {
            Self::AmericanFire => Some(Army::American),
            Self::SpanishFire => Some(Army::Spanish),
            _ => None,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Condition {
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(crate) pinned: bool,
    /// This turn.
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(crate) moved: bool,
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(crate) out_of_ammo: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Waiting,
    Killed,
}

pub(crate) fn start(board: &Board) -> Battle {
    let mut battle = Battle::new(board, Phase::Deploy, Progress::default());
    for (no, figure) in battle.pieces.iter_mut().enumerate() {
        figure.fate = (board.setup.forces[no].traits.kind == Kind::Gatling).then_some(Fate::Waiting);
    }
    battle
}

/// Formats 1 and 2 had a list of `figures`, each with a `post` that was either its fate or the point that it was `at`.
pub(crate) fn migrate(board: &Board, state: &mut Value) {
    let Some(Value::Array(mut figures)) = state.get_mut("figures").map(Value::take) else { return };
    for (figure, fresh) in figures.iter_mut().zip(start(board).pieces) {
        let Some(post) = figure.get_mut("post").map(Value::take) else { continue };
        (figure["base"], figure["figures"]) = (json!(fresh.base), json!(fresh.figures));
        match post.get("at") {
            Some(at) => figure["base"]["centre"] = at.clone(),
            None => figure["fate"] = post,
        }
    }
    state["pieces"] = figures.into();
}
