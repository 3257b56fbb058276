//! A convention's rounds and tables.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sandtable_api::{Input, NewRound, NewTable, Round, ScenarioList, Settings, Time};
use sandtable_convention::{Convention, GameStates};
use sandtable_rules::{Game, Scenario, Seed};

use super::extract::Organiser;
use crate::app::App;
use crate::conventions::{Effect, Overview};
use crate::error::{Code, Error, Result};
use crate::games::PreparedGame;
use crate::http::body::{Body, NoBody};
use crate::limit::GameAllowance;

/// Pair a round
///
/// It starts at once, unless it is a draft. No two players meet again, and nobody has a second bye, while that can be
/// avoided.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/rounds", tag = "organising", request_body = NewRound,
    responses(
        (status = 201, description = "The round.", body = Round),
        (status = 409, description = "The last round is unfinished, players are too few, or the API key is full."),
    ),
)]
pub(super) async fn pair_round(
    State(app): State<App>,
    organiser: Organiser,
    Body(new): Body<NewRound>,
) -> Result<(StatusCode, Json<Round>)> {
    let (context, allowance) = (organiser.context(&new)?, allowance(&app, &organiser).await?);
    let scenario = app.conventions.scenario(organiser.loaded.row.id, &new.scenario).await?;
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        let number = pair(convention, games, &new, &scenario, now)?;
        if new.draft { Ok(Effect::about(number)) } else { start(convention, games, number, allowance, now) }
    };
    Ok((StatusCode::CREATED, Json(app.conventions.change(context, mutate, round).await?)))
}

/// Replace a draft
///
/// The round is paired again, and stays a draft. If that is refused, the old draft stands.
#[utoipa::path(
    put, path = "/v1/conventions/{id}/rounds/{round}", tag = "organising", request_body = NewRound,
    params(("round" = u32, Path, description = "The round's number.")),
    responses(
        (status = 200, description = "The new draft.", body = Round),
        (status = 409, description = "It has started, or players are too few."),
    ),
)]
pub(super) async fn replace_draft(
    State(app): State<App>,
    organiser: Organiser,
    Body(new): Body<NewRound>,
) -> Result<Json<Round>> {
    let (context, number) = (organiser.context(&new)?, organiser.round);
    let scenario = app.conventions.scenario(organiser.loaded.row.id, &new.scenario).await?;
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        convention.discard_draft(number)?;
        pair(convention, games, &new, &scenario, now).map(Effect::about)
    };
    app.conventions.change(context, mutate, round).await.map(Json)
}

/// Adds a draft, and gives its number.
fn pair(
    convention: &mut Convention,
    games: &GameStates,
    new: &NewRound,
    scenario: &Scenario,
    now: Time,
) -> Result<u32> {
    // A trial game, so that a draft's options and clock are refused now, and not at its start.
    let settings = Settings { options: new.options.clone(), clock: new.clock.clone(), ..Settings::default() };
    Game::create(scenario, &settings, Seed::from_bytes(rand::random()), now)?;
    Ok(convention.pair(new, &scenario.details().summary.sides, games, rand::random())?)
}

/// Start a draft
#[utoipa::path(
    post, path = "/v1/conventions/{id}/rounds/{round}/start", tag = "organising",
    params(("round" = u32, Path, description = "The round's number.")),
    responses(
        (status = 200, description = "The round, with its games.", body = Round),
        (status = 409, description = "It has started already, a player has dropped out, or the API key is full."),
    ),
)]
pub(super) async fn start_round(State(app): State<App>, organiser: Organiser, _: NoBody) -> Result<Json<Round>> {
    let (number, allowance) = (organiser.round, allowance(&app, &organiser).await?);
    let mutate =
        move |convention: &mut Convention, games: &GameStates, now| start(convention, games, number, allowance, now);
    app.conventions.change(organiser.context(&())?, mutate, round).await.map(Json)
}

/// A game from an earlier round, whose table was ruled on, must not go on beside its players' new ones.
fn start(
    convention: &mut Convention,
    games: &GameStates,
    number: u32,
    allowance: GameAllowance,
    now: Time,
) -> Result<Effect<u32>> {
    let effect = Effect::about(number).with_steps(convention.endings(games));
    let before = convention.game_ids().count();
    convention.start(number, PreparedGame::new_id, now)?;
    if allowance.fits(convention.game_ids().count() - before) { Ok(effect) } else { Err(allowance.refusal()) }
}

