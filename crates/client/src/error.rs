//! Why a call failed.

use sandtable_api::Problem;
use serde::de::{DeserializeOwned, Deserializer};

/// The outcome of a call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. It never holds a token.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server said no, and why. A 429 or 503 comes here only once the client has stopped trying.
    #[error("{} ({})", .0.detail, .0.code)]
    Refused(Box<Problem>),
    /// No whole reply came. The request may have been taken all the same.
    #[error("no reply from the server: {}", root_cause(.0.as_ref()))]
    Unreachable(Box<dyn std::error::Error + Send + Sync>),
    /// The reply is not one that this client understands.
    #[error("the server's reply cannot be read: {0}")]
    BadReply(String),
    /// An address, token, key or id could not be sent.
    #[error("{0}")]
    BadArgument(String),
}

impl Error {
    /// The server's account of a refusal. Its `detail` and `errors` are fit to show to whoever asked.
    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Refused(problem) => Some(problem),
            _ => None,
        }
    }

    /// A refusal's stable code, such as `stale_prompt`.
    pub fn code(&self) -> Option<&str> {
        self.problem().map(|problem| problem.code.as_str())
    }

    /// Whether the same call may work later: the server was away or busy.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Refused(problem) => matches!(problem.status, 408 | 429 | 503),
            Self::Unreachable(_) => true,
            Self::BadReply(_) | Self::BadArgument(_) => false,
        }
    }

    pub(crate) fn unreachable(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Unreachable(cause.into())
    }
}

/// The innermost error, such as a refused connection. The outer ones say only that a request failed.
fn root_cause<'a>(error: &'a (dyn std::error::Error + 'static)) -> &'a dyn std::error::Error {
    error.source().map_or(error, root_cause)
}

/// Says only where the fault is, since serde's own message may quote a token.
pub(crate) fn read<'de, T: DeserializeOwned>(json: impl Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let at = error.path();
        Error::BadReply(format!("it is not the JSON expected, at `{at}`. Check the address, and the server's version"))
    })
}

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    read(&mut serde_json::Deserializer::from_slice(bytes))
}
