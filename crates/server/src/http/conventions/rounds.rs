//! A convention's rounds, tables and results.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sandtable_api::{Input, NewRound, NewTable, Round, Ruling, Settings, Time};
use sandtable_convention::{Convention, GameStates};
use sandtable_rules::{Game, Seed};

use super::extract::Organiser;
use crate::app::App;
use crate::conventions::{Deed, Overview};
use crate::error::{Code, Error, Result};
use crate::games::Opening;
use crate::http::body::{Body, NoBody};
use crate::limit::Room;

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
    let (authority, room) = (organiser.authority(&new)?, room(&app, &organiser).await?);
    let scenario = app.games.chosen_scenario(&new.scenario).await?;
    let act = move |convention: &mut Convention, games: &GameStates, now| {
        // A trial game, so that a draft's options and clock are refused now, and not at its start.
        let settings = Settings { options: new.options.clone(), clock: new.clock.clone(), ..Settings::default() };
        Game::create(&scenario, &settings, Seed::from_bytes(rand::random()), now)?;
        let number = convention.pair(&new, &scenario.details().summary.sides, games, rand::random())?;
        if new.draft { Ok(Deed::about(number)) } else { start(convention, games, number, room, now) }
    };
    Ok((StatusCode::CREATED, Json(app.conventions.change(authority, act, round).await?)))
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
    let (number, room) = (organiser.round, room(&app, &organiser).await?);
    let act = move |convention: &mut Convention, games: &GameStates, now| start(convention, games, number, room, now);
    app.conventions.change(organiser.authority(&())?, act, round).await.map(Json)
}

/// A game from an earlier round, whose table was ruled on, must not go on beside its players' new ones.
fn start(convention: &mut Convention, games: &GameStates, number: u32, room: Room, now: Time) -> Result<Deed<u32>> {
    let deed = Deed::about(number).at_each(convention.in_play(games), &Input::CallTime);
    let before = convention.game_ids().count();
    convention.start(number, Opening::new_id, now)?;
    if room.fits(convention.game_ids().count() - before) { Ok(deed) } else { Err(room.refusal()) }
}

/// Tables are among the games of the key that created the convention.
async fn room(app: &App, organiser: &Organiser) -> Result<Room> {
    app.limiter.room_for_games(&app.store, organiser.hall.row.owner).await
}

/// Call time on a round
///
/// Each unfinished game ends, and is judged as it stands.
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
    let act = move |convention: &mut Convention, games: &GameStates, now| {
        Ok(Deed::about(number).at_each(convention.call_time(number, games, now)?, &Input::CallTime))
    };
    app.conventions.change(organiser.authority(&())?, act, round).await.map(Json)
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
    let act =
        move |convention: &mut Convention, _: &GameStates, now| Ok(Deed::about(convention.delete_round(number, now)?));
    app.conventions.change(organiser.authority(&())?, act, |_, ()| Ok(())).await?;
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
    let (authority, number, room) = (organiser.authority(&new)?, organiser.round, room(&app, &organiser).await?);
    let act = move |convention: &mut Convention, games: &GameStates, now| {
        let game = Opening::new_id();
        let pause = convention.is_paused(games).then_some((game, Input::Pause));
        convention.add_table(number, &new, games, game, now)?;
        if room.fits(1) { Ok(Deed::about(number).with_steps(pause)) } else { Err(room.refusal()) }
    };
    Ok((StatusCode::CREATED, Json(app.conventions.change(authority, act, round).await?)))
}

/// Rule on a table's result
///
/// It corrects a result, or gives one where a player has not come. It is logged, and leaves the game's record alone.
#[utoipa::path(
    put, path = "/v1/conventions/{id}/rounds/{round}/tables/{table}/result", tag = "organising", request_body = Ruling,
    params(
        ("round" = u32, Path, description = "The round's number."),
        ("table" = u32, Path, description = "The table's number."),
    ),
    responses((status = 200, description = "The round.", body = Round), (status = 409, description = "It is a draft.")),
)]
pub(super) async fn put_result(
    State(app): State<App>,
    organiser: Organiser,
    Body(ruling): Body<Ruling>,
) -> Result<Json<Round>> {
    let (authority, number, table) = (organiser.authority(&ruling)?, organiser.round, organiser.table);
    let act = move |convention: &mut Convention, games: &GameStates, now| {
        convention.rule(number, table, &ruling, games, now)?;
        Ok(Deed::about(number))
    };
    app.conventions.change(authority, act, round).await.map(Json)
}

fn round(overview: &Overview, number: u32) -> Result<Round> {
    let gone = || Error::new(Code::UnknownRound, format!("Round {number} has just been deleted."));
    overview.view.rounds.iter().find(|round| round.round == number).cloned().ok_or_else(gone)
}
