//! The JSON text frames of a game's WebSocket.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Event, Length, Order, Problem, PromptId, SeatId, Seq, Time, View};

/// The close code for a void token or a deleted game. Connecting again will not help.
pub const CLOSE_VOID: u16 = 4401;
/// The close code that asks the client to connect again, and resume with `after`.
pub const CLOSE_RECONNECT: u16 = 4408;

/// What a client sends. It speaks first, with a `hello`.
#[skip_serializing_none]
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum ClientFrame {
    Hello {
        /// Absent for a spectator.
        token: Option<String>,
        /// The last step that the client has. Later ones are sent before the view.
        after: Option<Seq>,
    },
    /// The same as `POST …/orders`.
    Orders {
        /// The idempotency key, which the `ack` or `error` repeats.
        key: String,
        prompt: PromptId,
        orders: Option<Vec<Order>>,
        /// In place of `orders`: the same as text.
        text: Option<String>,
        ready: Option<bool>,
    },
    /// A finger on the table. It is not stored.
    Point { x: Length, y: Length, to: Hearers },
}

/// What the server sends. Ignore a `type` that you do not know.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerFrame {
    /// Sent once, after any steps that the client missed.
    View {
        view: Box<View>,
    },
    Step {
        seq: Seq,
        at: Time,
        events: Vec<Event>,
        /// An RFC 7386 merge patch to the view. Absent from the steps that come before the view.
        #[schema(value_type = Option<Object>)]
        patch: Option<Value>,
    },
    /// The orders were taken. It follows their step.
    Ack {
        key: String,
        seq: Seq,
    },
    Error {
        key: Option<String>,
        problem: Problem,
    },
    /// A player's finger on the table, or the umpire's, whose seat is `umpire`.
    Point {
        x: Length,
        y: Length,
        to: Hearers,
        seat: SeatId,
    },
}

/// Whom something is meant for.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hearers {
    #[default]
    Side,
    All,
}