/// Tables are among the games of the key that created the convention.
async fn allowance(app: &App, organiser: &Organiser) -> Result<GameAllowance> {
    app.limiter.game_allowance(&app.store, organiser.loaded.row.owner).await
}

/// Call time on a round
///
/// Each unfinished game ends with its table's ruling, or else is judged as it stands.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/rounds/{round}/end", tag = "organising",
    params(("round" = u32, Path, description = "The round's number.")),
    responses(
        (status = 200, description = "The round, with its results.", body = Round),
        (status = 409, description = "It is a draft."),
    ),
)]
pub(super) async fn end_round(State(app): State<App>, organiser: Organiser, _: NoBody) -> Result<Json<Round>> {
    let number = organiser.round;
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        Ok(Effect::about(number).with_steps(convention.call_time(number, games, now)?))
    };
    app.conventions.change(organiser.context(&())?, mutate, round).await.map(Json)
}

/// Delete the last round, to pair it again
///
/// If it has started, its games and results go with it.
#[utoipa::path(
    delete, path = "/v1/conventions/{id}/rounds/{round}", tag = "organising",
    params(("round" = u32, Path, description = "The round's number.")),
    responses((status = 204, description = "It is gone."), (status = 409, description = "It is not the last round.")),
)]
pub(super) async fn delete_round(State(app): State<App>, organiser: Organiser) -> Result<StatusCode> {
    let number = organiser.round;
    let mutate = move |convention: &mut Convention, _: &GameStates, now| {
        Ok(Effect::about(convention.delete_round(number, now)?))
    };
    app.conventions.change(organiser.context(&())?, mutate, |_, ()| Ok(())).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Add a table to the last round
///
/// It seats two who have no table, such as a latecomer and the player with the bye. If every other table is
/// paused, so is this one.
#[utoipa::path(
    post, path = "/v1/conventions/{id}/rounds/{round}/tables", tag = "organising", request_body = NewTable,
    params(("round" = u32, Path, description = "The round's number.")),
    responses(
        (status = 201, description = "The round, with the new table last.", body = Round),
        (status = 409, description = "It is not the last round, or the API key is full."),
    ),
)]
pub(super) async fn add_table(
    State(app): State<App>,
    organiser: Organiser,
    Body(new): Body<NewTable>,
) -> Result<(StatusCode, Json<Round>)> {
    let (context, number, allowance) = (organiser.context(&new)?, organiser.round, allowance(&app, &organiser).await?);
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        let game = PreparedGame::new_id();
        let pause = convention.is_paused(games).then_some((game, Input::Pause));
        convention.add_table(number, &new, games, game, now)?;
        if allowance.fits(1) { Ok(Effect::about(number).with_steps(pause)) } else { Err(allowance.refusal()) }
    };
    Ok((StatusCode::CREATED, Json(app.conventions.change(context, mutate, round).await?)))
}

/// List the convention's own scenarios
///
/// It keeps a copy of each upload that a round uses. A round can name one even after the upload has been deleted.
#[utoipa::path(
    get, path = "/v1/conventions/{id}/scenarios", tag = "organising",
    responses((status = 200, description = "Its copies.", body = ScenarioList)),
)]
pub(super) async fn list_copied_scenarios(State(app): State<App>, organiser: Organiser) -> Result<Json<ScenarioList>> {
    let (convention, mut scenarios) = (organiser.loaded.row.id, Vec::new());
    for id in app.store.copied_scenarios(convention).await? {
        scenarios.push(app.conventions.scenario(convention, &id).await?.details().summary.clone());
    }
    Ok(Json(ScenarioList { scenarios }))
}

pub(super) fn round(overview: &Overview, number: u32) -> Result<Round> {
    let gone = || Error::new(Code::UnknownRound, format!("Round {number} has just been deleted."));
    overview.view.rounds.iter().find(|round| round.round == number).cloned().ok_or_else(gone)
}
