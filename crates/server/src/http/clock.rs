//! The pause, resume and clock routes.

use axum::Json;
use axum::extract::State;
use sandtable_api::{Accepted, Advance, Clock, Extension, Input};

use super::body::{Body, NoBody, OptionalBody};
use super::extract::Host;
use super::openapi::HostsStep;
use super::parameters::Key;
use crate::app::App;
use crate::error::Result;

/// Set the clock
///
/// It starts at once, with the full time for the present decision, whether or not every seat is taken.
#[utoipa::path(put, path = "/v1/games/{id}/clock", tag = "hosting", request_body = Clock, responses(HostsStep))]
pub(super) async fn set_clock(State(app): State<App>, host: Host, Body(clock): Body<Clock>) -> Result<Json<Accepted>> {
    host.step(&app, Input::SetClock { clock: Some(clock) }, None).await
}

/// Take the clock away
#[utoipa::path(delete, path = "/v1/games/{id}/clock", tag = "hosting", responses(HostsStep))]
pub(super) async fn remove_clock(State(app): State<App>, host: Host) -> Result<Json<Accepted>> {
    host.step(&app, Input::SetClock { clock: None }, None).await
}

/// Pause a game
///
/// The clock and any live period stop, and orders are refused. Players can still chat, and try orders.
#[utoipa::path(post, path = "/v1/games/{id}/pause", tag = "hosting", responses(HostsStep))]
pub(super) async fn pause(State(app): State<App>, host: Host, Key(key): Key, _: NoBody) -> Result<Json<Accepted>> {
    host.step(&app, Input::Pause, key).await
}

/// Resume a game
///
/// Everyone has as much time as they had when it was paused.
#[utoipa::path(post, path = "/v1/games/{id}/resume", tag = "hosting", responses(HostsStep))]
pub(super) async fn resume(State(app): State<App>, host: Host, Key(key): Key, _: NoBody) -> Result<Json<Accepted>> {
    host.step(&app, Input::Resume, key).await
}

/// Allow more time for the present decision
#[utoipa::path(post, path = "/v1/games/{id}/extend", tag = "hosting", request_body = Extension, responses(HostsStep))]
pub(super) async fn extend(
    State(app): State<App>,
    host: Host,
    Key(key): Key,
    Body(Extension { seconds }): Body<Extension>,
) -> Result<Json<Accepted>> {
    host.step(&app, Input::Extend { seconds }, key).await
}

/// Move play on
///
/// The saved orders of those who are still deciding are sent for them.
#[utoipa::path(post, path = "/v1/games/{id}/advance", tag = "hosting", request_body = Option<Advance>, responses(HostsStep))]
pub(super) async fn advance(
    State(app): State<App>,
    host: Host,
    Key(key): Key,
    OptionalBody(Advance { seq }): OptionalBody<Advance>,
) -> Result<Json<Accepted>> {
    host.step(&app, Input::Advance { seen: seq }, key).await
}
