//! The route that becomes a WebSocket.

use std::net::SocketAddr;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{ConnectInfo, State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;

use super::extract::{Query, Viewer};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::request_id::Origin;
use crate::{json, ws};

/// Clients say little, and a hall may hold thousands of sockets.
const READ_BUFFER_BYTES: usize = 4096;

/// A token in the query is refused, where ignoring it would make its holder a spectator.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoQuery {}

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
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Viewer { slot, caller, .. }: Viewer,
    _: Query<NoQuery>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let (upgrade, mut place, running) = (bounded(upgrade)?, app.limiter.seat_socket(peer.ip())?, app.tasks.token());
    let origin = Origin::current();
    Ok(upgrade.on_upgrade(move |socket| async move {
        origin.cover(ws::serve(socket, ws::Arrival { app, slot, caller, address: peer.ip() }, &mut place)).await;
        drop(running);
    }))
}

pub(super) fn bounded(upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>) -> Result<WebSocketUpgrade> {
    let upgrade = upgrade
        .map_err(|why| Error::new(Code::BadUpgrade, format!("{why}. Open this route with a WebSocket client.")))?;
    Ok(upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(json::MOST_BYTES_READ)
        .max_message_size(json::MOST_BYTES_READ))
}
