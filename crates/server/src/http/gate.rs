//! What every request goes through: authentication, the rate limit, a deadline, problem documents, the log and
//! the metrics.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use metrics::{counter, histogram};
use tracing::Instrument;

use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::is_upload;
use crate::limit::Cost;
use crate::monitoring::{REQUEST_SECONDS, REQUESTS};
use crate::pages;
use crate::request_id::RequestId;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// Monitors call these all day. They are neither limited nor logged.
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
        _ => app.admit_for(cost(&request), token, peer.ip()).await?,
    };
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}

/// The route's pattern, never the path or query, where a careless client may have put a token.
fn route(request: &Request) -> &str {
    request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str)
}

fn cost(request: &Request) -> Cost {
    let route = route(request);
    match route.strip_prefix("/v1/games/{id}").unwrap_or(route) {
        "/orders/check" | "/choices" | "/sight" => Cost::Preview,
        "/suggestion" => Cost::Suggestion,
        "/map.svg" | "/board.svg" | "/metrics" => Cost::Picture,
        "/board.png" | "/report.html" | "/report.md" | "/record" => Cost::HeavyPicture,
        // A read's only query asks for QR codes.
        "/v1/conventions/{id}/roster" if request.method() == Method::PUT || request.uri().query().is_some() => {
            Cost::HeavyPicture
        }
        "/v1/conventions/{id}/roster/preview" => Cost::HeavyPicture,
        "/v1/scenarios" if request.method() == Method::POST => Cost::HeavyPicture,
        // A built-in scenario's is drawn only once.
        "/v1/scenarios/{id}/picture.svg" if request.uri().path().split('/').any(is_upload) => Cost::Picture,
        _ => Cost::Ordinary,
    }
}

/// A malformed header gives an empty token, which is refused and rate-limited like any bad token.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    match headers.get(header::AUTHORIZATION)?.to_str().ok().and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Some(token.trim()),
        _ => Some(""),
    }
}

pub(super) async fn finish(request: Request, next: Next) -> Response {
    let (started, request_id) = (Instant::now(), RequestId::new());
    let (method, route) = (method_name(request.method()), route(&request).to_owned());
    // At the highest level, so that it is there whichever lines are written.
    let span = tracing::error_span!("request", %request_id, %method, route, game = tracing::field::Empty);
    let mut response = request_id.scope(answer(request, next)).instrument(span.clone()).await;

    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(REQUEST_ID, request_id.to_string().try_into().expect("an id is in hex"));

    let (status, code, time) = (response.status(), response.extensions().get::<Code>().copied(), started.elapsed());
    if code.is_some() || !(PROBES.contains(&route.as_str()) || route == "/metrics") {
        let (status, code, millis) = (status.as_u16(), code.map(Code::name), time.as_millis() as u64);
        span.in_scope(|| tracing::info!(status, code, millis, "answered"));
    }
    // Otherwise a client could create a metrics series for every method on every route.
    let method = if code == Some(Code::WrongMethod) { "other" } else { method };
    histogram!(REQUEST_SECONDS, "route" => route.clone()).record(time);
    counter!(REQUESTS, "method" => method, "route" => route, "status" => status.as_str().to_owned()).increment(1);
    response
}

async fn answer(request: Request, next: Next) -> Response {
    let (method, page) = (request.method().clone(), page_asked_for(&request));
    let response = match tokio::time::timeout(REQUEST_TIMEOUT, next.run(request)).await {
        Ok(response) => with_problem(response, &method),
        Err(late) => Error::timed_out(late).into_response(),
    };
    match (page, response.extensions().get()) {
        (Some(path), Some(Code::UnknownRoute)) => pages::lost(&path),
        _ => response,
    }
}

/// A client may send any word as a method.
fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"].into_iter().find(|name| method == name).unwrap_or("other")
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
