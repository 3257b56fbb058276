//! Extractors for bodies, which are bounded in size and time, and refused with a problem document.

use std::error::Error as _;

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, header};
use sandtable_api::tidy_name;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::json;
use crate::limit::Limit;

pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let (parts, body) = request.into_parts();
        let bytes = read_body(body, app).await?;
        ensure_json(&parts.headers)?;
        json::read(json::parse(&bytes)?).map(Self)
    }
}

/// No body is as good as `{}`.
pub(super) struct OptionalBody<T>(pub(super) T);

impl<T: DeserializeOwned + Default> FromRequest<App> for OptionalBody<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let (parts, body) = request.into_parts();
        let bytes = read_body(body, app).await?;
        if bytes.is_empty() {
            return Ok(Self(T::default()));
        }
        ensure_json(&parts.headers)?;
        json::read(json::parse(&bytes)?).map(Self)
    }
}

/// For a `POST` that has nothing to say: no body, or `{}`.
pub(super) struct NoBody;

impl FromRequest<App> for NoBody {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Nothing {}

        OptionalBody::<Nothing>::from_request(request, app).await.map(|_| Self)
    }
}

/// A file as it was saved. Systems label a spreadsheet in many ways, so only labels that are surely wrong are refused.
pub(super) struct Upload(pub(super) Bytes);

impl FromRequest<App> for Upload {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let (parts, body) = request.into_parts();
        let bytes = read_body(body, app).await?;
        json::ensure_small(&bytes)?;
        if ["application/json", "multipart/form-data"].contains(&media_type(&parts.headers).as_str()) {
            let detail =
                "Send the file itself as the body, with a `Content-Type` such as `text/csv` or `application/toml`.";
            return Err(Error::new(Code::WrongMediaType, detail));
        }
        Ok(Self(bytes))
    }
}

/// Checks a name that is sent to a game. The rules check less, since they also replay old records.
pub(super) fn check_name(pointer: &str, name: &str) -> Result<()> {
    tidy_name(name).map(drop).map_err(|why| Error::field(pointer, why))
}

async fn read_body(body: axum::body::Body, app: &App) -> Result<Bytes> {
    if body.size_hint().lower() > json::MAX_BYTES_READ as u64 {
        return Err(json::too_large());
    }
    let allowed = app.limiter.timeouts.body;
    let reading = tokio::time::timeout(allowed, axum::body::to_bytes(body, json::MAX_BYTES_READ));
    let late = |_| {
        let detail = format!("Send the whole body within {} s.", allowed.as_secs());
        Limit::BodyTime.refuse(Error::new(Code::TooSlow, detail))
    };
    reading.await.map_err(late)?.map_err(|error| match error.source() {
        Some(cause) if cause.is::<http_body_util::LengthLimitError>() => json::too_large(),
        _ => Error::new(Code::NotJson, "The body broke off. Send it again."),
    })
}

fn ensure_json(headers: &HeaderMap) -> Result<()> {
    match media_type(headers).as_str() {
        "application/json" => Ok(()),
        _ => Err(Error::new(Code::WrongMediaType, "Send JSON, with the header `Content-Type: application/json`.")),
    }
}

fn media_type(headers: &HeaderMap) -> String {
    let value = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    value.and_then(|value| value.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
}
