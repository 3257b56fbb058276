//! What a seat does: look at its choices, try orders, give them, take them back, give up.

use axum::Json;
use axum::extract::State;
use sandtable_api::{Accepted, Answer, CheckedOrders, Choices, Input, Level};
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::{Body, NoBody};
use super::extract::SeatHolder;
use super::parameters::{Key, Query};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::ensure_one_form;
use crate::workers::off_thread;

/// List a seat's choices
#[utoipa::path(
    get, path = "/v1/games/{id}/choices", tag = "play", security(("seat_token" = [])),
    responses(
        (status = 200, description = "What each of the seat's pieces may do now. Empty with no prompt.", body = Choices),
        (status = 403, description = "The token is not a seat's."),
    ),
)]
pub(super) async fn get_choices(State(app): State<App>, player: SeatHolder) -> Result<Json<Choices>> {
    let (SeatHolder { latest, seat, .. }, now) = (player, app.store.now());
    off_thread(move || {
        let choices = latest.game.choices_with_text(&seat, now);
        let unordered = choices.prompt.as_ref().map(|prompt| latest.game.check(&seat, prompt, Some(&[]), now));
        Ok(Json(Choices { preview: unordered.transpose()?.map(|checked| checked.preview), ..choices }))
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct SuggestionQuery {
    /// The computer player to ask. The default is `recruit`.
    #[param(inline)]
    level: Option<Level>,
}

/// Ask the computer for orders
///
/// It knows only what the seat can see.
#[utoipa::path(
    get, path = "/v1/games/{id}/suggestion", tag = "play", security(("seat_token" = [])), params(SuggestionQuery),
    responses(
        (status = 200, description = "A body that `POST …/orders` accepts as it is.", body = Answer),
        (status = 403, description = "The token is not a seat's, or the game was created with `advice: false`."),
        (status = 409, description = "The seat has nothing to decide."),
    ),
)]
pub(super) async fn get_suggestion(
    State(app): State<App>,
    SeatHolder { loaded, latest, seat, .. }: SeatHolder,
    Query(SuggestionQuery { level }): Query<SuggestionQuery>,
) -> Result<Json<Answer>> {
    if !latest.game.gives_advice() {
        return Err(Error::new(Code::AdviceOff, "This game was created without advice. Read `choices` instead."));
    }
    Ok(Json(app.games.think(&loaded, &latest, &seat, level.unwrap_or_default()).await?))
}

/// Give orders
///
/// Play runs on as soon as every seat that is asked is ready.
#[utoipa::path(
    post, path = "/v1/games/{id}/orders", tag = "play", security(("seat_token" = [])), request_body = Answer,
    responses(
        (status = 200, description = "The step, with all the play that it set off.", body = Accepted),
        (status = 403, description = "The token is not a seat's."),
        (status = 409, description = "The prompt is not open to this seat, or the game is paused."),
        (status = 422, description = "An order is illegal or a field is wrong. `errors` has one entry for each."),
    ),
)]
pub(super) async fn send_orders(
    State(app): State<App>,
    SeatHolder { loaded, you, seat, auth, .. }: SeatHolder,
    Key(key): Key,
    Body(answer): Body<Answer>,
) -> Result<Json<Accepted>> {
    Ok(Json(app.games.answer(&loaded, auth, seat, answer, key.as_ref()).await?.reply_for(&you)))
}

/// Try orders without giving them
///
/// It changes nothing, so an idempotency key is not remembered.
#[utoipa::path(
    post, path = "/v1/games/{id}/orders/check", tag = "play", security(("seat_token" = [])), request_body = Answer,
    responses(
        (status = 200, description = "What is wrong with them, and what they would do.", body = CheckedOrders),
        (status = 403, description = "The token is not a seat's."),
        (status = 409, description = "The prompt is not open to this seat."),
    ),
)]
pub(super) async fn check_orders(
    State(app): State<App>,
    SeatHolder { latest, seat, .. }: SeatHolder,
    Body(answer): Body<Answer>,
) -> Result<Json<CheckedOrders>> {
    ensure_one_form(&answer)?;
    let (Answer { prompt, orders, text, .. }, now) = (answer, app.store.now());
    off_thread(move || {
        Ok(Json(match text {
            Some(text) => latest.game.check_text(&seat, &prompt, &text, now)?,
            None => latest.game.check(&seat, &prompt, orders.as_deref(), now)?,
        }))
    })
    .await
}

/// Take back an answer
///
/// It works only while others are still deciding. The orders stay saved.
#[utoipa::path(
    post, path = "/v1/games/{id}/undo", tag = "play", security(("seat_token" = [])),
    responses(
        (status = 200, description = "The prompt is open again.", body = Accepted),
        (status = 403, description = "The token is not a seat's."),
        (status = 409, description = "The seat has not answered, or play has run on."),
    ),
)]
pub(super) async fn undo(
    State(app): State<App>,
    player: SeatHolder,
    Key(key): Key,
    _: NoBody,
) -> Result<Json<Accepted>> {
    let SeatHolder { loaded, you, seat, auth, .. } = player;
    Ok(Json(app.games.step(&loaded, auth, Input::Undo { seat }, key.as_ref()).await?.reply_for(&you)))
}

/// Concede for the whole side
#[utoipa::path(
    post, path = "/v1/games/{id}/concede", tag = "play", security(("seat_token" = [])),
    responses(
        (status = 200, description = "The game is over.", body = Accepted),
        (status = 403, description = "The token is not that of the side's first seat that a person plays."),
        (status = 409, description = "The game was over already."),
    ),
)]
pub(super) async fn concede(
    State(app): State<App>,
    player: SeatHolder,
    Key(key): Key,
    _: NoBody,
) -> Result<Json<Accepted>> {
    let SeatHolder { loaded, you, seat, auth, .. } = player;
    Ok(Json(app.games.step(&loaded, auth, Input::Concede { seat }, key.as_ref()).await?.reply_for(&you)))
}
