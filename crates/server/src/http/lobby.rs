//! A short code with which a roomful of people take the free seats.

use axum::Json;
use axum::extract::State;
use sandtable_api::{Accepted, FoundLobby, Input, Lobby, LobbyCode};

use super::body::{Body, NoBody};
use super::extract::Host;
use super::openapi::HostsStep;
use super::parameters::Key;
use crate::app::App;
use crate::error::Result;
use crate::qr;

/// Open a lobby
///
/// Its code stands in for an invite to any seat that nobody has taken. An earlier code becomes void.
#[utoipa::path(
    post, path = "/v1/games/{id}/lobby", tag = "hosting",
    responses(
        (status = 200, description = "The code, which only a repeat shows again.", body = Lobby),
        (status = 409, description = "The game is over."),
    ),
)]
pub(super) async fn open_lobby(State(app): State<App>, host: Host, Key(key): Key, _: NoBody) -> Result<Json<Lobby>> {
    let step = app.games.step(&host.loaded, host.auth, Input::Lobby { open: true }, key.as_ref()).await?;
    let code = step.deriver.lobby_code();
    let url = app.links.lobby(&code);
    Ok(Json(Lobby { qr: qr::svg(&url)?, code, url }))
}

/// Close the lobby
#[utoipa::path(delete, path = "/v1/games/{id}/lobby", tag = "hosting", responses(HostsStep))]
pub(super) async fn close_lobby(State(app): State<App>, host: Host) -> Result<Json<Accepted>> {
    host.step(&app, Input::Lobby { open: false }, None).await
}

/// Find a lobby by its code
///
/// It uses nothing up. It is a `POST` only to keep the code out of the address.
#[utoipa::path(
    post, path = "/v1/lobby", tag = "seats", request_body = LobbyCode,
    responses(
        (status = 200, description = "The game, whose view lists its seats.", body = FoundLobby),
        (status = 401, description = "The code or the token is unknown or void."),
    ),
)]
pub(super) async fn find_lobby(
    State(app): State<App>,
    Body(LobbyCode { code }): Body<LobbyCode>,
) -> Result<Json<FoundLobby>> {
    Ok(Json(FoundLobby { game: app.games.with_lobby(&code).await? }))
}
