//! A view: all that one viewer may know of a game now.

use std::collections::BTreeMap;

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{
    ClockFace, Extra, Facing, FormationId, GameId, Length, Level, OptionValue, Order, PieceFacts, PieceId, Point,
    PromptId, ScenarioId, SeatId, Seq, SideId, Time, Venue, Word, is_false,
};

/// All that one viewer may know now. Anything else is absent, and nothing is ever null.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct View {
    pub id: GameId,
    pub seq: Seq,
    pub scenario: ScenarioId,
    pub name: Option<String>,
    /// Every option of the ruleset, with its value in this game.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Word, OptionValue>,
    pub status: Status,
    /// 0 while the sides set up.
    pub turn: u32,
    /// The turn after which the game ends at the latest.
    pub last_turn: Option<u32>,
    pub phase: Word,
    pub you: You,
    /// Whether the game has an umpire, who sees both sides' secrets.
    pub umpire: bool,
    /// Present once somebody has taken the umpire's invite.
    pub umpire_name: Option<String>,
    /// Whether players may ask the computer for a suggestion.
    pub advice: bool,
    /// Whether players may chat.
    pub chat: bool,
    /// Whether a lobby's code admits people to the free seats.
    #[serde(default, skip_serializing_if = "is_false")]
    pub lobby: bool,
    pub clock: Option<ClockFace>,
    /// Present if the game is a table of a convention.
    pub convention: Option<Venue>,
    pub seats: BTreeMap<SeatId, Seat>,
    /// The seats that still have something to decide.
    pub waiting_for: Vec<SeatId>,
    /// Present only when the viewer has something to decide.
    pub prompt: Option<Prompt>,
    /// In place of `prompt`, the one that the viewer has answered, for as long as `undo` can take the answer back.
    pub answered: Option<PromptId>,
    /// The orders that the viewer's side has saved or sent for the present decision.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orders: Vec<Order>,
    /// The seat that gave each of `orders`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orders_by: Vec<SeatId>,
    pub pieces: BTreeMap<PieceId, Piece>,
    /// The score of each side whose score the viewer may know.
    pub score: BTreeMap<SideId, u32>,
    pub dice: DiceProof,
    /// The result that a convention's organiser has given to an unfinished game. The game is paused and waits for
    /// nobody, until the ruling is withdrawn or becomes its `result`.
    pub ruling: Option<GameResult>,
    pub result: Option<GameResult>,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    Playing,
    /// The clock is stopped, and orders are refused.
    Paused,
    Finished,
}

/// Who is looking.
#[open]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(tag = "role", rename_all = "snake_case")]
#[non_exhaustive]
pub enum You {
    Spectator,
    Host,
    Umpire,
    Player { seat: SeatId, side: SideId },
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Seat {
    pub side: SideId,
    pub name: Option<String>,
    /// Whether a person or the computer has taken it.
    pub joined: bool,
    /// Present while the computer plays it.
    pub computer: Option<Level>,
    /// The computer plays it only until a person joins, with its invite or a lobby's code.
    #[serde(default, skip_serializing_if = "is_false")]
    pub stand_in: bool,
    /// The formations that it orders.
    pub commands: Vec<FormationId>,
    /// Whether it is its side's first seat, or has been handed that. It takes the decisions of the whole side, and
    /// orders any piece that is in no formation.
    #[serde(default)]
    pub first: bool,
}

/// A decision that the viewer has to make.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Prompt {
    pub id: PromptId,
    pub kind: Word,
    pub text: String,
    /// When the clock runs out, if it is running.
    pub deadline: Option<Time>,
    /// It takes any number of orders, each carried out as it arrives, from `opens_at` to `closes_at`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub repeats: bool,
    pub opens_at: Option<Time>,
    pub closes_at: Option<Time>,
}

/// Anything that stands on the table, is yet to come, or has gone.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Piece {
    /// Each game's page in the manual lists its kinds.
    pub kind: Word,
    pub name: String,
    pub side: Option<SideId>,
    pub formation: Option<FormationId>,
    /// The seat that commands it.
    pub seat: Option<SeatId>,
    /// Its centre. Absent off the table, like `y` and `facing`.
    pub x: Option<Length>,
    pub y: Option<Length>,
    pub facing: Option<Facing>,
    /// Its footprint from side to side.
    pub width: Length,
    /// Its footprint from front to back.
    pub depth: Length,
    /// Anything that keeps it from ordinary play, such as `waiting`, `abandoned` or `captured`.
    pub status: Option<Word>,
    /// Such as `line` or `column`.
    pub shape: Option<Word>,
    pub weapon: Option<Word>,
    /// Men, or crew, still standing.
    pub figures: Option<u32>,
    /// The figures that it began with.
    pub full_figures: Option<u32>,
    /// Inches a turn.
    pub speed: Option<Length>,
    pub top_speed: Option<Length>,
    #[serde(flatten)]
    pub facts: PieceFacts,
    #[serde(default, skip_serializing_if = "Extra::is_empty")]
    pub extra: Extra,
}

impl Piece {
    pub fn centre(&self) -> Option<Point> {
        Some(Point { x: self.x?, y: self.y? })
    }
}

/// Proof that the dice were fixed before play.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct DiceProof {
    /// The SHA-256 of the seed's bytes, in hex.
    pub commitment: String,
    /// In hex. Present once the game is over.
    pub seed: Option<String>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GameResult {
    /// Absent for a draw, or if both lose.
    pub winner: Option<SideId>,
    /// What ended the game: `conceded`, `forfeit`, `called`, an organiser's `ruled` or `both_lose`, or one of the words
    /// on its page of the manual.
    pub ending: Word,
    pub text: String,
    /// Figures by which games can be compared, where the ruleset has any besides the score.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tallies: BTreeMap<Word, u32>,
}
