//! The organiser's rulings on tables and byes.

use axum::Json;
use axum::extract::State;
use sandtable_api::{ByeRuling, Round, Ruling};
use sandtable_convention::{Convention, GameStates};

use super::extract::Organiser;
use super::rounds::round;
use crate::app::App;
use crate::conventions::Effect;
use crate::error::Result;
use crate::http::body::Body;

/// Rule on a table's result
///
/// It corrects a result, or gives one where a player has not come. It is logged. An unfinished game is paused, and
/// shows it as its `ruling`. A finished game's record is left alone.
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
    let (context, number, table) = (organiser.context(&ruling)?, organiser.round, organiser.table);
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        Ok(Effect::about(number).with_steps(convention.rule(number, table, &ruling, games, now)?))
    };
    app.conventions.change(context, mutate, round).await.map(Json)
}

/// Take a ruling back
///
/// An unfinished game goes on from where it stopped, and a finished one's own result counts again.
#[utoipa::path(
    delete, path = "/v1/conventions/{id}/rounds/{round}/tables/{table}/result", tag = "organising",
    params(
        ("round" = u32, Path, description = "The round's number."),
        ("table" = u32, Path, description = "The table's number."),
    ),
    responses(
        (status = 200, description = "The round.", body = Round),
        (status = 409, description = "It is a draft, time has been called, or the next round has been paired."),
    ),
)]
pub(super) async fn withdraw_ruling(State(app): State<App>, organiser: Organiser) -> Result<Json<Round>> {
    let (number, table) = (organiser.round, organiser.table);
    let mutate = move |convention: &mut Convention, games: &GameStates, now| {
        Ok(Effect::about(number).with_steps(convention.withdraw_ruling(number, table, games, now)?))
    };
    app.conventions.change(organiser.context(&())?, mutate, round).await.map(Json)
}

/// Rule on a round's bye
///
/// A player who never came forfeits its points. It is logged.
#[utoipa::path(
    put, path = "/v1/conventions/{id}/rounds/{round}/bye", tag = "organising", request_body = ByeRuling,
    params(("round" = u32, Path, description = "The round's number.")),
    responses((status = 200, description = "The round.", body = Round), (status = 409, description = "It is a draft.")),
)]
pub(super) async fn rule_on_bye(
    State(app): State<App>,
    organiser: Organiser,
    Body(ruling): Body<ByeRuling>,
) -> Result<Json<Round>> {
    let (context, number) = (organiser.context(&ruling)?, organiser.round);
    let mutate = move |convention: &mut Convention, _: &GameStates, now| {
        convention.rule_on_bye(number, &ruling, now)?;
        Ok(Effect::about(number))
    };
    app.conventions.change(context, mutate, round).await.map(Json)
}
