//! Steps and events: what happened, as one viewer is told it.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{EventFacts, Extra, Hearers, PieceId, Point, RuleId, SeatId, Seq, SideId, Time, Word};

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
    /// A shorter telling for a summary, with no dice or reminders. It is plain text too.
    pub brief: Option<String>,
    /// Absent only from events that release 0.1 stored.
    pub importance: Option<Importance>,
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
    /// How the dice are held against `needs`.
    pub compare: Option<Comparison>,
    /// How a roll, or a deed that can end in several ways, turned out.
    pub outcome: Option<Word>,
    /// Whom a `chat` is for.
    pub to: Option<Hearers>,
    /// The very words of a `chat` or an `announcement`, or the reason for a `correction`.
    pub said: Option<String>,
    /// The name that a `chat`'s seat had at the time, if it had one.
    pub speaker: Option<String>,
    #[serde(flatten)]
    pub facts: EventFacts,
    #[serde(default, skip_serializing_if = "Extra::is_empty")]
    pub extra: Extra,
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

    pub fn outcome(self, outcome: &str) -> Self {
        Self { outcome: Some(outcome.into()), ..self }
    }

    pub fn brief(self, brief: impl Into<String>) -> Self {
        Self { brief: Some(brief.into()), ..self }
    }

    /// Its own, or else what is usual for its type.
    pub fn importance(&self) -> Importance {
        self.importance.unwrap_or_else(|| match self.kind.as_str() {
            "chat" | "clock" | "joined" | "lobby" | "ready" | "renamed" | "saved" | "undone" => Importance::Chatter,
            "created" | "phase" => Importance::Cue,
            "roll" if self.outcome.as_ref().is_some_and(|it| *it == "hit" || *it == "won") => Importance::Minor,
            "roll" => Importance::Detail,
            "move" | "shape" | "standing_order" => Importance::Routine,
            "advanced" | "called" | "captured" | "correction" | "destroyed" | "removed" | "timeout" => {
                Importance::Major
            }
            "announcement" | "extended" | "outage" | "paused" | "reissued" | "resumed" => Importance::Notice,
            "ruling" | "ruling_withdrawn" | "slip_opened" => Importance::Notice,
            "result" | "turn" => Importance::Headline,
            _ => Importance::News,
        })
    }
}

/// How much an event matters, the least first. All but `chatter` and `notice` are part of the battle.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Importance {
    /// Talk, and the comings and goings of the seats.
    Chatter,
    /// Of use only as it happens, such as the start of a phase.
    Cue,
    /// A miss, or dice that only measure what another event tells.
    Detail,
    /// Marching and drill.
    Routine,
    /// A blow that may lead to news.
    Minor,
    News,
    /// It may decide the game.
    Major,
    /// What every player must know of the running of the table, such as a pause.
    Notice,
    /// A new turn, or the result.
    Headline,
}

/// With `each_`, every die passes or fails alone. Otherwise the dice are added. Modifiers count either way.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    AtLeast,
    AtMost,
    EachAtLeast,
    EachAtMost,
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
