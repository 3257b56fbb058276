//! Why a game would not take a step. A rejection changes nothing.

use sandtable_api::OrderError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{detail}")]
pub struct Rejection {
    pub kind: RejectionKind,
    /// What is wrong, and what would work.
    pub detail: String,
    /// One for each order or field at fault.
    pub errors: Vec<OrderError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionKind {
    /// A name, option or seat list that cannot be used.
    InvalidField,
    IllegalOrders,
    UnknownSeat,
    SeatTaken,
    /// A team-mate speaks for the whole side.
    NotFirstSeat,
    GameOver,
    GamePaused,
    NotPaused,
    /// There is no deadline to extend.
    NoClock,
    ChatOff,
    /// The seat is not being asked anything.
    NoPrompt,
    /// The orders quote a prompt other than the present one.
    StalePrompt,
    AlreadyAnswered,
    NothingToUndo,
    /// Too early or too late for a live period or a deadline.
    WrongTime,
}

impl Rejection {
    pub(super) fn new(kind: RejectionKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into(), errors: Vec::new() }
    }

    pub(super) fn field(pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        let error = OrderError::new(pointer, detail);
        Self { kind: RejectionKind::InvalidField, detail: error.detail.clone(), errors: vec![error] }
    }

    pub(super) fn orders(errors: Vec<OrderError>) -> Self {
        let detail = match errors.as_slice() {
            [only] => format!("No order was taken. {}", only.detail),
            several => format!("No order was taken. Mend the {} listed in `errors` and send all again.", several.len()),
        };
        Self { kind: RejectionKind::IllegalOrders, detail, errors }
    }
}
