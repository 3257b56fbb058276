//! The one error that every request and frame can end in, and the problem document that it becomes.

mod code;
mod start;

use std::fmt::Display;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use sandtable_api::{OrderError, Problem};
use sandtable_convention::ConventionError;
use sandtable_rules::{Mistake, Rejection, RejectionKind};
use tokio::time::error::Elapsed;

pub(crate) use self::code::Code;
pub use self::start::StartError;
use crate::monitoring::PROBLEMS;
use crate::request_id::RequestId;

pub(crate) const PROBLEM_JSON: &str = "application/problem+json";
const UNAVAILABLE_SECONDS: u64 = 2;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) struct Error {
    pub(crate) code: Code,
    detail: String,
    errors: Vec<OrderError>,
    retry_after: Option<u64>,
    /// What is stored cannot be read, so trying again will not help.
    pub(crate) is_damage: bool,
}

impl Error {
    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        let retry_after = (code.status() == StatusCode::SERVICE_UNAVAILABLE).then_some(UNAVAILABLE_SECONDS);
        Self { code, detail: detail.into(), errors: Vec::new(), retry_after, is_damage: false }
    }

    pub(crate) fn field(pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        let error = OrderError::new(pointer, detail);
        Self { errors: vec![error.clone()], ..Self::new(Code::InvalidField, error.detail) }
    }

    /// For a scenario file that cannot be played.
    pub(crate) fn mistakes(mistakes: Vec<Mistake>) -> Self {
        let detail = match mistakes.as_slice() {
            [only] => format!("The scenario cannot be played: {only}"),
            _ => "The scenario cannot be played. Mend the mistakes listed, and send it again.".into(),
        };
        let error = |Mistake { line, detail }| OrderError::new(format!("/lines/{line}"), detail);
        Self { errors: mistakes.into_iter().map(error).collect(), ..Self::new(Code::InvalidField, detail) }
    }

    pub(crate) fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    /// The cause goes to the log and no further, since it may hold a game's secrets.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "internal error");
        Self::new(Code::Internal, "The server failed at this request. Try again or try other orders, and report it.")
    }

    /// For a failure to read what is stored.
    pub(crate) fn into_damage(self) -> Self {
        Self { is_damage: self.code == Code::Internal, ..self }
    }

    pub(crate) fn unavailable(cause: impl Display) -> Self {
        Self::try_again("The database is not answering.", cause)
    }

    pub(crate) fn database_refused(cause: impl Display) -> Self {
        Self::try_again("The database is read-only, or is denying the server its tables.", cause)
    }

    /// For work that ran out of time, whatever held it up.
    pub(crate) fn timed_out(cause: Elapsed) -> Self {
        Self::try_again("The server or its database took too long.", cause)
    }

    fn try_again(why: &str, cause: impl Display) -> Self {
        tracing::warn!(%cause, "unavailable");
        let detail = format!("{why} Try again shortly, with the same Idempotency-Key if you sent one.");
        Self::new(Code::Unavailable, detail)
    }

    pub(crate) fn newer_format() -> Self {
        Self::new(Code::NewerFormat, "A later release of Sandtable saved this. Try again once this one is upgraded.")
    }

    pub(crate) fn unknown_route() -> Self {
        Self::new(Code::UnknownRoute, "There is no such route. /docs lists them.")
    }

    pub(crate) fn unknown_game() -> Self {
        Self::new(Code::UnknownGame, "There is no such game, or it was deleted. Check the id that creating it gave.")
    }

    pub(crate) fn unknown_convention() -> Self {
        let detail = "There is no such convention, or it was deleted. Check the id that creating it gave.";
        Self::new(Code::UnknownConvention, detail)
    }

    pub(crate) fn contention() -> Self {
        Self::new(Code::Unavailable, "Other requests kept getting there first. Nothing changed; try again.")
    }

    pub(crate) fn bad_token() -> Self {
        let detail = "This token is unknown or void. Send a current one as `Authorization: Bearer`, or none to watch.";
        Self::new(Code::BadToken, detail)
    }

    /// Call it only to send the problem, because it counts one in the metrics.
    pub(crate) fn into_problem(self) -> Problem {
        metrics::counter!(PROBLEMS, "code" => self.code.name()).increment(1);
        let status = self.code.status();
        Problem {
            kind: "about:blank".into(),
            title: status.canonical_reason().unwrap_or_default().into(),
            status: status.as_u16(),
            code: self.code.name().into(),
            detail: self.detail,
            errors: self.errors,
            retry_after: self.retry_after,
            request_id: RequestId::current().map(|id| id.to_string()),
        }
    }
}

impl From<Rejection> for Error {
    fn from(Rejection { kind, detail, errors }: Rejection) -> Self {
        let code = match kind {
            RejectionKind::InvalidField => Code::InvalidField,
            RejectionKind::IllegalOrders => Code::IllegalOrders,
            RejectionKind::UnknownSeat => Code::UnknownSeat,
            RejectionKind::SeatTaken => Code::SeatTaken,
            RejectionKind::NotFirstSeat => Code::NotFirstSeat,
            RejectionKind::GameOver => Code::GameOver,
            RejectionKind::GamePaused => Code::GamePaused,
            RejectionKind::NotPaused => Code::NotPaused,
            RejectionKind::NoClock => Code::NoClock,
            RejectionKind::ChatOff => Code::ChatOff,
            RejectionKind::NoPrompt => Code::NoPrompt,
            RejectionKind::StalePrompt => Code::StalePrompt,
            RejectionKind::AlreadyAnswered => Code::AlreadyAnswered,
            RejectionKind::NothingToUndo => Code::NothingToUndo,
            RejectionKind::WrongTime => Code::WrongTime,
        };
        Self { errors, ..Self::new(code, detail) }
    }
}

impl From<ConventionError> for Error {
    fn from(refusal: ConventionError) -> Self {
        match refusal {
            ConventionError::Field { pointer, detail } => Self::field(pointer, detail),
            ConventionError::Roster(faults) => {
                let detail = match faults.as_slice() {
                    [only] => format!("The roster is unchanged. {}", only.detail),
                    several => {
                        format!("The roster is unchanged. Mend the {} faults listed, and send it again.", several.len())
                    }
                };
                Self { errors: faults, ..Self::new(Code::InvalidRoster, detail) }
            }
            ConventionError::UnknownPlayer(detail) => Self::new(Code::UnknownPlayer, detail),
            ConventionError::UnknownRound(detail) => Self::new(Code::UnknownRound, detail),
            ConventionError::UnknownTable(detail) => Self::new(Code::UnknownTable, detail),
            ConventionError::WrongStage(detail) => Self::new(Code::WrongStage, detail),
        }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (code, retry_after) = (self.code, self.retry_after);
        let mut response =
            (code.status(), [(header::CONTENT_TYPE, PROBLEM_JSON)], Json(self.into_problem())).into_response();
        if let Some(seconds) = retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if code.status() == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(code);
        response
    }
}
