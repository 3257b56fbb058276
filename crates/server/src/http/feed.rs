//! The routes of an API key's own games: the list, the feed of their steps, and their metadata.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use sandtable_api::{Feed, GamePage, Metadata, Status};
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::Body;
use super::extract::{KeyHolder, Owner};
use super::parameters::{Query, page_size};
use crate::app::App;
use crate::error::{Code, Error, Result};

const MAX_PAGE_SIZE: u16 = 100;
const DEFAULT_WAIT_SECONDS: u16 = 20;
/// Within the time that a request may take, and that a proxy will wait.
const MAX_WAIT_SECONDS: u16 = 25;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct ListQuery {
    /// Only games that have this status.
    status: Option<Status>,
    /// From the page before.
    cursor: Option<String>,
    #[param(minimum = 1, maximum = 100, default = 100)]
    limit: Option<u16>,
}

/// List an API key's games
///
/// The tables of its conventions are among them.
#[utoipa::path(
    get, path = "/v1/games", tag = "bots", params(ListQuery),
    responses((status = 200, description = "A page of games.", body = GamePage)),
)]
pub(super) async fn list_games(
    State(app): State<App>,
    KeyHolder(key): KeyHolder,
    Query(ListQuery { status, cursor, limit }): Query<ListQuery>,
) -> Result<Json<GamePage>> {
    let (after, max) = (position(cursor.as_deref())?, page_size(limit, MAX_PAGE_SIZE, MAX_PAGE_SIZE)?);
    app.games.list(key, status, after, max, &app.links).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct FeedQuery {
    /// The last reply's `cursor`. Without it, the feed starts at the key's first step. `now` gets a cursor at once, and no steps.
    after: Option<String>,
    /// The seconds to wait for a step, if none is there.
    #[param(minimum = 0, maximum = 25, default = 20)]
    wait: Option<u16>,
    #[param(minimum = 1, maximum = 100, default = 100)]
    limit: Option<u16>,
}

/// Follow all an API key's games
///
/// Every step comes once, as a spectator was told it. A cursor never expires, but a server that has been restored
/// refuses one from after its backup.
#[utoipa::path(
    get, path = "/v1/feed", tag = "bots", params(FeedQuery),
    responses((status = 200, description = "The next steps.", body = Feed)),
)]
pub(super) async fn get_feed(
    State(app): State<App>,
    KeyHolder(key): KeyHolder,
    Query(FeedQuery { after, wait, limit }): Query<FeedQuery>,
) -> Result<Json<Feed>> {
    let (wait, max) = (wait.unwrap_or(DEFAULT_WAIT_SECONDS), page_size(limit, MAX_PAGE_SIZE, MAX_PAGE_SIZE)?);
    if wait > MAX_WAIT_SECONDS {
        return Err(Error::new(Code::InvalidQuery, format!("`wait` is from 0 to {MAX_WAIT_SECONDS} seconds.")));
    }
    if after.as_deref() == Some("now") {
        return Ok(Json(Feed {
            steps: Vec::new(),
            cursor: app.store.feed_length(key).await?.to_string(),
            more: false,
        }));
    }
    let give_up = tokio::time::timeout(Duration::from_secs(wait.into()), app.stopping.cancelled());
    app.games.feed(key, position(after.as_deref())?, max, give_up).await.map(Json)
}

fn position(cursor: Option<&str>) -> Result<i64> {
    let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) else { return Ok(0) };
    let foreign = || Error::new(Code::InvalidQuery, "That is not a cursor. Send the `cursor` of the last reply.");
    cursor.parse().ok().filter(|position| *position >= 0).ok_or_else(foreign)
}

/// Read a game's metadata
#[utoipa::path(
    get, path = "/v1/games/{id}/metadata", tag = "bots",
    responses((status = 200, description = "What was last stored, or `{}`.", body = Metadata)),
)]
pub(super) async fn get_metadata(State(app): State<App>, Owner(game): Owner) -> Result<Json<Metadata>> {
    app.games.metadata(game).await.map(Json)
}

/// Replace a game's metadata
///
/// It is not a step, and works after the end.
#[utoipa::path(
    put, path = "/v1/games/{id}/metadata", tag = "bots", request_body = Metadata,
    responses((status = 200, description = "What was stored.", body = Metadata)),
)]
pub(super) async fn put_metadata(
    State(app): State<App>,
    Owner(game): Owner,
    Body(metadata): Body<Metadata>,
) -> Result<Json<Metadata>> {
    app.games.put_metadata(game, &metadata).await?;
    Ok(Json(metadata))
}
