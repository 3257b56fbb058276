//! Posts one message to a channel's webhook, and reads Discord's answer.

use std::time::Duration;

use reqwest::multipart::{Form, Part};
use reqwest::{Response, StatusCode, Url, header};
use sandtable_chat::MAP_FILE;
use serde::Deserialize;

use super::address;
use super::courier::{Courier, Failure};
use super::message::Message;
use crate::error::{Error, Result};

pub(super) enum Posted {
    Yes,
    Failed(Failure),
    /// The fault is in the message, so sending it again would not help.
    Refused(Failure),
}

/// What Discord says of a failure.
#[derive(Default, Deserialize)]
struct Complaint {
    code: Option<u32>,
    retry_after: Option<f64>,
}

pub(super) async fn post(courier: &Courier, url: &str, message: &Message, map: Option<Vec<u8>>) -> Result<Posted> {
    let json = serde_json::to_string(message).map_err(Error::internal)?;
    let map = map.map(|png| Part::bytes(png).file_name(MAP_FILE).mime_str("image/png")).transpose();
    let map = map.map_err(Error::internal)?;
    let url = waiting(address::parse(url).map_err(Error::internal)?);
    let reply = courier.post(url.as_str(), |request| match map {
        Some(map) => request.multipart(Form::new().text("payload_json", json).part("files[0]", map)),
        None => request.header(header::CONTENT_TYPE, "application/json").body(json),
    });
    Ok(match reply.await {
        Ok(reply) if reply.status().is_success() => Posted::Yes,
        Ok(reply) => read_failure(reply).await,
        Err(failure) => Posted::Failed(failure),
    })
}

/// Without `wait=true`, a message that Discord drops looks like a success.
fn waiting(mut url: Url) -> Url {
    let others: Vec<_> = url.query_pairs().into_owned().filter(|(name, _)| name != "wait").collect();
    url.query_pairs_mut().clear().extend_pairs(others).append_pair("wait", "true");
    url
}

async fn read_failure(mut reply: Response) -> Posted {
    let mut failure = Failure::of(&reply);
    let start = reply.chunk().await.ok().flatten().unwrap_or_default();
    let Complaint { code, retry_after } = serde_json::from_slice(&start).unwrap_or_default();
    failure.retry_after = failure.retry_after.max(retry_after.and_then(|wait| Duration::try_from_secs_f64(wait).ok()));
    match reply.status() {
        // Discord bans an address that keeps calling such a webhook.
        StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED => {
            failure.text += " Discord has no such webhook, so copy the channel's URL again.";
            Posted::Failed(failure.for_good())
        }
        StatusCode::BAD_REQUEST | StatusCode::PAYLOAD_TOO_LARGE => {
            let code = code.map(|code| format!(", with error {code}")).unwrap_or_default();
            failure.text +=
                &format!(" Discord refused a message{code}. The channel must be a text channel, not a forum.");
            Posted::Refused(failure)
        }
        _ => Posted::Failed(failure),
    }
}
