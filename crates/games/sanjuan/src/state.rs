//! Everything that changes in a game. All of it is public.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut, Not};

use sandtable_api::Point;
use serde::{Deserialize, Serialize};

use super::Board;
use super::field::Field;
use super::forces::{Army, FigureNo, Kind, Profile};
use super::setup::Setup;
use super::wire::Gap;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) turn: u32,
    pub(super) phase: Phase,
    /// In the order of the setup's figures.
    pub(super) figures: Vec<Condition>,
    pub(super) gaps: Vec<Gap>,
    /// The numbers of the gaps that an umpire has taken away, which are not used again.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) closed_gaps: BTreeSet<usize>,
    /// The hills whose trenches an American has reached, by their place in the setup.
    pub(super) reached: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Deploy,
    AmericanMove,
    SpanishMove,
    SpanishFire,
    Artillery,
    AmericanFire,
    Over,
}

impl Phase {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Deploy => "deploy",
            Self::AmericanMove => "american_move",
            Self::SpanishMove => "spanish_move",
            Self::SpanishFire => "spanish_fire",
            Self::Artillery => "artillery",
            Self::AmericanFire => "american_fire",
            Self::Over => "over",
        }
    }

    /// The side that moves in it.
    pub(super) fn mover(self) -> Option<Army> {
        match self {
            Self::AmericanMove => Some(Army::American),
            Self::SpanishMove => Some(Army::Spanish),
            _ => None,
        }
    }

    /// The side whose figures fire in it.
    pub(super) fn firer(self) -> Option<Army> {
        match self {
            Self::AmericanFire => Some(Army::American),
            Self::SpanishFire => Some(Army::Spanish),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Condition {
    pub(super) post: Post,
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(super) pinned: bool,
    /// This turn.
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(super) moved: bool,
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(super) out_of_ammo: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Post {
    Waiting,
    At(Point),
    Killed,
}

impl Condition {
    pub(super) fn fresh(post: Post) -> Self {
        Self { post, pinned: false, moved: false, out_of_ammo: false }
    }

    pub(super) fn kill(&mut self) {
        *self = Self::fresh(Post::Killed);
    }
}

impl State {
    pub(super) fn new(setup: &Setup) -> Self {
        let post = |profile: &Profile| match profile.kind {
            Kind::Gatling => Post::Waiting,
            _ => Post::At(profile.start.centre),
        };
        let figures = setup.forces.figures.iter().map(post).map(Condition::fresh).collect();
        Self {
            turn: 0,
            phase: Phase::Deploy,
            figures,
            gaps: Vec::new(),
            closed_gaps: BTreeSet::new(),
            reached: BTreeSet::new(),
        }
    }

    /// Gaps are numbered from 1, in the order in which they were made.
    pub(super) fn numbered_gaps(&self) -> impl Iterator<Item = (usize, &Gap)> {
        (1..).filter(|number| !self.closed_gaps.contains(number)).zip(&self.gaps)
    }

    pub(super) fn on<'a>(&'a self, board: &'a Board) -> Field<'a> {
        Field { ground: &board.ground, setup: &board.setup, state: self }
    }
}

impl Index<FigureNo> for State {
    type Output = Condition;

    fn index(&self, figure: FigureNo) -> &Condition {
        &self.figures[figure.0]
    }
}

impl IndexMut<FigureNo> for State {
    fn index_mut(&mut self, figure: FigureNo) -> &mut Condition {
        &mut self.figures[figure.0]
    }
}
