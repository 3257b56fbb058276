//! Extractors for paths, queries and idempotency keys, which are refused with a problem document.

use std::error::Error as _;
use std::fmt::Display;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::json;
use crate::retry::RetryKey;

/// The last parameter in the path.
pub(super) struct PathName(pub(super) String);

impl FromRequestParts<App> for PathName {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let params = RawPathParams::from_request_parts(parts, app).await.ok();
        let name = params.and_then(|params| Some(params.iter().last()?.1.to_owned()));
        name.map(Self).ok_or_else(Error::unknown_route)
    }
}

/// Empty if the path has none.
pub(super) async fn path_parameter(parts: &mut Parts, name: &str) -> String {
    let params = RawPathParams::from_request_parts(parts, &()).await.ok();
    params.and_then(|params| Some(params.iter().find(|(each, _)| *each == name)?.1.to_owned())).unwrap_or_default()
}

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        axum::extract::Query::try_from_uri(&parts.uri).map(|query| Self(query.0)).map_err(|rejection| {
            let cause = json::abridged(&rejection.source().map(ToString::to_string).unwrap_or_default());
            Error::new(Code::InvalidQuery, format!("The query cannot be read: {cause}. /docs lists what it takes."))
        })
    }
}

/// A token in the query is refused, where ignoring it would make its holder a spectator.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoQuery {}

/// A query's `limit`, or else the `usual` one.
pub(super) fn page_size<T: Copy + Display + From<u8> + PartialOrd>(limit: Option<T>, usual: T, max: T) -> Result<T> {
    let limit = limit.unwrap_or(usual);
    if !(T::from(1_u8)..=max).contains(&limit) {
        return Err(Error::new(Code::InvalidQuery, format!("`limit` is from 1 to {max}.")));
    }
    Ok(limit)
}

/// The `Idempotency-Key` header, if there is one.
pub(super) struct Key(pub(super) Option<RetryKey>);

impl FromRequestParts<App> for Key {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let key = parts.headers.get("idempotency-key");
        key.map(|key| RetryKey::new(key.as_bytes(), caller.token())).transpose().map(Self)
    }
}
