//! Creating, viewing, renaming and deleting a game.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use sandtable_api::{
    Accepted, CreatedGame, CreatedSeat, HostLink, Input, Map, NewGame, NewName, ScenarioDetails, SeatId, Seq, SideId,
    View,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::{Body, NoBody, check_name};
use super::extract::{Creator, Host, Owner, Viewer};
use super::openapi::HostsStep;
use super::parameters::{Key, Query};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::{CommittedStep, Snapshot, is_claimed};
use crate::links::Links;
use crate::workers::off_thread;

/// Create a game
///
/// Play starts at once, whoever has joined. It needs an API key, unless the server is open or listens only on
/// loopback with no public URL or proxy.
#[utoipa::path(
    post, path = "/v1/games", tag = "games", security(("api_key" = []), ()), request_body = NewGame,
    responses(
        (status = 201, description = "The game and its secrets, which only a repeat shows again.", body = CreatedGame),
        (status = 403, description = "The token is not an API key, or there is none and the caller is another site's page."),
        (status = 409, description = "The caller holds all the games that it may."),
    ),
)]
pub(super) async fn create_game(
    State(app): State<App>,
    Creator(owner): Creator,
    Key(key): Key,
    Body(request): Body<NewGame>,
) -> Result<impl IntoResponse> {
    request.name.iter().try_for_each(|name| check_name("/name", name))?;
    for (index, seat) in request.seats.iter().flatten().enumerate() {
        seat.name.iter().try_for_each(|name| check_name(&format!("/seats/{index}/name"), name))?;
    }
    let allowance = app.limiter.game_allowance(&app.store, owner).await?;
    let step = match allowance.fits(1) {
        true => app.games.create(request, owner, key.as_ref()).await?,
        false => app.games.created_before(&request, key.as_ref()).await?.ok_or_else(|| allowance.refusal())?,
    };
    let location = [(header::LOCATION, format!("/v1/games/{}", step.game))];
    Ok((StatusCode::CREATED, location, Json(created(&app.links, &step))))
}

fn created(links: &Links, CommittedStep { game, snapshot, deriver, .. }: &CommittedStep) -> CreatedGame {
    let seat = |(index, (id, side)): (usize, (&SeatId, &SideId))| {
        let seat = CreatedSeat { id: id.clone(), side: side.clone(), invite: None, url: None, token: None };
        if snapshot.game.computer(id).is_some() {
            return seat;
        }
        if is_claimed(snapshot, index) {
            return CreatedSeat { token: Some(deriver.seat_token(id)), ..seat };
        }
        let invitation = links.invitation(*game, deriver.invite(id));
        CreatedSeat { invite: Some(invitation.invite), url: Some(invitation.url), ..seat }
    };
    let seats = snapshot.game.seats().enumerate().map(seat).collect();
    let umpire = snapshot.game.has_umpire().then(|| links.invitation(*game, deriver.invite(&SeatId::umpire())));
    CreatedGame { id: *game, host_token: deriver.host_token(), watch_url: links.watch(*game), seats, umpire }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct StepQuery {
    /// A step. The reply is what the caller could see just after it.
    #[param(minimum = 1)]
    at: Option<u32>,
}

impl StepQuery {
    pub(super) async fn snapshot(self, app: &App, Viewer { loaded, latest, .. }: &Viewer) -> Result<Arc<Snapshot>> {
        let last = latest.game.seq();
        match self.at.map(Seq) {
            None => Ok(Arc::clone(latest)),
            Some(seq) if (Seq::FIRST..=last).contains(&seq) => app.games.at(loaded, seq).await,
            Some(seq) => {
                Err(Error::new(Code::UnknownStep, format!("There is no step {seq}. Ask for one from 1 to {last}.")))
            }
        }
    }
}

/// View a game
///
/// A seat sees its side's secrets, and the umpire sees all. Everyone else gets the public view, until the game is over and all is shown.
#[utoipa::path(
    get, path = "/v1/games/{id}", tag = "games", params(StepQuery),
    responses((status = 200, description = "All that the caller may know.", body = View)),
)]
pub(super) async fn get_view(
    State(app): State<App>,
    viewer: Viewer,
    Query(query): Query<StepQuery>,
) -> Result<Json<View>> {
    let snapshot = query.snapshot(&app, &viewer).await?;
    let Viewer { loaded, you, .. } = viewer;
    off_thread(move || Ok(Json(snapshot.game.view(loaded.row.id, &you)))).await
}

/// Rename a game
#[utoipa::path(patch, path = "/v1/games/{id}", tag = "hosting", request_body = NewName, responses(HostsStep))]
pub(super) async fn rename_game(
    State(app): State<App>,
    host: Host,
    Body(NewName { name }): Body<NewName>,
) -> Result<Json<Accepted>> {
    check_name("/name", &name)?;
    host.step(&app, Input::Rename { seat: None, name }, None).await
}

/// Delete a game
///
/// Its steps, tokens, invites and idempotency keys go with it, and its sockets are closed.
#[utoipa::path(
    delete, path = "/v1/games/{id}", tag = "hosting",
    responses((status = 204, description = "It is gone."), (status = 409, description = "It is a convention's table.")),
)]
pub(super) async fn delete_game(State(app): State<App>, host: Host) -> Result<StatusCode> {
    if host.loaded.row.convention.is_some() {
        let detail = "This game is a convention's table. Give the table a result, or delete its round.";
        return Err(Error::new(Code::ConventionTable, detail));
    }
    app.games.delete(&host.loaded).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replace the host's link
///
/// The old host token becomes void. It works on a finished game too, and is not a step.
#[utoipa::path(
    post, path = "/v1/games/{id}/host/reissue", tag = "games", security(("api_key" = [])),
    responses(
        (status = 200, description = "The new token, which only a repeat shows again.", body = HostLink),
        (status = 403, description = "The token is not the API key that created the game."),
        (status = 409, description = "It is a convention's table, whose host is the organiser."),
    ),
)]
pub(super) async fn replace_host_link(
    State(app): State<App>,
    Owner(game): Owner,
    Key(key): Key,
    _: NoBody,
) -> Result<Json<HostLink>> {
    Ok(Json(app.links.host(game, app.games.replace_host_token(game, key.as_ref()).await?)))
}

/// Read a game's map
#[utoipa::path(
    get, path = "/v1/games/{id}/map", tag = "games",
    responses((status = 200, description = "The table, terrain and named places, which never change.", body = Map)),
)]
pub(super) async fn get_map(viewer: Viewer) -> Json<Map> {
    Json(viewer.loaded.scenario.map().clone())
}

/// Read a game's scenario
#[utoipa::path(
    get, path = "/v1/games/{id}/scenario", tag = "games",
    responses((status = 200, description = "The game's own copy, which never changes.", body = ScenarioDetails)),
)]
pub(super) async fn get_game_scenario(viewer: Viewer) -> Json<ScenarioDetails> {
    Json(viewer.loaded.scenario.details().clone())
}
