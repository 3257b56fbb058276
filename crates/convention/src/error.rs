//! Why a convention would not change. Each says what is wrong, and what would work.

use sandtable_api::OrderError;

pub(crate) type Result<T, E = ConventionError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq)]
pub enum ConventionError {
    Field {
        pointer: String,
        detail: String,
    },
    Roster(Vec<OrderError>),
    UnknownPlayer(String),
    UnknownRound(String),
    UnknownTable(String),
    /// Too early or too late in a round.
    WrongStage(String),
}

impl ConventionError {
    pub(crate) fn field(pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::Field { pointer: pointer.into(), detail: detail.into() }
    }
}

/// "a, b, c, d, e and 7 more".
pub(crate) fn some_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MAX_NAMED: usize = 5;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MAX_NAMED + 1 {
        let more = items.split_off(MAX_NAMED).len();
        items.push(format!("{more} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}
