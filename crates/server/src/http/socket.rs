//! The route that becomes a WebSocket.

use axum::response::Response;

use super::extract::LazyViewer;
use super::parameters::{NoQuery, Query};
use crate::ws::{self, Upgrade};

/// Follow and play a game by WebSocket
///
/// Frames are JSON text: the client sends the schema `ClientFrame`, and the server `ServerFrame`. The client opens with
/// a `hello`. The server answers with any steps after `after`, then the view, then each later step with a merge patch.
/// Close code 4401 means that the token is void, and 4408 that the client should connect again.
#[utoipa::path(
    get, path = "/v1/games/{id}/ws", tag = "play",
    responses(
        (status = 101, description = "The socket is open."),
        (status = 400, description = "The request is not a WebSocket upgrade."),
        (status = 422, description = "The request has a query."),
    ),
)]
pub(super) async fn open_socket(
    LazyViewer { loaded, caller }: LazyViewer,
    _: Query<NoQuery>,
    upgrade: Upgrade,
) -> Response {
    ws::serve(upgrade, loaded, caller)
}
