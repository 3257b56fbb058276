//! The routes that create, delete, pause and resume a convention, and make announcements.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use sandtable_api::{Announcement, ConventionView, CreatedConvention, Input, NewConvention};
use sandtable_convention::{Convention, GameStates};

use super::extract::Organiser;
use crate::access::Caller;
use crate::app::App;
use crate::conventions::{Effect, Overview};
use crate::error::Result;
use crate::http::body::{Body, NoBody};
use crate::http::extract::Creator;
use crate::http::parameters::Key;

/// Create a convention
///
/// It needs an API key where creating a game does.
#[utoipa::path(
    post, path = "/v1/conventions", tag = "conventions", security(("api_key" = []), ()), request_body = NewConvention,
    responses(
        (status = 201, description = "Its token, which only a repeat shows again.", body = CreatedConvention),
        (status = 403, description = "The token is not an API key, or there is none and the caller is another site's page."),
    ),
)]
pub(super) async fn create_convention(
    State(app): State<App>,
    Creator(owner): Creator,
    caller: Caller,
    Key(key): Key,
    Body(request): Body<NewConvention>,
) -> Result<impl IntoResponse> {
    let (id, organiser_token) = app.conventions.create(&request, owner.zip(caller.token()), key.as_ref()).await?;
    let (organiser_url, watch_url) = (app.links.organiser(id, &organiser_token), app.links.projector(id));
    let location = [(header::LOCATION, format!("/v1/conventions/{id}"))];
    Ok((StatusCode::CREATED, location, Json(CreatedConvention { id, organiser_token, organiser_url, watch_url })))
}

/// Delete a convention
///
/// All its games, tokens and invites go with it.
#[utoipa::path(
    delete, path = "/v1/conventions/{id}", tag = "organising", responses((status = 204, description = "It is gone.")),
)]
pub(super) async fn delete_convention(State(app): State<App>, organiser: Organiser) -> Result<StatusCode> {
    app.conventions.delete(&organiser.loaded).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Pause every table in play
#[utoipa::path(
    post, path = "/v1/conventions/{id}/pause", tag = "organising",
    responses((status = 200, description = "The convention.", body = ConventionView)),
)]
pub(super) async fn pause_all(State(app): State<App>, organiser: Organiser, _: NoBody) -> Result<Json<ConventionView>> {
    set_paused(&app, &organiser, true).await
}

/// Resume every table in play
#[utoipa::path(
    post, path = "/v1/conventions/{id}/resume", tag = "organising",
    responses((status = 200, description = "The convention.", body = ConventionView)),
)]
pub(super) async fn resume_all(
    State(app): State<App>,
    organiser: Organiser,
    _: NoBody,
) -> Result<Json<ConventionView>> {
    set_paused(&app, &organiser, false).await
}

async fn set_paused(app: &App, organiser: &Organiser, paused: bool) -> Result<Json<ConventionView>> {
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        convention.note_pause(paused, now);
        Ok(Effect::about(())
            .at_each(convention.undecided_games(games), if paused { &Input::Pause } else { &Input::Resume }))
    };
    app.conventions.change(organiser.context(&())?, mutate, whole).await.map(Json)
}

/// Make an announcement
///
/// It goes into the convention's log, and to every table in play as an `announcement` event.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/announcements", tag = "organising", request_body = Announcement,
    responses((status = 200, description = "The convention.", body = ConventionView)),
)]
pub(super) async fn announce(
    State(app): State<App>,
    organiser: Organiser,
    Body(announcement): Body<Announcement>,
) -> Result<Json<ConventionView>> {
    let context = organiser.context(&announcement)?;
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        let text = convention.announce(&announcement.text, now)?;
        Ok(Effect::about(()).at_each(convention.in_play(games), &Input::Announce { text }))
    };
    app.conventions.change(context, mutate, whole).await.map(Json)
}

fn whole(overview: &Overview, (): ()) -> Result<ConventionView> {
    Ok(overview.view.clone())
}
