//! What has happened in a game.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::TryStreamExt;
use sandtable_api::{Record, Seq, StepPage};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::Viewer;
use super::parameters::{Query, page_size};
use crate::app::App;
use crate::error::Result;

const DEFAULT_STEPS: u32 = 100;
const MAX_STEPS: u32 = 1000;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct EventsQuery {
    /// The last step that the caller has. The default is 0.
    after: Option<u32>,
    /// The most steps to send. The default is 100. Fewer come if they are very large.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// Read a game's events
///
/// Every step is listed, even one of which the caller may know nothing. A finished game shows every secret.
#[utoipa::path(
    get, path = "/v1/games/{id}/events", tag = "history", params(EventsQuery),
    responses((status = 200, description = "The steps after `after`, in order.", body = StepPage)),
)]
pub(super) async fn get_events(
    State(app): State<App>,
    Viewer { loaded, latest, you, .. }: Viewer,
    Query(EventsQuery { after, limit }): Query<EventsQuery>,
) -> Result<Json<StepPage>> {
    let limit = page_size(limit, DEFAULT_STEPS, MAX_STEPS)?;
    Ok(Json(app.games.page(&loaded, &latest, &you, Seq(after.unwrap_or(0)), limit).await?))
}

/// Read a finished game's record
///
/// `sandtable verify` checks its dice against the commitment, and plays it again.
#[utoipa::path(
    get, path = "/v1/games/{id}/record", tag = "history",
    responses(
        (status = 200, description = "The whole game, with every secret.", body = Record),
        (status = 409, description = "The game is not over."),
    ),
)]
pub(super) async fn get_record(State(app): State<App>, viewer: Viewer) -> Result<impl IntoResponse> {
    // A failure part-way breaks the connection, so half a record is never taken for a whole one.
    let parts = app.games.record(&viewer.loaded, viewer.latest)?.map_err(|error| error.code.name());
    Ok(([(header::CONTENT_TYPE, "application/json")], Body::from_stream(parts)))
}
