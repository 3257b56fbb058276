//! San Juan Hill's orders, and the facts that its pieces carry.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Destination, Length, Point, Word, is_false};

/// An order in San Juan Hill. One for a unit goes to each of its figures that can carry it out.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = SanJuanOrder)]
pub enum Action {
    /// Before play: takes the free spots nearest to `to` at which the side may start.
    Deploy { to: Destination },
    /// Moves up to 12 inches, and gives up this turn's fire.
    Move {
        /// Figures use gaps in the wire and go round the blockhouse, or into it if it is named.
        to: Option<Destination>,
        /// Points to go through in straight lines, before making for `to` if that is given too.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        path: Vec<Point>,
        /// Forms one line with this many inches between bases. Without it a unit keeps its shape.
        spacing: Option<Length>,
    },
    /// Moves to fight hand to hand with an enemy unit or figure, or with whoever holds the `blockhouse`.
    Charge { target: Word },
    /// Fires at an enemy unit, named by its own id or a figure's, or else at the nearest.
    Fire { target: Option<Word> },
    /// The battery throws one ball at each of up to three points.
    Shell { at: Vec<Destination> },
    /// Neither moves nor fires in this phase.
    Hold {},
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SanJuanRank)]
#[non_exhaustive]
pub enum Rank {
    Private,
    Officer,
    FlagBearer,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SanJuanPieceFacts)]
pub struct PieceFacts {
    /// It neither moves nor fires until it stands up, and fights at −1.
    #[serde(default, skip_serializing_if = "is_false")]
    pub pinned: bool,
    /// Officers and flag bearers fight at +1. A gun has no rank.
    pub rank: Option<Rank>,
    /// It has moved this turn, and so cannot fire.
    #[serde(default, skip_serializing_if = "is_false")]
    pub has_moved: bool,
}
