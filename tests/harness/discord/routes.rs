//! The part of Discord's HTTP API that a channel's webhook and the bot use.

use std::time::Duration;

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Json, Router};

use super::message::Post;
use super::rules::{Faults, is_link, items};
use super::state::{Shared, State};
use super::{APPLICATION, BOT_TOKEN, multipart};
use crate::harness::{Value, json};

const MAX_REQUEST: usize = 25 << 20;
const TOKEN_LIFE: Duration = Duration::from_mins(15);
pub(super) const PRIVATE: u64 = 64;

/// A status, and Discord's JSON for it.
type Refusal = (u16, Value);

struct Call<'a> {
    state: &'a mut State,
    request: &'a Parts,
    body: &'a [u8],
}

pub(super) fn all(state: Shared, key: &Ed25519KeyPair) -> Router {
    let verify_key = hex::encode(key.public_key());
    Router::new().fallback(move |request| answer(state, verify_key, request))
}

async fn answer(state: Shared, verify_key: String, request: Request) -> Response {
    let (request, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, MAX_REQUEST).await else {
        return StatusCode::PAYLOAD_TOO_LARGE.into_response();
    };
    let path = request.uri.path();
    let path: Vec<&str> =
        path.strip_prefix("/api/v10/").or(path.strip_prefix("/api/")).unwrap_or("").split('/').collect();
    while must_wait(&state.lock(), &path) {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    let mut state = state.lock();
    let mut call = Call { state: &mut state, request: &request, body: &body };
    let outcome = match (request.method.as_str(), &path[..]) {
        ("GET", ["applications", "@me"]) => {
            call.as_bot().map(|()| json!({"id": APPLICATION, "verify_key": verify_key, "bot_public": true}))
        }
        ("GET", ["users", "@me", "guilds"]) => {
            call.as_bot().map(|()| call.state.guilds.iter().map(|id| json!({"id": id, "name": "A server"})).collect())
        }
        ("PUT", ["applications", APPLICATION, "commands"]) => call.register(),
        ("POST", ["channels", channel, "messages"]) => call.post_as_bot(channel),
        ("PATCH", ["webhooks", APPLICATION, token, "messages", "@original"]) => call.edit_original(token),
        ("POST", ["webhooks", APPLICATION, token]) => call.follow_up(token),
        ("POST", ["webhooks", id, token]) => call.post_by_webhook(id, token),
        _ => Err(call.breach(404, 0, "no such route")),
    };
    let (status, json) = outcome.map_or_else(|refusal| refusal, |json| (200, json));
    let headers = AppendHeaders(rate_limit_headers(&json));
    (StatusCode::from_u16(status).unwrap(), headers, Json(json)).into_response()
}

fn rate_limit_headers(reply: &Value) -> Vec<(&'static str, String)> {
    let Some(wait) = reply["retry_after"].as_f64() else { return Vec::new() };
    let scope = match reply["global"] == true {
        true => vec![("x-ratelimit-scope", "global".into()), ("x-ratelimit-global", "true".into())],
        false => vec![
            ("x-ratelimit-scope", "user".into()),
            ("x-ratelimit-remaining", "0".into()),
            ("x-ratelimit-reset-after", wait.to_string()),
        ],
    };
    [vec![("retry-after", wait.ceil().to_string())], scope].concat()
}

/// A stalled channel answers nothing. And an interaction's response may be overtaken by the edit that follows it.
fn must_wait(state: &State, path: &[&str]) -> bool {
    let is_stalled = |channel: &str| state.rooms.get(channel).is_some_and(|room| room.stalled);
    match path {
        ["channels", channel, ..] => is_stalled(channel),
        ["webhooks", APPLICATION, token, ..] => state.interactions.get(*token).is_some_and(|it| it.awaits_response),
        ["webhooks", id, ..] => state.webhooks.get(*id).is_some_and(|webhook| is_stalled(&webhook.channel)),
        _ => false,
    }
}

fn refusal(status: u16, code: u32, message: &str) -> Refusal {
    (status, json!({"code": code, "message": message}))
}

impl Call<'_> {
    fn breach(&mut self, status: u16, code: u32, fault: &str) -> Refusal {
        self.state.breaches.push(format!("{} {}: {fault}", self.request.method, self.request.uri.path()));
        refusal(status, code, fault)
    }

    fn header(&self, name: &str) -> &str {
        self.request.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    fn as_bot(&mut self) -> Result<(), Refusal> {
        if self.header("authorization") != format!("Bot {BOT_TOKEN}") {
            return Err(self.breach(401, 0, "401: Unauthorized"));
        }
        if let Some(hit) = self.state.global_limit.hit() {
            return Err(self.rate_limited(hit, true));
        }
        match self.header("user-agent").starts_with("DiscordBot (") {
            true => Ok(()),
            false => Err(self.breach(403, 40333, "a bot's User-Agent must begin with DiscordBot")),
        }
    }

    fn read(&mut self, check: impl FnOnce(&mut Faults, &Post)) -> Result<Post, Refusal> {
        let post = multipart::read(self.header("content-type"), self.body);
        let post = post.map_err(|fault| self.breach(400, 50035, &fault))?;
        let mut faults = Faults::default();
        check(&mut faults, &post);
        if faults.0.is_empty() { Ok(post) } else { Err(self.breach(400, 50035, &faults.0.join("; "))) }
    }

    fn register(&mut self) -> Result<Value, Refusal> {
        self.as_bot()?;
        let post = self.read(|faults, post| items(&post.json).iter().for_each(|command| faults.command(command)))?;
        self.state.commands = items(&post.json).to_vec();
        Ok(post.json)
    }

    fn post_as_bot(&mut self, channel: &str) -> Result<Value, Refusal> {
        self.as_bot()?;
        match self.state.rooms.get_mut(channel) {
            Some(room) if !room.deleted => self.pass_rate_limit(channel)?,
            room => {
                room.into_iter().for_each(|room| room.refusals.push(404));
                return Err(refusal(404, 10003, "Unknown Channel"));
            }
        }
        let post = self.read(Faults::message)?;
        self.pass_restriction(channel, &post)?;
        let nonce = post.json.get("nonce").filter(|_| post.json["enforce_nonce"] == true);
        let mut earlier = self.state.rooms.values().flat_map(|room| &room.messages);
        match earlier.find(|message| nonce.is_some() && message.nonce.as_ref() == nonce) {
            Some(first) => Ok(first.to_json()),
            None => Ok(self.create(channel, None, post)),
        }
    }

    fn post_by_webhook(&mut self, id: &str, token: &str) -> Result<Value, Refusal> {
        let Some(webhook) = self.state.webhooks.get_mut(id) else { return Err(refusal(404, 10015, "Unknown Webhook")) };
        let channel = webhook.channel.clone();
        if webhook.token != token {
            return Err(refusal(401, 50027, "Invalid Webhook Token"));
        }
        if webhook.deleted {
            let was_told = std::mem::replace(&mut webhook.told_gone, true);
            self.state.room(&channel).refusals.push(404);
            return Err(match was_told {
                true => self.breach(404, 10015, "a webhook is called again after a 404"),
                false => refusal(404, 10015, "Unknown Webhook"),
            });
        }
        self.pass_rate_limit(&channel)?;
        let waits = self.request.uri.query().is_some_and(|query| query.split('&').any(|pair| pair == "wait=true"));
        let post = self.read(|faults, post| {
            faults.message(post);
            faults.require(waits, "without wait=true, a failure would look like success");
            let mut controls = items(&post.json["components"]).iter().flat_map(|row| items(&row["components"]));
            faults.require(controls.all(is_link), "a channel's webhook cannot carry buttons");
        })?;
        self.pass_restriction(&channel, &post)?;
        Ok(self.create(&channel, None, post))
    }

    fn pass_restriction(&mut self, channel: &str, post: &Post) -> Result<(), Refusal> {
        let (room, query) = (self.state.room(channel), self.request.uri.query().unwrap_or_default());
        let Some((status, code, message)) = room.restriction.refuses(post, query) else { return Ok(()) };
        room.refusals.push(status);
        Err(refusal(status, code, message))
    }

    fn pass_rate_limit(&mut self, channel: &str) -> Result<(), Refusal> {
        let Some(hit) = self.state.room(channel).limit.hit() else { return Ok(()) };
        self.state.room(channel).refusals.push(429);
        Err(self.rate_limited(hit, false))
    }

    fn rate_limited(&mut self, (wait, was_told): (Duration, bool), global: bool) -> Refusal {
        if was_told {
            self.breach(429, 0, "a call comes before retry_after has passed");
        }
        (429, json!({"message": "You are being rate limited.", "retry_after": wait.as_secs_f64(), "global": global}))
    }

    /// The channel, the user and the original message of an interaction whose token is good.
    fn interaction(&mut self, token: &str) -> Result<(String, String, String), Refusal> {
        let alive = self.state.interactions.get(token).filter(|it| it.sent.elapsed() < TOKEN_LIFE);
        let found = alive.and_then(|it| Some((it.channel.clone(), it.user.clone(), it.original.clone()?)));
        found.ok_or_else(|| self.breach(401, 50027, "the interaction's token is unknown, unanswered or expired"))
    }

    fn edit_original(&mut self, token: &str) -> Result<Value, Refusal> {
        let (channel, _, original) = self.interaction(token)?;
        let post = self.read(Faults::message)?;
        let message = self.state.message(&channel, &original).unwrap();
        message.edit(post);
        Ok(message.to_json())
    }

    fn follow_up(&mut self, token: &str) -> Result<Value, Refusal> {
        let (channel, user, original) = self.interaction(token)?;
        if self.state.message(&channel, &original).unwrap().loading {
            return Err(self.breach(400, 0, "a follow-up in place of a deferred reply ignores flag 64"));
        }
        let post = self.read(Faults::message)?;
        Ok(self.create(&channel, is_private(&post.json).then_some(user), post))
    }

    fn create(&mut self, channel: &str, private_to: Option<String>, post: Post) -> Value {
        let message = self.state.add_message(channel, private_to);
        message.create(post);
        message.to_json()
    }
}

pub(super) fn is_private(message: &Value) -> bool {
    message["flags"].as_u64().is_some_and(|flags| flags & PRIVATE != 0)
}
