//! Posts one message to a channel's webhook, and reads Discord's answer.

use std::time::Duration;

use reqwest::{Response, StatusCode, Url};
use sandtable_chat::{ErrorScope, Message, PostError};
use serde::Deserialize;

use super::address;
use super::delivering::Attempt;
use super::http_sender::{Failure, HttpSender};
use crate::error::{Error, Result};
use crate::store::Cursor;

/// What Discord says of a failure.
#[derive(Default, Deserialize)]
struct ErrorBody {
    code: Option<u64>,
    retry_after: Option<f64>,
}

/// `next` is where the webhook's cursor goes once the message has been posted, or can never be.
pub(super) async fn post(sender: &HttpSender, url: &str, message: Message, next: Cursor) -> Result<Attempt> {
    let url = waiting(address::parse(url).map_err(Error::internal)?);
    let notice = if message.has_content() { "A game is waiting." } else { "Discord refused a post about a game." };
    let sent = message.send_with_fallback(notice, |message| send(sender, &url, message), |(_, error)| *error).await;
    Ok(match sent {
        Ok(None) => Attempt::Delivered(next),
        Ok(Some(((failure, _), outcome))) => {
            Attempt::Dropped(next, Failure::new(format!("{} {outcome}", failure.text)))
        }
        Err((failure, error)) => match error.map(|error| error.scope) {
            Some(ErrorScope::Message) => Attempt::Dropped(next, failure),
            Some(ErrorScope::Gone) => Attempt::Failed(failure.for_good()),
            _ => Attempt::Failed(failure),
        },
    })
}

async fn send(sender: &HttpSender, url: &Url, message: Message) -> Result<(), (Failure, Option<PostError>)> {
    match sender.post(url.as_str(), |request| message.write_to(request, None)).await {
        Ok(reply) if reply.status().is_success() => Ok(()),
        Ok(reply) => Err(read_failure(reply).await),
        Err(failure) => Err((failure, None)),
    }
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
