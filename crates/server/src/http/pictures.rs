//! The table as a picture.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use sandtable_api::{GameId, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_render::Painter;
use sandtable_rules::Scenario;

use super::extract::Viewer;
use super::games::StepQuery;
use super::parameters::{PathName, Query};
use super::scenarios::unknown_scenario;
use crate::app::App;
use crate::error::{Error, Result};
use crate::rendering::{self, RenderKey};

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
    let owner = RenderKey::Map(viewer.loaded.scenario.id().clone());
    Ok(svg(
        NEVER_CHANGES,
        app.render_queue.run(owner, move || Ok(Painter::new(&viewer.loaded.scenario).map_svg())).await?,
    ))
}

/// Draw the caller's view as SVG
#[utoipa::path(
    get, path = "/v1/games/{id}/board.svg", tag = "pictures", params(StepQuery),
    responses((status = 200, description = "The table, labelled.", content_type = "image/svg+xml", body = String)),
)]
pub(super) async fn get_board_svg(
    State(app): State<App>,
    viewer: Viewer,
    Query(query): Query<StepQuery>,
) -> Result<impl IntoResponse> {
    Ok(svg(CHANGES, render(&app, viewer, query, RenderKey::Svg, Ok).await?))
}

/// Draw the caller's view as PNG
#[utoipa::path(
    get, path = "/v1/games/{id}/board.png", tag = "pictures", params(StepQuery),
    responses((status = 200, description = "The table, labelled.", content_type = "image/png")),
)]
pub(super) async fn get_board_png(
    State(app): State<App>,
    viewer: Viewer,
    Query(query): Query<StepQuery>,
) -> Result<impl IntoResponse> {
    let png = render(&app, viewer, query, RenderKey::Png, |svg| rendering::png(&svg)).await?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png))
}

async fn render<T: Send + 'static>(
    app: &App,
    viewer: Viewer,
    query: StepQuery,
    kind: fn(GameId) -> RenderKey,
    finish: fn(String) -> Result<T>,
) -> Result<T> {
    let snapshot = query.snapshot(app, &viewer).await?;
    let Viewer { loaded, you, .. } = viewer;
    app.render_queue.run(kind(loaded.row.id), move || finish(rendering::svg(&loaded, &snapshot, &you))).await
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
    let scenario = app.games.find_scenario(&id.as_str().into()).await?.ok_or_else(unknown_scenario)?;
    let Some(kept) = app.close_ups.get(id.as_str()) else {
        // A game of an upload could take minutes to simulate.
        let owner = RenderKey::Map(scenario.id().clone());
        return Ok(svg(
            NEVER_CHANGES,
            app.render_queue.run(owner, move || Ok(Painter::new(&scenario).map_svg())).await?,
        ));
    };
    let draw = move || close_up(scenario);
    Ok(svg(NEVER_CHANGES, kept.get_or_try_init(|| app.render_queue.run(RenderKey::CloseUp, draw)).await?.clone()))
}

fn close_up(scenario: Scenario) -> Result<String> {
    const TURN: u32 = 5;
    let matchup = Matchup::of(&scenario);
    let steps = Simulation::new(&matchup, 1).map_err(Error::internal)?.flatten();
    let views = steps.map(|step| step.game.view(GameId::default(), &You::Spectator));
    let view =
        views.take_while(|view| view.turn <= TURN).last().ok_or_else(|| Error::internal("a game has no step"))?;
    Ok(Painter::new(&matchup.scenario).close_up_svg(&view))
}
