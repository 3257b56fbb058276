//! The chat route.

use axum::Json;
use axum::extract::State;
use sandtable_api::{Accepted, Chat, Hearers, Input, You};

use super::body::Body;
use super::extract::Viewer;
use super::parameters::Key;
use crate::app::App;
use crate::error::{Error, Result};
use crate::games::Authorization;

/// Say something
///
/// Side chat reaches that side and any umpire, and never becomes public. The host and the umpire speak to all, even
/// with chat off.
#[utoipa::path(
    post, path = "/v1/games/{id}/chat", tag = "play", request_body = Chat,
    security(("seat_token" = []), ("host_token" = []), ("umpire_token" = []), ("organiser_token" = []), ("api_key" = [])),
    responses(
        (status = 200, description = "The step.", body = Accepted),
        (status = 403, description = "The caller is a spectator, or the game was created with `chat: false`."),
        (status = 409, description = "The game is over."),
    ),
)]
pub(super) async fn chat(
    State(app): State<App>,
    Viewer { loaded, you, caller, .. }: Viewer,
    Key(key): Key,
    Body(Chat { text, to }): Body<Chat>,
) -> Result<Json<Accepted>> {
    let token = caller.token_hash().filter(|_| you != You::Spectator);
    let token = token.ok_or_else(|| caller.lacks("the token of a seat, the host or the umpire"))?;
    let input = match (to, &you) {
        (Hearers::All, _) => Input::Chat { from: you.clone(), text },
        (Hearers::Side, You::Player { seat, .. }) => Input::SideChat { seat: seat.clone(), text: Some(text) },
        (Hearers::Side, _) => return Err(Error::field("/to", "Only a player has a side. Speak to `all`.")),
    };
    Ok(Json(app.games.step(&loaded, Authorization::Token(token), input, key.as_ref()).await?.reply_for(&you)))
}
