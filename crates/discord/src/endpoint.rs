//! Takes Discord's interactions. The response never waits on anything, so it is always within the three seconds.

use std::sync::Arc;

use aws_lc_rs::signature::{ED25519, UnparsedPublicKey};
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use twilight_model::application::interaction::{Interaction, InteractionType};
use twilight_model::channel::message::MessageFlags;
use twilight_model::http::interaction::InteractionResponseType as Response;

use crate::bot::App;
use crate::replies::{self, ReplyPlan};

pub(crate) const PATH: &str = "/interactions";

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new().route(PATH, post(respond)).with_state(app)
}

async fn respond(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Json<Value>, (StatusCode, &'static str)> {
    if !is_signed(&app.application.verify_key, &headers, &body) {
        return Err((StatusCode::UNAUTHORIZED, "The request is not signed by Discord."));
    }
    // A ping need not have all that other interactions do.
    if serde_json::from_slice::<Value>(&body).is_ok_and(|json| json["type"] == InteractionType::Ping as u8) {
        return Ok(Json(json!({"type": Response::Pong})));
    }
    let interaction: Interaction = serde_json::from_slice(&body).map_err(|error| {
        // The error's own words may quote the token.
        tracing::warn!(column = error.column(), "an interaction cannot be read");
        (StatusCode::BAD_REQUEST, "The interaction cannot be read.")
    })?;
    let (kind, data) = match replies::plan(&app, &interaction) {
        ReplyPlan::Form(form) => (Response::Modal, form),
        ReplyPlan::Say(message) => {
            let mut data = message.to_json();
            data["flags"] = json!(MessageFlags::EPHEMERAL);
            (Response::ChannelMessageWithSource, data)
        }
        ReplyPlan::Defer(job) => {
            app.replies.clone().spawn(async move {
                let reply = job.run(&app).await;
                if let Err(error) = app.discord.reply(&app.application, &interaction.token, &reply).await {
                    tracing::warn!(%error, "a reply was not delivered");
                }
            });
            (Response::DeferredChannelMessageWithSource, json!({"flags": MessageFlags::EPHEMERAL}))
        }
    };
    Ok(Json(json!({"type": kind, "data": data})))
}

fn is_signed(key: &[u8], headers: &HeaderMap, body: &[u8]) -> bool {
    let (Some(signature), Some(timestamp)) = (headers.get("x-signature-ed25519"), headers.get("x-signature-timestamp"))
    else {
        return false;
    };
    let signed = [timestamp.as_bytes(), body].concat();
    hex::decode(signature)
        .is_ok_and(|signature| UnparsedPublicKey::new(&ED25519, key).verify(&signed, &signature).is_ok())
}
