//! A convention's players and their links.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use sandtable_api::{
    Input, Invite, InvitedPlayer, JoinedConvention, NewPlayer, Player, PlayerChange, PlayerId, Roster, RosterLayout,
    RosterPreview,
};
use sandtable_convention::{Convention, ConventionError, GameStates, read_roster};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Organiser, Visitor};
use crate::app::App;
use crate::conventions::{ChangeContext, Effect, Overview};
use crate::error::{Code, Error, Result};
use crate::games::Authorization;
use crate::http::body::{Body, NoBody, Upload};
use crate::http::parameters::{Key, Query};
use crate::qr;
use crate::rendering::RenderKey;
use crate::secrets;
use crate::workers::off_thread;

/// A player, and the number of times that their link has been replaced.
type Issued = (Player, u32);

/// Set the roster
///
/// The body is a spreadsheet, as CSV, .xlsx or .ods, or a list of names.
/// Players whom it matches keep their ids and links, and any others are dropped.
#[utoipa::path(
    put, path = "/v1/conventions/{id}/roster", tag = "organising", params(RosterLayout),
    request_body(content = String, content_type = "text/csv", example = "Name,Club\nAnn,Leeds\nBea,York\n"),
    responses(
        (status = 200, description = "The players, with their links.", body = Roster),
        (status = 400, description = "The body broke off."),
        (status = 415, description = "The body is JSON or a form, and not the file itself."),
        (status = 422, description = "Nothing changed. `errors` has an entry for each row at fault."),
    ),
)]
pub(super) async fn put_roster(
    State(app): State<App>,
    organiser: Organiser,
    Query(layout): Query<RosterLayout>,
    Upload(file): Upload,
) -> Result<Json<Roster>> {
    let RosterPreview { players, errors, .. } = read_file(&app, &organiser, file, layout).await?;
    if !errors.is_empty() {
        return Err(ConventionError::Roster(errors).into());
    }
    let mutate = move |convention: &mut Convention, _: &GameStates, now| {
        Ok(Effect::about(convention.set_roster(&players, now)?))
    };
    let players =
        app.conventions.change(organiser.context(&())?, mutate, |overview, ()| Ok(everyone(overview))).await?;
    Ok(Json(Roster { players: players.into_iter().map(|each| invited(&app, &organiser, each)).collect() }))
}

/// Preview a roster
///
/// It shows what setting the roster would do, with the same body and parameters, and changes nothing.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/roster/preview", tag = "organising", params(RosterLayout),
    request_body(content = String, content_type = "text/csv", example = "Name,Club\nAnn,Leeds\nBea,York\n"),
    responses(
        (status = 200, description = "The names, the columns to choose from, and any faults.", body = RosterPreview),
        (status = 400, description = "The body broke off."),
        (status = 415, description = "The body is JSON or a form, and not the file itself."),
        (status = 422, description = "The file cannot be read as rows."),
    ),
)]
pub(super) async fn preview_roster(
    State(app): State<App>,
    organiser: Organiser,
    Query(layout): Query<RosterLayout>,
    Upload(file): Upload,
) -> Result<Json<RosterPreview>> {
    let mut preview = read_file(&app, &organiser, file, layout).await?;
    let overview = app.conventions.latest(&organiser.loaded).await?;
    off_thread(move || {
        if preview.errors.is_empty() {
            match overview.convention.dropped_by(&preview.players) {
                Err(ConventionError::Roster(errors)) => preview.errors = errors,
                dropped => preview.dropped = dropped?,
            }
        }
        Ok(Json(preview))
    })
    .await
}

/// It waits in the pictures' queue, which bounds how many workbooks are unpacked at once.
async fn read_file(app: &App, organiser: &Organiser, file: Bytes, layout: RosterLayout) -> Result<RosterPreview> {
    let read = move || Ok(read_roster(&file, layout).map_err(|fault| ConventionError::Roster(vec![fault]))?);
    app.render_queue.run(RenderKey::Roster(organiser.loaded.row.id), read).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct RosterQuery {
    /// Whether to draw each link as a QR code.
    qr: Option<bool>,
}

/// Read the roster
#[utoipa::path(
    get, path = "/v1/conventions/{id}/roster", tag = "organising", params(RosterQuery),
    responses((status = 200, description = "The players, with their links.", body = Roster)),
)]
pub(super) async fn get_roster(
    State(app): State<App>,
    organiser: Organiser,
    Query(query): Query<RosterQuery>,
) -> Result<Json<Roster>> {
    let players = everyone(&*app.conventions.latest(&organiser.loaded).await?);
    let mut players: Vec<_> = players.into_iter().map(|each| invited(&app, &organiser, each)).collect();
    if query.qr == Some(true) {
        let drawn = |player: InvitedPlayer| Ok(InvitedPlayer { qr: Some(qr::svg(&player.url)?), ..player });
        players = app
            .render_queue
            .run(RenderKey::Roster(organiser.loaded.row.id), move || players.into_iter().map(drawn).collect())
            .await?;
    }
    Ok(Json(Roster { players }))
}

