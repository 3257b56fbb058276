//! Reading a convention. None of it is secret.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use sandtable_api::{ConventionView, Itinerary, Standings, Table};
use sandtable_convention::standings_csv;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::Visitor;
use crate::access::Attendee;
use crate::app::App;
use crate::error::{Error, Result};
use crate::http::parameters::Query;
use crate::ws::{self, Upgrade};

/// See every table at a glance
#[utoipa::path(
    get, path = "/v1/conventions/{id}", tag = "conventions",
    responses((status = 200, description = "Its players, rounds, standings and log.", body = ConventionView)),
)]
pub(super) async fn get_convention(State(app): State<App>, visitor: Visitor) -> Result<Response> {
    Ok(Json(&app.conventions.latest(&visitor.loaded).await?.view).into_response())
}

/// Find a player's table
#[utoipa::path(
    get, path = "/v1/conventions/{id}/me", tag = "conventions", security(("player_token" = [])),
    responses(
        (status = 200, description = "The convention as it concerns the caller.", body = Itinerary),
        (status = 403, description = "The token is not a player's."),
    ),
)]
pub(super) async fn get_me(
    State(app): State<App>,
    Visitor { loaded, attendee, caller, .. }: Visitor,
) -> Result<Json<Itinerary>> {
    let Attendee::Player(player) = attendee else {
        return Err(caller.lacks("a player's token, which `join` gives for an invite"));
    };
    let overview = app.conventions.latest(&loaded).await?;
    overview.convention.itinerary(&overview.view, &player).map(Json).ok_or_else(Error::bad_token)
}

/// Read one table
///
/// Its `result` is the one that counts, even if the organiser corrected it after the game had ended.
#[utoipa::path(
    get, path = "/v1/conventions/{id}/rounds/{round}/tables/{table}", tag = "conventions",
    params(
        ("round" = u32, Path, description = "The round's number."),
        ("table" = u32, Path, description = "The table's number."),
    ),
    responses((status = 200, description = "The table.", body = Table)),
)]
pub(super) async fn get_table(State(app): State<App>, visitor: Visitor) -> Result<Json<Table>> {
    let overview = app.conventions.latest(&visitor.loaded).await?;
    Ok(Json(overview.convention.table(&overview.view, visitor.round, visitor.table)?.clone()))
}

/// Read the standings
#[utoipa::path(
    get, path = "/v1/conventions/{id}/standings", tag = "conventions",
    responses((status = 200, description = "Best first, with every result so far.", body = Standings)),
)]
pub(super) async fn get_standings(State(app): State<App>, visitor: Visitor) -> Result<Json<Standings>> {
    Ok(Json(Standings { standings: app.conventions.latest(&visitor.loaded).await?.view.standings.clone() }))
}

/// Read the standings as a spreadsheet
///
/// It is UTF-8 with a byte order mark. A name that could be taken for a formula has an apostrophe before it.
#[utoipa::path(
    get, path = "/v1/conventions/{id}/standings.csv", tag = "conventions",
    responses((status = 200, description = "A row for each player.", content_type = "text/csv", body = String)),
)]
pub(super) async fn get_standings_csv(State(app): State<App>, visitor: Visitor) -> Result<impl IntoResponse> {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, r#"attachment; filename="standings.csv""#),
    ];
    Ok((headers, standings_csv(&app.conventions.latest(&visitor.loaded).await?.view.standings)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct DashboardQuery {
    /// Whether to send a `patch` in place of each `view` after the first.
    patches: Option<bool>,
}

/// Follow a convention by WebSocket
///
/// The client opens with a `hello`, and the server sends the schema `ConventionFrame`. Close codes are as for a game.
#[utoipa::path(
    get, path = "/v1/conventions/{id}/ws", tag = "conventions", params(DashboardQuery),
    responses(
        (status = 101, description = "The socket is open."),
        (status = 400, description = "The request is not a WebSocket upgrade."),
        (status = 422, description = "The query is wrong."),
    ),
)]
pub(super) async fn open_dashboard(
    Visitor { loaded, .. }: Visitor,
    Query(query): Query<DashboardQuery>,
    upgrade: Upgrade,
) -> Response {
    ws::serve_dashboard(upgrade, loaded, query.patches == Some(true))
}
