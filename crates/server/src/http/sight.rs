//! Arcs, range bands and lines of sight.

use axum::Json;
use sandtable_api::{Facing, Length, PieceId, Point, Sight, Standpoint, Word};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::Viewer;
use super::parameters::Query;
use crate::error::{Code, Error, Result};
use crate::workers::off_thread;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct SightQuery {
    /// A piece of either side.
    piece: PieceId,
    /// With `y`, where to suppose that it stands.
    x: Option<Length>,
    y: Option<Length>,
    facing: Option<Facing>,
    /// Ignored unless the piece can take it.
    shape: Option<Word>,
}

/// See what a piece could fire at
///
/// From where it stands, or from where it might. It tells nothing that the caller could not work out from the view.
#[utoipa::path(
    get, path = "/v1/games/{id}/sight", tag = "play", params(SightQuery),
    responses((status = 200, description = "Its range bands and lines of sight.", body = Sight)),
)]
pub(super) async fn get_sight(
    Viewer { loaded, latest, you, .. }: Viewer,
    Query(query): Query<SightQuery>,
) -> Result<Json<Sight>> {
    let SightQuery { piece, x, y, facing, shape } = query;
    let map = loaded.scenario.map();
    let centre = match (x, y) {
        (Some(x), Some(y)) => Some(Point { x: x.clamp(Length::ZERO, map.width), y: y.clamp(Length::ZERO, map.height) }),
        (None, None) => None,
        _ => return Err(Error::new(Code::InvalidQuery, "Give both `x` and `y`, or neither.")),
    };
    let unknown = || Error::new(Code::UnknownPiece, "There is no such piece. The view lists them.");
    off_thread(move || {
        latest.game.sight(&you, &piece, &Standpoint { centre, facing, shape }).map(Json).ok_or_else(unknown)
    })
    .await
}
