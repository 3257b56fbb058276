//! Steps and events: what happened, as one viewer is told it.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{EventFacts, Hearers, PieceId, Point, RuleId, SeatId, Seq, SideId, Time, Word};

/// One change to a game, with all the play that it set off.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Step {
    pub seq: Seq,
    pub at: Time,
    /// Empty when the viewer may know nothing but that a step was taken.
    pub events: Vec<Event>,
}

impl Step {
    pub fn new(seq: Seq, at: Time, events: Vec<Event>) -> Self {
        Self { seq, at, events }
    }
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StepPage {
    pub steps: Vec<Step>,
    /// Whether later steps exist.
    pub more: bool,
}

/// Something that happened. A client that does not know the `type` can still show the `text`.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    /// Such as `turn`, `move`, `roll` or `result`. Each game's page in the manual lists its own.
    #[serde(rename = "type")]
    pub kind: Word,
    /// Reads well alone. It is plain text and may hold players' names, so escape it for wherever it is shown.
    pub text: String,
    pub rule: Option<RuleId>,
    pub turn: Option<u32>,
    pub side: Option<SideId>,
    pub seat: Option<SeatId>,
    /// The piece that acts, or to which it happens.
    pub piece: Option<PieceId>,
    /// In place of `piece`, for something that several may do together.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<PieceId>,
    /// The piece acted on.
    pub target: Option<PieceId>,
    /// Where it happens.
    pub point: Option<Point>,
    /// The number that the text gives: of hits, of cargo, of warriors.
    pub count: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    /// A roll's dice, in the order rolled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u32>,
    /// The sides of each of a roll's dice.
    pub sides: Option<u32>,
    /// Present on every roll. Its total is the dice plus these.
    pub modifiers: Option<Vec<Modifier>>,
    pub needs: Option<i32>,
    pub outcome: Option<Word>,
    /// Whom a `chat` is for.
    pub to: Option<Hearers>,
    /// The very words of a `chat` or an `announcement`, or the reason for a `correction`.
    pub said: Option<String>,
    /// The name that a `chat`'s seat had at the time, if it had one.
    pub speaker: Option<String>,
    #[serde(flatten)]
    pub facts: EventFacts,
}

impl Event {
    pub fn new(kind: &str, text: impl Into<String>) -> Self {
        Self { kind: kind.into(), text: text.into(), ..Self::default() }
    }

    pub fn rule(self, rule: &str) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    pub fn piece(self, piece: &PieceId) -> Self {
        Self { piece: Some(piece.clone()), ..self }
    }

    pub fn target(self, target: &PieceId) -> Self {
        Self { target: Some(target.clone()), ..self }
    }

    pub fn point(self, point: Point) -> Self {
        Self { point: Some(point), ..self }
    }

    pub fn count(self, count: u32) -> Self {
        Self { count: Some(count), ..self }
    }

    pub fn moves(self, moves: Vec<Move>) -> Self {
        Self { moves, ..self }
    }
}

/// The way that a piece's centre went, from where it stood to where it stopped.
#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Move {
    pub piece: PieceId,
    pub path: Vec<Point>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifier {
    pub why: Word,
    pub value: i32,
}
