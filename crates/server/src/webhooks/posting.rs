//! Posts one message to a channel's webhook, and reads Discord's answer.

use std::time::Duration;

use reqwest::multipart::{Form, Part};
use reqwest::{Response, StatusCode, Url, header};
use sandtable_chat::{ErrorScope, MAP_FILE, PostError};
use serde::Deserialize;

use super::address;
use super::http_sender::{Failure, HttpSender};
use super::message::Message;
use crate::error::{Error, Result};

pub(super) enum Posted {
    Whole,
    /// The message was refused. A plainer one was posted, or none can be, so sending it again would not help.
    Reduced(Failure),
    Failed(Failure),
}

/// What Discord says of a failure.
#[derive(Default, Deserialize)]
struct ErrorBody {
    code: Option<u64>,
    retry_after: Option<f64>,
}

/// A message that is refused is sent again without its map, and then with only its mentions.
pub(super) async fn post(
    http_sender: &HttpSender,
    url: &str,
    message: &Message,
    map: Option<Vec<u8>>,
) -> Result<Posted> {
    let url = waiting(address::parse(url).map_err(Error::internal)?);
    let mut plainer = [
        map.is_some().then(|| (message.without_map(), "It was posted without its map.")),
        Some((message.bare(), "A short notice was posted in its place.")),
    ]
    .into_iter()
    .flatten();
    let Err((mut failure, mut refusal)) = send(http_sender, &url, message, map).await? else {
        return Ok(Posted::Whole);
    };
    while refusal.is_some_and(PostError::may_blame_message)
        && let Some((message, outcome)) = plainer.next()
    {
        match send(http_sender, &url, &message, None).await? {
            Ok(()) => return Ok(Posted::Reduced(Failure::new(format!("{} {outcome}", failure.text)))),
            Err(next) => (failure, refusal) = next,
        }
    }
    Ok(match refusal.map(|refusal| refusal.scope) {
        Some(ErrorScope::Message) => Posted::Reduced(failure),
        Some(ErrorScope::Gone) => Posted::Failed(failure.for_good()),
        _ => Posted::Failed(failure),
    })
}

async fn send(
    http_sender: &HttpSender,
    url: &Url,
    message: &Message,
    map: Option<Vec<u8>>,
) -> Result<std::result::Result<(), (Failure, Option<PostError>)>> {
    let json = serde_json::to_string(message).map_err(Error::internal)?;
    let map = map.map(|png| Part::bytes(png).file_name(MAP_FILE).mime_str("image/png")).transpose();
    let map = map.map_err(Error::internal)?;
    let reply = http_sender.post(url.as_str(), |request| match map {
        Some(map) => request.multipart(Form::new().text("payload_json", json).part("files[0]", map)),
        None => request.header(header::CONTENT_TYPE, "application/json").body(json),
    });
    Ok(match reply.await {
        Ok(reply) if reply.status().is_success() => Ok(()),
        Ok(reply) => Err(read_failure(reply).await),
        Err(failure) => Err((failure, None)),
    })
}

/// Without `wait=true`, a message that Discord drops looks like a success.
fn waiting(mut url: Url) -> Url {
    let others: Vec<_> = url.query_pairs().into_owned().filter(|(name, _)| name != "wait").collect();
    url.query_pairs_mut().clear().extend_pairs(others).append_pair("wait", "true");
    url
}

async fn read_failure(mut reply: Response) -> (Failure, Option<PostError>) {
    let mut failure = Failure::of(&reply);
    let start = reply.chunk().await.ok().flatten().unwrap_or_default();
    let ErrorBody { code, retry_after } = serde_json::from_slice(&start).unwrap_or_default();
    failure.retry_after = failure.retry_after.max(retry_after.and_then(|wait| Duration::try_from_secs_f64(wait).ok()));
    let refusal = match (reply.status(), PostError::of(reply.status().as_u16(), code)) {
        (_, Some(refusal)) if refusal.scope == ErrorScope::Gone => refusal,
        // Discord bans an address that keeps calling such a webhook.
        (StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED | StatusCode::GONE, _) => PostError {
            scope: ErrorScope::Gone,
            cause: "Discord has no such webhook, so copy the channel's URL again.",
        },
        (_, Some(refusal)) => refusal,
        (_, None) => return (failure, None),
    };
    let code = code.map(|code| format!(" Its error code is {code}.")).unwrap_or_default();
    failure.text += &format!("{code} {}", refusal.cause);
    (failure, Some(refusal))
}
