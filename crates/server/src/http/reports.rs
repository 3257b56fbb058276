//! A finished game, written up.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::extract::Viewer;
use crate::app::App;
use crate::error::Result;
use crate::reporting::Format;

/// The report is one file, so its style is inside it.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// Read a battle report as HTML
///
/// One file with its maps inside: the story turn by turn, the losses, where any cargo was, and how the dice ran.
#[utoipa::path(
    get, path = "/v1/games/{id}/report.html", tag = "history",
    responses(
        (status = 200, description = "The report.", content_type = "text/html", body = String),
        (status = 409, description = "The game is not over."),
    ),
)]
pub(super) async fn get_report_html(State(app): State<App>, viewer: Viewer) -> Result<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "text/html; charset=utf-8"), (header::CONTENT_SECURITY_POLICY, POLICY)];
    Ok((headers, app.reports.read(&app, viewer.loaded, viewer.latest, Format::Html).await?))
}

/// Read a battle report as Markdown
///
/// Its maps are links to this server's pictures.
#[utoipa::path(
    get, path = "/v1/games/{id}/report.md", tag = "history",
    responses(
        (status = 200, description = "The report.", content_type = "text/markdown", body = String),
        (status = 409, description = "The game is not over."),
    ),
)]
pub(super) async fn get_report_markdown(State(app): State<App>, viewer: Viewer) -> Result<impl IntoResponse> {
    Ok((
        [(header::CONTENT_TYPE, "text/markdown; charset=utf-8")],
        app.reports.read(&app, viewer.loaded, viewer.latest, Format::Markdown).await?,
    ))
}
