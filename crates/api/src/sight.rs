//! What a piece could fire at, for drawing arcs, range bands and lines of sight.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Area, Facing, Length, PieceId, Point, RuleId, Word};

/// Empty for a piece that never fires, or is off the table.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Sight {
    /// Range bands, the longest first. Where a game has arcs or blocked sight, they are cut to what can be seen.
    pub zones: Vec<Area>,
    /// One for each enemy worth considering, the nearest first.
    pub lines: Vec<SightLine>,
    pub rule: Option<RuleId>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SightLine {
    pub target: PieceId,
    pub from: Point,
    pub to: Point,
    pub range: Length,
    /// Whether the shot can be taken.
    pub clear: bool,
    /// What the shot is worth, or what is in its way.
    pub text: String,
}

/// Where to suppose that a piece stands. Whatever is absent is as it is now.
#[open]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standpoint {
    pub centre: Option<Point>,
    pub facing: Option<Facing>,
    pub shape: Option<Word>,
}
