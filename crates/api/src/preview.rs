//! What orders would do, as far as the seat that gives them can tell.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Facing, Length, Modifier, OrderError, PieceId, Point, RuleId, Word};

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CheckedOrders {
    /// Empty if the orders would be accepted.
    pub errors: Vec<OrderError>,
    /// Covers the orders that have no error.
    pub preview: Preview,
    /// The orders as text, one to a line. Absent if one cannot be read, or names something unknown.
    pub text: Option<String>,
}

/// It takes no account of what the enemy will do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Preview {
    pub moves: Vec<PlannedMove>,
    pub odds: Vec<Odds>,
    /// Ground that matters to this decision, such as where a side may deploy or a shell will burst.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<Area>,
}

/// A part of the table, which may run over its edge.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Area {
    pub text: String,
    /// A good place to write the text.
    pub at: Point,
    pub outline: Vec<Point>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PlannedMove {
    pub piece: PieceId,
    /// This turn's part of the way, from where the piece stands to where it will stop.
    pub path: Vec<Point>,
    /// The way it will face then.
    pub facing: Facing,
    /// Its footprint then, from side to side.
    pub width: Length,
    pub depth: Length,
    /// Its shape then, where pieces have shapes.
    pub shape: Option<Word>,
    /// The rest of the way, left for later turns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub onward: Vec<Point>,
}

/// The prospects of a roll that an order leads to.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Odds {
    pub piece: PieceId,
    pub target: Option<PieceId>,
    pub rule: RuleId,
    pub text: String,
    pub modifiers: Vec<Modifier>,
    /// From 0 to 1: the chance of what `text` describes.
    pub chance: Option<f64>,
    /// The mean number of hits, or of whatever else `text` counts.
    pub expected: Option<f64>,
}