/// Add a latecomer
///
/// They are paired from the next round, with no points for those that they missed.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/players", tag = "organising", request_body = NewPlayer,
    responses((status = 201, description = "The player, with their link.", body = InvitedPlayer)),
)]
pub(super) async fn add_player(
    State(app): State<App>,
    organiser: Organiser,
    Body(new): Body<NewPlayer>,
) -> Result<(StatusCode, Json<InvitedPlayer>)> {
    let context = organiser.context(&new)?;
    let mutate =
        move |convention: &mut Convention, _: &GameStates, now| Ok(Effect::about(convention.add_player(&new, now)?));
    Ok((StatusCode::CREATED, Json(invited(&app, &organiser, app.conventions.change(context, mutate, one).await?))))
}

/// Rename a player, drop them, or bring them back
///
/// A game that they are in goes on, under any new name. A roster that has their former name still matches them.
#[utoipa::path(
    patch, path = "/v1/conventions/{id}/players/{player}", tag = "organising", request_body = PlayerChange,
    params(("player" = String, Path, description = "The player's id.")),
    responses((status = 200, description = "The player, with their link.", body = InvitedPlayer)),
)]
pub(super) async fn change_player(
    State(app): State<App>,
    organiser: Organiser,
    Body(change): Body<PlayerChange>,
) -> Result<Json<InvitedPlayer>> {
    let (context, player) = (organiser.context(&change)?, organiser.player.clone());
    let mutate = move |convention: &mut Convention, _: &GameStates, now| {
        convention.change_player(&player, &change, now)?;
        Ok(Effect::about(player.clone()))
    };
    Ok(Json(invited(&app, &organiser, app.conventions.change(context, mutate, one).await?)))
}

/// Replace a player's link
///
/// Their old invite and token become void, their sockets are closed, and their table is told.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/players/{player}/reissue", tag = "organising",
    params(("player" = String, Path, description = "The player's id.")),
    responses((status = 200, description = "The player, with their new link.", body = InvitedPlayer)),
)]
pub(super) async fn reissue_player(
    State(app): State<App>,
    organiser: Organiser,
    _: NoBody,
) -> Result<Json<InvitedPlayer>> {
    let player = organiser.player.clone();
    let mutate = move |convention: &mut Convention, _: &GameStates, now| {
        convention.reissue(&player, now)?;
        let steps = convention.seats_of(&player).map(|(game, seat)| (game, Input::Relink { seat }));
        Ok(Effect::about(player.clone()).with_steps(steps))
    };
    Ok(Json(invited(&app, &organiser, app.conventions.change(organiser.context(&())?, mutate, one).await?)))
}

/// Join a convention
///
/// An invite can be used any number of times, and always gives the same token. Each use is listed in `me`, and each
/// after the first is announced at the player's table, or at their next.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/join", tag = "conventions", request_body = Invite,
    responses(
        (status = 200, description = "The player's token.", body = JoinedConvention),
        (status = 401, description = "The invite or the token is unknown or void."),
    ),
)]
pub(super) async fn join_convention(
    State(app): State<App>,
    Visitor { loaded, .. }: Visitor,
    Key(key): Key,
    Body(Invite { invite }): Body<Invite>,
) -> Result<Json<JoinedConvention>> {
    let player = app.conventions.invited(&loaded, &invite).await?;
    let (token, hash, id) =
        (app.conventions.player_token(&loaded, &invite).await?, secrets::hash(&invite), player.clone());
    let retry = key.map(|key| key.for_request(&[b"open slip", &hash], &())).transpose()?;
    let context = ChangeContext { loaded, auth: Authorization::Invite(hash), invites: None, retry };
    let mutate =
        move |convention: &mut Convention, _: &GameStates, now| Ok(Effect::about(convention.open_slip(&id, now)?));
    app.conventions.change(context, mutate, |_, ()| Ok(())).await?;
    Ok(Json(JoinedConvention { token, player }))
}

fn everyone(overview: &Overview) -> Vec<Issued> {
    let links = overview.convention.links();
    overview.view.players.iter().filter_map(|player| Some((player.clone(), *links.get(&player.id)?))).collect()
}

fn one(overview: &Overview, id: PlayerId) -> Result<Issued> {
    let gone = || Error::new(Code::UnknownPlayer, "The player has just been taken off the roster.");
    everyone(overview).into_iter().find(|(player, _)| player.id == id).ok_or_else(gone)
}

fn invited(app: &App, organiser: &Organiser, (player, issue): Issued) -> InvitedPlayer {
    let invite = organiser.invites.player_invite(&player.id, issue);
    InvitedPlayer { url: app.links.slip(organiser.loaded.row.id, &invite), player, invite, qr: None }
}
