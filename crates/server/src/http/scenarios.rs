//! The catalogue of scenarios.

use axum::Json;
use sandtable_api::{ScenarioDetails, ScenarioList};
use sandtable_rules::Scenario;

use super::extract::PathName;
use crate::error::{Code, Error, Result};
use crate::workers::off_thread;

/// List the scenarios
#[utoipa::path(
    get, path = "/v1/scenarios", tag = "scenarios",
    responses((status = 200, description = "Every scenario that a game can be created from.", body = ScenarioList)),
)]
pub(super) async fn list_scenarios() -> Result<Json<ScenarioList>> {
    let summaries =
        || Scenario::built_in_ids().filter_map(Scenario::built_in).map(|each| each.details().summary.clone());
    off_thread(move || Ok(Json(ScenarioList { scenarios: summaries().collect() }))).await
}

/// Read a scenario
#[utoipa::path(
    get, path = "/v1/scenarios/{id}", tag = "scenarios",
    params(("id" = String, Path, description = "The scenario's id.")),
    responses((status = 200, description = "The scenario, with its briefings and formations.", body = ScenarioDetails)),
)]
pub(super) async fn get_scenario(PathName(id): PathName) -> Result<Json<ScenarioDetails>> {
    off_thread(move || Ok(Json(Scenario::built_in(&id).ok_or_else(unknown_scenario)?.details().clone()))).await
}

pub(super) fn unknown_scenario() -> Error {
    Error::new(Code::UnknownScenario, "There is no such scenario. /v1/scenarios lists them.")
}
