//! Routes about the server itself.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use sandtable_api::{Health, ServerFacts};

use super::origin::ensure_own_page_or_program;
use crate::access::Caller;
use crate::app::{App, Exposure};
use crate::error::{Error, Result};
use crate::monitoring;
use crate::workers::off_thread;

const READY_TIMEOUT: Duration = Duration::from_secs(2);

/// Whether the process is running
#[utoipa::path(get, path = "/healthz", tag = "service", responses((status = 200, description = "It is.", body = Health)))]
pub(super) async fn healthz() -> Json<Health> {
    Json(Health { ok: true })
}

/// Whether the database answers, and takes writes
#[utoipa::path(get, path = "/readyz", tag = "service", responses((status = 200, description = "It does.", body = Health)))]
pub(super) async fn readyz(State(app): State<App>) -> Result<Json<Health>> {
    // Deadlines go by the database's clock, so a node that says it is ready has just read that.
    let checks = async { app.store.ensure_writable().await.and(app.store.read_clock().await) };
    tokio::time::timeout(READY_TIMEOUT, checks).await.map_err(Error::unavailable)??;
    Ok(Json(Health { ok: true }))
}

/// Read this node's metrics
///
/// They are counts and times, and name no game, player or address.
#[utoipa::path(
    get, path = "/metrics", tag = "service",
    responses(
        (status = 200, description = "In Prometheus's text format.", content_type = "text/plain", body = String),
        (status = 403, description = "The caller is a page of another site, and has no API key."),
    ),
)]
pub(super) async fn get_metrics(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    if caller.api_key().is_none() {
        ensure_own_page_or_program(&app, &headers)?;
    }
    let text = off_thread(|| Ok(monitoring::render())).await?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

/// Read what kind of server this is
#[utoipa::path(
    get, path = "/v1/server", tag = "service",
    responses((status = 200, description = "What to know before creating a game.", body = ServerFacts)),
)]
pub(super) async fn get_server(State(app): State<App>) -> Json<ServerFacts> {
    let (version, url) = (env!("CARGO_PKG_VERSION").into(), app.links.base().into());
    Json(ServerFacts { version, url, needs_key: app.exposure == Exposure::Keyed, now: app.store.now() })
}
