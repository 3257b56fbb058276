//! The browser pages: files compiled in from `web/` and from each game's module, and the rules from the manual.

mod rules;

use std::borrow::Cow;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;
use sandtable_rules::Catalogue;
use sha2::{Digest, Sha256};

use crate::app::App;
use crate::error::{Error, Result};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "../../web"]
struct Web;

/// Links within pages are relative, since a proxy may put the whole server under a path.
pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route("/", get(async || template("home").map(page)))
        .route("/new", get(async || template("new").map(page)))
        .route("/games/{id}", get(async || template("game").map(page)))
        .route("/join", get(async || template("join").map(page)))
        .route("/organise", get(async || template("new-convention").map(page)))
        .route("/conventions/{id}", get(async || template("projector").map(page)))
        .route("/conventions/{id}/organise", get(async || template("organise").map(page)))
        .route("/conventions/{id}/slips", get(async || template("slips").map(page)))
        .route("/conventions/{id}/me", get(async || template("me").map(page)))
        .route("/rules/{ruleset}", get(rule_page))
        .route("/web/{*path}", get(file))
}

async fn rule_page(State(app): State<App>, Path(name): Path<String>) -> Result<impl IntoResponse> {
    rules::page(app.games.catalogue, &name, &template("rules")?).map(page)
}

/// What a person is shown in place of `unknown_route`.
pub(crate) fn lost(path: &str) -> Response {
    let root = format!("./{}", "../".repeat(path.matches('/').count().saturating_sub(1)));
    template("lost").map(|html| (StatusCode::NOT_FOUND, page(html.replace("{root}", &root)))).into_response()
}

fn template(name: &str) -> Result<String> {
    let file = Web::get(&format!("pages/{name}.html")).ok_or_else(|| Error::internal("a page is missing"))?;
    Ok(String::from_utf8_lossy(&file.data).into())
}

fn page(html: String) -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, POLICY), (header::REFERRER_POLICY, "no-referrer")], Html(html))
}

/// A browser asks each time whether its copy is current, so that an upgrade never mixes old files with new.
async fn file(State(app): State<App>, Path(path): Path<String>, request: HeaderMap) -> Result<Response> {
    let media = match path.rsplit_once('.') {
        _ if path.contains("..") => return Err(Error::unknown_route()),
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "json")) => "application/json",
        Some((_, "svg")) => "image/svg+xml",
        _ => return Err(Error::unknown_route()),
    };
    let (data, hash) = contents(app.games.catalogue, &path).ok_or_else(Error::unknown_route)?;
    let version = hex::encode(&hash[..12]);
    // A proxy that compresses marks the tag as weak, or adds to it.
    let is_current = request
        .get(header::IF_NONE_MATCH)
        .and_then(|tags| tags.to_str().ok())
        .is_some_and(|tags| tags.contains(&version));
    let (status, body) = if is_current { (StatusCode::NOT_MODIFIED, Cow::default()) } else { (StatusCode::OK, data) };
    let headers =
        [(header::CONTENT_TYPE, media), (header::CACHE_CONTROL, "no-cache"), (header::CONTENT_SECURITY_POLICY, POLICY)];
    Ok((status, headers, [(header::ETAG, format!("\"{version}\""))], body).into_response())
}

/// A file and its SHA-256. Those under `games/RULESET/` are that game's own.
fn contents(catalogue: Catalogue, path: &str) -> Option<(Cow<'static, [u8]>, [u8; 32])> {
    match path.strip_prefix("games/").and_then(|rest| rest.split_once('/')) {
        Some((ruleset, name)) => {
            let text = catalogue.module(ruleset).ok()?.web_file(name)?;
            Some((text.as_bytes().into(), Sha256::digest(text).into()))
        }
        None => Web::get(path).map(|file| (file.data, file.metadata.sha256_hash())),
    }
}
