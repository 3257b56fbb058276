//! Taking a seat, and giving it to someone else.

use axum::Json;
use axum::extract::State;
use sandtable_api::{Accepted, Assignment, Input, Invitation, Invite, InvitedSeat, Join, Joined, NewName, SeatId};

use super::body::{Body, NoBody, check_name};
use super::extract::{Host, LazyViewer, Viewer};
use super::openapi::HostsStep;
use super::parameters::{Key, PathName};
use crate::access::side_of;
use crate::app::App;
use crate::error::{Error, Result};

/// Read an invite
///
/// It uses nothing up. It is a `POST` only to keep the invite out of the address.
#[utoipa::path(
    post, path = "/v1/games/{id}/invite", tag = "seats", request_body = Invite,
    responses(
        (status = 200, description = "The seat that it is for.", body = InvitedSeat),
        (status = 401, description = "The invite or the token is unknown or void."),
    ),
)]
pub(super) async fn read_invite(
    State(app): State<App>,
    viewer: Viewer,
    Body(Invite { invite }): Body<Invite>,
) -> Result<Json<InvitedSeat>> {
    let admission = app.games.invited(&viewer.loaded, &invite).await?;
    let is_a_code =
        || Error::field("/invite", "This is a lobby's code, which is for any free seat. The view lists them.");
    let seat = admission.seat.ok_or_else(is_a_code)?;
    Ok(Json(InvitedSeat { side: side_of(&viewer.latest.game, &seat), seat, used: admission.used }))
}

/// Take a seat
///
/// An invite works once, and a lobby's code for as long as a seat is free. Send an `Idempotency-Key`, so that a
/// lost reply does not lose the seat.
#[utoipa::path(
    post, path = "/v1/games/{id}/join", tag = "seats", request_body = Join,
    responses(
        (status = 200, description = "The seat's token.", body = Joined),
        (status = 401, description = "The invite or the token is unknown or void."),
        (status = 409, description = "The invite has been used, the seat is taken, or the game is over."),
    ),
)]
pub(super) async fn join(
    State(app): State<App>,
    LazyViewer { loaded, .. }: LazyViewer,
    Key(key): Key,
    Body(Join { invite, name, seat }): Body<Join>,
) -> Result<Json<Joined>> {
    let admission = app.games.invited(&loaded, &invite).await?;
    let seat = match (admission.seat, seat) {
        (Some(own), Some(named)) if own != named => {
            return Err(Error::field("/seat", format!("This invite is for the {own} seat. Leave `seat` out.")));
        }
        (own, named) => {
            own.or(named).ok_or_else(|| Error::field("/seat", "With a lobby's code, name a free `seat`."))?
        }
    };
    check_name("/name", &name)?;
    let input = Input::Join { seat: seat.clone(), name };
    let step = app.games.step(&loaded, admission.auth, input, key.as_ref()).await?;
    Ok(Json(Joined { token: step.deriver.seat_token(&seat), side: side_of(&step.snapshot.game, &seat), seat }))
}

/// Re-issue a seat's invite
///
/// The seat's token or old invite becomes void, its sockets and any lobby are closed, and everyone is told.
#[utoipa::path(
    post, path = "/v1/games/{id}/seats/{seat}/reissue", tag = "hosting",
    params(("seat" = String, Path, description = "The seat's id, or `umpire`.")),
    responses(
        (status = 200, description = "The new invite.", body = Invitation),
        (status = 409, description = "The game is over."),
    ),
)]
pub(super) async fn reissue(
    State(app): State<App>,
    host: Host,
    PathName(seat): PathName,
    Key(key): Key,
    _: NoBody,
) -> Result<Json<Invitation>> {
    let seat = SeatId::from(seat);
    let step = app.games.step(&host.loaded, host.auth, Input::Reissue { seat: seat.clone() }, key.as_ref()).await?;
    Ok(Json(app.links.invitation(step.game, step.deriver.invite(&seat))))
}

/// Hand a seat to the computer or a team-mate, or back
///
/// Its player keeps their token and their side's view. Everyone is told.
#[utoipa::path(
    post, path = "/v1/games/{id}/seats/{seat}/assign", tag = "hosting",
    params(("seat" = String, Path, description = "The seat's id.")), request_body = Assignment,
    responses(HostsStep),
)]
pub(super) async fn assign(
    State(app): State<App>,
    host: Host,
    PathName(seat): PathName,
    Key(key): Key,
    Body(to): Body<Assignment>,
) -> Result<Json<Accepted>> {
    host.step(&app, Input::Assign { seat: seat.into(), to }, key).await
}

/// Rename a seat's player
#[utoipa::path(
    patch, path = "/v1/games/{id}/seats/{seat}", tag = "hosting",
    params(("seat" = String, Path, description = "The seat's id.")), request_body = NewName, responses(HostsStep),
)]
pub(super) async fn rename_seat(
    State(app): State<App>,
    host: Host,
    PathName(seat): PathName,
    Body(NewName { name }): Body<NewName>,
) -> Result<Json<Accepted>> {
    check_name("/name", &name)?;
    host.step(&app, Input::Rename { seat: Some(seat.into()), name }, None).await
}
