//! The catalogue of scenarios, and players' own.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use sandtable_api::{ScenarioDetails, ScenarioList, ScenarioSummary};
use sandtable_rules::Scenario;

use super::body::Upload;
use super::extract::Creator;
use super::parameters::{Key, PathName};
use crate::access::Caller;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::games::{Games, is_upload};
use crate::workers::off_thread;

/// List the scenarios
///
/// The built-in ones and then, for an API key, those that it has uploaded.
#[utoipa::path(
    get, path = "/v1/scenarios", tag = "scenarios",
    responses((status = 200, description = "Scenarios that a game can be created from.", body = ScenarioList)),
)]
pub(super) async fn list_scenarios(State(app): State<App>, caller: Caller) -> Result<Json<ScenarioList>> {
    let summaries =
        || Scenario::built_in_ids().filter_map(Scenario::built_in).map(|each| each.details().summary.clone());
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
        (status = 201, description = "The scenario, with the id that the server has given it.", body = ScenarioSummary),
        (status = 403, description = "The token is not an API key."),
        (status = 409, description = "The key holds all the scenarios that it may."),
        (status = 415, description = "The body is labelled as JSON or as a form."),
        (status = 422, description = "The file has mistakes. Each is in `errors`, with a pointer such as `/lines/12`."),
    ),
)]
pub(super) async fn upload_scenario(
    State(app): State<App>,
    Creator(owner): Creator,
    Key(key): Key,
    Upload(file): Upload,
) -> Result<impl IntoResponse> {
    // A large map takes as long to index as to draw.
    let checking =
        app.painters.run(move || Scenario::check_upload(Games::new_upload_id(), &file).map_err(Error::mistakes));
    let summary = app.games.upload(&checking.await?, owner, key.as_ref()).await?;
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/v1/scenarios/{}", summary.id))], Json(summary)))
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
/// Games of it keep their own copies. One that was uploaded with an API key can be deleted only with that key, and any
/// other by whoever may create games.
#[utoipa::path(
    delete, path = "/v1/scenarios/{id}", tag = "scenarios", security(("api_key" = []), ()),
    params(("id" = String, Path, description = "The scenario's id.")),
    responses(
        (status = 204, description = "It is gone."),
        (status = 403, description = "It is built in, or another key uploaded it."),
    ),
)]
pub(super) async fn delete_scenario(
    State(app): State<App>,
    caller: Caller,
    Creator(key): Creator,
    PathName(id): PathName,
) -> Result<StatusCode> {
    if Scenario::built_in_ids().any(|built_in| built_in == id) {
        return Err(Error::new(Code::Forbidden, "This scenario is built in. Only an uploaded one can be deleted."));
    }
    let found = if is_upload(&id) { app.store.upload(&id).await? } else { None };
    let (_, owner) = found.ok_or_else(unknown_scenario)?;
    if owner.is_some() && owner != key {
        return Err(caller.lacks("the API key that uploaded the scenario"));
    }
    app.store.delete_upload(&id).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) fn unknown_scenario() -> Error {
    Error::new(Code::UnknownScenario, "There is no such scenario. /v1/scenarios lists them.")
}
