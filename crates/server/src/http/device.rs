//! The cookie by which our own pages fetch their tokens back. No other route reads it, and it is not part of the API.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse};

use super::body::Body;
use super::origin::ensure_own_page;
use crate::app::App;
use crate::devices::{self, Changes};
use crate::error::Result;
use crate::secrets::SecretDeriver;

pub(super) async fn sync(
    State(app): State<App>,
    headers: HeaderMap,
    Body(changes): Body<Changes>,
) -> Result<impl IntoResponse> {
    ensure_own_page(&app, &headers)?;
    let is_secure = headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    // The prefix keeps a sibling domain from planting a cookie of its own. With no `Path`, which it needs, a browser
    // takes the folder of this route, wherever a proxy has put it.
    let (name, scope) = if is_secure { ("__Host-sandtable", "; Secure; Path=/") } else { ("sandtable", "") };
    let fresh = SecretDeriver::random().device_secret();
    let secret = cookie(&headers, name).filter(|secret| secret.len() == fresh.len()).unwrap_or(&fresh);

    let synced = devices::sync(&app, secret, changes).await?;
    let seconds = devices::LIFETIME.as_secs();
    let cookie = format!("{name}={secret}; Max-Age={seconds}; HttpOnly; SameSite=Strict{scope}");
    Ok((AppendHeaders(synced.is_known.then_some((header::SET_COOKIE, cookie))), Json(synced)))
}

/// Another site on this host may have left cookies that are not text.
fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let pairs =
        headers.get_all(header::COOKIE).into_iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    pairs
        .filter_map(|pair| str::from_utf8(pair).ok())
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}
