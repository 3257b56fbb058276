//! Registering, listing and removing a game's webhooks.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sandtable_api::{CreatedWebhook, NewWebhook, WebhookId, WebhookList};

use super::body::Body;
use super::extract::Viewer;
use super::parameters::{Key, PathName};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::webhooks::{self, owner};

/// Register a webhook
///
/// It is sent every later step, in order and at least once. Re-issuing a seat ends the seat's webhooks.
#[utoipa::path(
    post, path = "/v1/games/{id}/webhooks", tag = "webhooks", request_body = NewWebhook,
    responses(
        (status = 201, description = "Its secret, which only a repeat shows again.", body = CreatedWebhook),
        (status = 409, description = "The game is over."),
    ),
)]
pub(super) async fn create_webhook(
    State(app): State<App>,
    Viewer { loaded, you, caller, .. }: Viewer,
    Key(key): Key,
    Body(settings): Body<NewWebhook>,
) -> Result<(StatusCode, Json<CreatedWebhook>)> {
    owner(&caller, &you)?;
    Ok((StatusCode::CREATED, Json(webhooks::register(&app, &loaded, &caller, settings, key.as_ref()).await?)))
}

/// List the caller's webhooks
#[utoipa::path(
    get, path = "/v1/games/{id}/webhooks", tag = "webhooks",
    responses((status = 200, description = "Each, with its last error.", body = WebhookList)),
)]
pub(super) async fn list_webhooks(State(app): State<App>, viewer: Viewer) -> Result<Json<WebhookList>> {
    let seat = owner(&viewer.caller, &viewer.you)?;
    let own = app.store.webhooks(viewer.loaded.row.id).await?.into_iter().filter(|hook| hook.seat == seat);
    Ok(Json(WebhookList { webhooks: own.map(webhooks::show).collect() }))
}

/// Remove a webhook
#[utoipa::path(
    delete, path = "/v1/games/{id}/webhooks/{webhook}", tag = "webhooks",
    params(("webhook" = WebhookId, Path, description = "The webhook's id.")),
    responses((status = 204, description = "It is gone.")),
)]
pub(super) async fn delete_webhook(
    State(app): State<App>,
    viewer: Viewer,
    PathName(id): PathName,
) -> Result<StatusCode> {
    let seat = owner(&viewer.caller, &viewer.you)?;
    let unknown = || Error::new(Code::UnknownWebhook, "You have no such webhook in this game. `webhooks` lists yours.");
    let id = WebhookId(id.parse().map_err(|_| unknown())?);
    let is_deleted = app.store.delete_webhook(viewer.loaded.row.id, seat.as_ref(), id).await?;
    is_deleted.then_some(StatusCode::NO_CONTENT).ok_or_else(unknown)
}
