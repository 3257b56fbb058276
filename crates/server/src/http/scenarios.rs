//! The catalogue of scenarios, and players' own.

use std::net::SocketAddr;

use axum::Json;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use sandtable_api::{ScenarioDetails, ScenarioList, UploadedScenario};

use super::body::Upload;
use super::extract::Creator;
use super::origin::ensure_own_page_or_program;
use super::parameters::{Key, PathName};
use crate::access::Caller;
use crate::app::{App, Exposure};
use crate::error::{Code, Error, Result};
use crate::games::{Games, is_upload};
use crate::limit::Account;
use crate::rendering::RenderKey;
use crate::workers::off_thread;

/// List the scenarios
///
/// The built-in ones and then, for an API key, those that it has uploaded.
#[utoipa::path(
    get, path = "/v1/scenarios", tag = "scenarios",
    responses((status = 200, description = "Scenarios that a game can be created from.", body = ScenarioList)),
)]
pub(super) async fn list_scenarios(State(app): State<App>, caller: Caller) -> Result<Json<ScenarioList>> {
    let catalogue = app.games.catalogue;
    let summaries = move || catalogue.built_ins().map(|each| each.details().summary.clone());
    let mut scenarios: Vec<_> = off_thread(move || Ok(summaries().collect())).await?;
    if let Some(owner) = caller.api_key() {
        scenarios.extend(app.store.uploads_of(owner).await?);
    }
    Ok(Json(ScenarioList { scenarios }))
}

/// Upload a scenario
///
/// It needs what creating a game does. Whoever knows the new id can read the scenario, and create games of it.
#[utoipa::path(
    post, path = "/v1/scenarios", tag = "scenarios", security(("api_key" = []), ()),
    request_body(content = String, content_type = "application/toml", description = "A scenario file, in UTF-8."),
    responses(
        (status = 201, description = "The scenario, with the id that the server has given it.", body = UploadedScenario),
        (status = 403, description = "The token is not an API key, or there is none and the caller is another site's page."),
        (status = 409, description = "The caller holds all the scenarios that it may."),
        (status = 415, description = "The body is labelled as JSON or as a form."),
        (status = 422, description = "The file has mistakes. Each is in `errors`, with a pointer such as `/lines/12`."),
    ),
)]
pub(super) async fn upload_scenario(
    State(app): State<App>,
    Creator(owner): Creator,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    caller: Caller,
    Key(key): Key,
    Upload(file): Upload,
) -> Result<impl IntoResponse> {
    let catalogue = app.games.catalogue;
    // A large map takes as long to index as to draw.
    let check = move || catalogue.check_upload(Games::new_upload_id(), &file).map_err(Error::mistakes);
    let scenario = app.render_queue.run(RenderKey::UploadCheck(Account::of(&caller, peer.ip())), check).await?;
    let uploaded = app.games.upload(&scenario, owner, key.as_ref()).await?;
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/v1/scenarios/{}", uploaded.summary.id))], Json(uploaded)))
}

/// Read a scenario
#[utoipa::path(
    get, path = "/v1/scenarios/{id}", tag = "scenarios",
    params(("id" = String, Path, description = "The scenario's id.")),
    responses((status = 200, description = "The scenario, with its briefings and formations.", body = ScenarioDetails)),
)]
pub(super) async fn get_scenario(State(app): State<App>, PathName(id): PathName) -> Result<Json<ScenarioDetails>> {
    Ok(Json(app.games.find_scenario(&id.into()).await?.ok_or_else(unknown_scenario)?.details().clone()))
}

/// Delete an uploaded scenario
///
/// Games and conventions keep their own copies. It takes the API key that uploaded it, or else the upload's
/// `owner_token`. A server that only its own machine can reach needs no token for an upload that had no key.
#[utoipa::path(
    delete, path = "/v1/scenarios/{id}", tag = "scenarios", security(("api_key" = []), ("upload_token" = []), ()),
    params(("id" = String, Path, description = "The scenario's id.")),
    responses(
        (status = 204, description = "It is gone."),
        (status = 403, description = "It is built in, or is not the caller's."),
    ),
)]
pub(super) async fn delete_scenario(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
    PathName(id): PathName,
) -> Result<StatusCode> {
    if app.games.catalogue.built_in_ids().any(|built_in| built_in == id) {
        return Err(Error::new(Code::Forbidden, "This scenario is built in. Only an uploaded one can be deleted."));
    }
    let found = if is_upload(&id) { app.store.upload(&id).await? } else { None };
    let (_, owner) = found.ok_or_else(unknown_scenario)?;
    match owner {
        Some(_) if owner == caller.api_key() => {}
        Some(_) => return Err(caller.lacks("the API key that uploaded the scenario")),
        None if caller.has_token_of_upload(&id) => {}
        None if app.exposure == Exposure::Private => ensure_own_page_or_program(&app, &headers)?,
        None => return Err(caller.lacks("the `owner_token` that uploading the scenario gave")),
    }
    app.store.delete_upload(&id).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) fn unknown_scenario() -> Error {
    Error::new(Code::UnknownScenario, "There is no such scenario. /v1/scenarios lists them.")
}
