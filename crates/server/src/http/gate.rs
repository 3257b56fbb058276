//! What every request goes through: authentication, the rate limit, a deadline, problem documents and the log.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tracing::Instrument;

use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::pages;

const REQUEST_PATIENCE: Duration = Duration::from_secs(30);
/// Monitors call these all day. They are neither counted nor logged.
const PROBES: [&str; 2] = ["/healthz", "/readyz"];

pub(super) async fn admit(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let token = bearer_token(request.headers());
    let caller = match token {
        None if PROBES.contains(&request.uri().path()) => Caller::default(),
        _ => app.admit(token, peer.ip()).await?,
    };
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}

/// A header of any other form gives a token that nobody has, to be refused and counted like the rest.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    match headers.get(header::AUTHORIZATION)?.to_str().ok().and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Some(token.trim()),
        _ => Some(""),
    }
}

pub(super) async fn finish(request: Request, next: Next) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    // The route's pattern, never the path or query, where a careless client may have put a token.
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str).to_owned();
    let span = tracing::info_span!("request", %method, route, game = tracing::field::Empty);
    let page = page_asked_for(&request);

    let answering = tokio::time::timeout(REQUEST_PATIENCE, next.run(request)).instrument(span.clone());
    let mut response = match answering.await {
        Ok(response) => with_problem(response, &method),
        Err(late) => span.in_scope(|| Error::unavailable(late).into_response()),
    };
    let code = response.extensions().get::<Code>().copied();
    if let (Some(path), Some(Code::UnknownRoute)) = (page, code) {
        response = pages::lost(&path);
    }
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    if !PROBES.contains(&route.as_str()) {
        let (status, code) = (response.status().as_u16(), code.map(Code::name));
        tracing::info!(parent: &span, status, code, millis = started.elapsed().as_millis(), "answered");
    }
    response
}

/// The path, if a person has followed a link to it. The API answers everyone alike.
fn page_asked_for(request: &Request) -> Option<String> {
    let (path, wanted) = (request.uri().path(), request.headers().get(header::ACCEPT)?);
    (wanted.as_bytes().starts_with(b"text/html") && !path.starts_with("/v1/")).then(|| path.into())
}

/// Turns the framework's own refusals into problem documents.
fn with_problem(response: Response, method: &Method) -> Response {
    let status = response.status();
    if status < StatusCode::BAD_REQUEST || response.extensions().get::<Code>().is_some() {
        return response;
    }
    let error = match status {
        StatusCode::METHOD_NOT_ALLOWED => {
            Error::new(Code::WrongMethod, format!("This route does not take {method}. Use a method in `Allow`."))
        }
        _ if status.is_client_error() => Error::unknown_route(),
        _ => Error::internal(status),
    };
    error.into_response()
}
