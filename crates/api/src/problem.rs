//! The one shape of every error.

use sandtable_api_macros::open;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{OrderError, Word};

/// An RFC 9457 problem document.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// Always `about:blank`. Tell problems apart by `code`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The name of the HTTP status.
    pub title: String,
    pub status: u16,
    /// Stable, such as `stale_prompt`. The manual lists them all.
    pub code: Word,
    /// What is wrong, and what would work.
    pub detail: String,
    /// One for each order or field at fault.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<OrderError>,
    /// With 429 and 503, the seconds to wait. Over HTTP it is also the `Retry-After` header.
    pub retry_after: Option<u64>,
    /// Finds the request, or the socket, in the server's log. Over HTTP it is also the `X-Request-Id` header.
    pub request_id: Option<String>,
}
