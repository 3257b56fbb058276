//! The `standard` format: each step as a request that is signed to the Standard Webhooks specification.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use reqwest::header;
use sandtable_api::{WebhookAudience, WebhookPayload, You};
use sandtable_rules::Game;
use sha2::Sha256;

use super::delivering::Attempt;
use super::http_sender::Failure;
use crate::access::side_of;
use crate::app::App;
use crate::error::{Error, Result};
use crate::secrets::WEBHOOK_SECRET_PREFIX;
use crate::store::{Claim, Cursor, Hook};
use crate::workers::off_thread;

pub(super) async fn send_next(app: &App, Claim { hook, latest, cursor, .. }: &Claim) -> Result<Attempt> {
    if cursor.delivered >= *latest {
        return Ok(Attempt::Idle { cursor: None, wake_at: None });
    }
    let (game, seq) = (hook.game, cursor.delivered.next());
    let step = app.games.at(&*app.games.load(game).await?, seq).await?;
    let you = reader(hook, &step.game);
    let body = off_thread(move || {
        let payload =
            WebhookPayload { kind: "game.step".into(), timestamp: step.at, data: step.as_game_step(game, &you) };
        serde_json::to_string(&payload).map_err(Error::internal)
    })
    .await?;

    let (id, timestamp) = (format!("msg_{}_{seq}", hook.id.0.simple()), app.store.now().as_millis() / 1000);
    let signature = sign(&hook.secret, &format!("{id}.{timestamp}.{body}"))?;
    let reply = app.http_sender.post(&hook.settings.url, |request| {
        request
            .header(header::CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", signature)
            .body(body)
    });
    Ok(match reply.await {
        Ok(reply) if reply.status().is_success() => Attempt::Delivered(Cursor { delivered: seq, memory: None }),
        Ok(reply) => Attempt::Failed(Failure::of(&reply)),
        Err(failure) => Attempt::Failed(failure),
    })
}

fn reader(hook: &Hook, game: &Game) -> You {
    let seat = hook.seat.clone().filter(|_| hook.settings.audience == WebhookAudience::Seat);
    seat.and_then(|seat| Some(You::Player { side: side_of(game, &seat)?, seat })).unwrap_or(You::Spectator)
}

fn sign(secret: &str, content: &str) -> Result<String> {
    let key = secret.strip_prefix(WEBHOOK_SECRET_PREFIX).and_then(|key| BASE64_STANDARD.decode(key).ok());
    let key = key.ok_or_else(|| Error::internal("a webhook's secret is damaged"))?;
    let mac = Hmac::<Sha256>::new_from_slice(&key).map_err(Error::internal)?.chain_update(content);
    Ok(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
}
