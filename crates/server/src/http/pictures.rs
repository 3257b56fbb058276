//! The table as a picture.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use sandtable_api::{GameId, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_rules::Scenario;
use tokio::sync::OnceCell;

use super::extract::Viewer;
use super::games::When;
use super::parameters::{PathName, Query};
use super::scenarios::unknown_scenario;
use crate::app::App;
use crate::error::{Error, Result};
use crate::painting::{self, Painting, board};

const NEVER_CHANGES: &str = "private, max-age=3600";
const CHANGES: &str = "no-store";

fn svg(caching: &'static str, drawn: String) -> impl IntoResponse {
    let policy = (header::CONTENT_SECURITY_POLICY, "default-src 'none'");
    ([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, caching), policy], drawn)
}

/// Draw a game's map
///
/// The ground alone, with no text, one unit to the inch.
#[utoipa::path(
    get, path = "/v1/games/{id}/map.svg", tag = "pictures",
    responses((status = 200, description = "The picture.", content_type = "image/svg+xml", body = String)),
)]
pub(super) async fn get_map_svg(State(app): State<App>, viewer: Viewer) -> Result<impl IntoResponse> {
    let owner = Painting::Map(viewer.slot.scenario.id().clone());
    Ok(svg(NEVER_CHANGES, app.painters.run(owner, move || Ok(board(&viewer.slot.scenario).map_svg())).await?))
}

/// Draw the caller's view as SVG
#[utoipa::path(
    get, path = "/v1/games/{id}/board.svg", tag = "pictures", params(When),
    responses((status = 200, description = "The table, labelled.", content_type = "image/svg+xml", body = String)),
)]
pub(super) async fn get_board_svg(
    State(app): State<App>,
    viewer: Viewer,
    Query(when): Query<When>,
) -> Result<impl IntoResponse> {
    Ok(svg(CHANGES, paint(&app, viewer, when, Painting::Svg, Ok).await?))
}

/// Draw the caller's view as PNG
#[utoipa::path(
    get, path = "/v1/games/{id}/board.png", tag = "pictures", params(When),
    responses((status = 200, description = "The table, labelled.", content_type = "image/png")),
)]
pub(super) async fn get_board_png(
    State(app): State<App>,
    viewer: Viewer,
    Query(when): Query<When>,
) -> Result<impl IntoResponse> {
    let png = paint(&app, viewer, when, Painting::Png, |svg| painting::png(&svg)).await?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png))
}

async fn paint<T: Send + 'static>(
    app: &App,
    viewer: Viewer,
    when: When,
    kind: fn(GameId) -> Painting,
    finish: fn(String) -> Result<T>,
) -> Result<T> {
    let snapshot = when.snapshot(app, &viewer).await?;
    let Viewer { slot, you, .. } = viewer;
    app.painters.run(kind(slot.row.id), move || finish(painting::svg(&slot, &snapshot, &you))).await
}

/// Draw a scenario
///
/// A close-up of a simulated game, part-way through, with no text. Of an uploaded scenario, its map.
#[utoipa::path(
    get, path = "/v1/scenarios/{id}/picture.svg", tag = "pictures",
    params(("id" = String, Path, description = "The scenario's id.")),
    responses((status = 200, description = "The picture.", content_type = "image/svg+xml", body = String)),
)]
pub(super) async fn get_scenario_picture(State(app): State<App>, PathName(id): PathName) -> Result<impl IntoResponse> {
    static DRAWN: LazyLock<BTreeMap<&str, OnceCell<String>>> =
        LazyLock::new(|| Scenario::built_in_ids().map(|id| (id, OnceCell::new())).collect());
    let Some(kept) = DRAWN.get(id.as_str()) else {
        // A game of an upload could take minutes to simulate.
        let scenario = app.games.find_scenario(&id.into()).await?.ok_or_else(unknown_scenario)?;
        let owner = Painting::Map(scenario.id().clone());
        return Ok(svg(NEVER_CHANGES, app.painters.run(owner, move || Ok(board(&scenario).map_svg())).await?));
    };
    let draw = move || close_up(Scenario::built_in(&id).ok_or_else(unknown_scenario)?);
    Ok(svg(NEVER_CHANGES, kept.get_or_try_init(|| app.painters.run(Painting::CloseUp, draw)).await?.clone()))
}

fn close_up(scenario: Scenario) -> Result<String> {
    const TURN: u32 = 5;
    let matchup = Matchup::of(&scenario);
    let steps = Simulation::new(&matchup, 1).map_err(Error::internal)?.flatten();
    let views = steps.map(|step| step.game.view(GameId::default(), &You::Spectator));
    let view =
        views.take_while(|view| view.turn <= TURN).last().ok_or_else(|| Error::internal("a game has no step"))?;
    Ok(board(&matchup.scenario).close_up_svg(&view))
}
