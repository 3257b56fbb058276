//! The route by which an umpire moves or removes a piece.

use axum::Json;
use axum::extract::State;
use sandtable_api::{Accepted, Correction, Input, You};

use super::body::Body;
use super::extract::Viewer;
use super::parameters::Key;
use crate::app::App;
use crate::error::Result;
use crate::games::Authorization;

/// Move or remove a piece
///
/// The correction and its reason are announced to everyone, and are in the record.
#[utoipa::path(
    post, path = "/v1/games/{id}/corrections", tag = "play", security(("umpire_token" = [])), request_body = Correction,
    responses(
        (status = 200, description = "The step.", body = Accepted),
        (status = 403, description = "The caller is not the umpire."),
        (status = 409, description = "The game is over."),
    ),
)]
pub(super) async fn correct(
    State(app): State<App>,
    Viewer { loaded, you, caller, .. }: Viewer,
    Key(key): Key,
    Body(correction): Body<Correction>,
) -> Result<Json<Accepted>> {
    let token = caller.token_hash().filter(|_| you == You::Umpire);
    let token = token.ok_or_else(|| caller.lacks("the umpire's token, in a game that was created with an umpire"))?;
    let step =
        app.games.step(&loaded, Authorization::Token(token), Input::Correct { correction }, key.as_ref()).await?;
    Ok(Json(step.reply_for(&you)))
}
