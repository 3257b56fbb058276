//! Calls Discord's HTTP API, within its rate limits.
//!
//! `twilight-http` is not used: it repeats a request at once after a global 429, and needs HTTP/2 built in.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};

use reqwest::{Method, RequestBuilder, Response, Url, redirect};
use sandtable_chat::{Message, clip};
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;
use twilight_model::id::Id;
use twilight_model::id::marker::{ApplicationMarker, ChannelMarker, UserMarker};

use crate::error::DiscordError;
use crate::guilds::GuildId;

const USER_AGENT: &str = concat!("DiscordBot (sandtable, ", env!("CARGO_PKG_VERSION"), ")");
const TIMEOUT: Duration = Duration::from_secs(30);
/// Keeps under the global limit of 50 requests a second.
const PACE: Duration = Duration::from_millis(25);
const DEFAULT_WAIT: Duration = Duration::from_secs(5);
const MAX_WAIT: Duration = Duration::from_hours(24);
const REPLY_ATTEMPTS: u32 = 3;

pub(crate) type UserId = Id<UserMarker>;
type Result<T> = std::result::Result<T, DiscordError>;

pub(crate) struct Discord {
    http: reqwest::Client,
    api: String,
    authorization: HeaderValue,
    voided: CancellationToken,
    /// When the bot's token may next be used.
    next_call: Mutex<Instant>,
    /// When each channel may next be posted to. The lock makes a channel's games post one at a time.
    next_posts: Mutex<HashMap<Id<ChannelMarker>, Arc<Mutex<Instant>>>>,
}

#[derive(Deserialize)]
pub(crate) struct Application {
    id: Id<ApplicationMarker>,
    /// Verifies interactions.
    #[serde(with = "hex")]
    pub(crate) verify_key: [u8; 32],
}

struct ApiCall<'a> {
    method: Method,
    path: String,
    /// An interaction's token is in the path, and stands in for the bot's.
    as_bot: bool,
    body: Body<'a>,
}

enum Body<'a> {
    Empty,
    Json(&'a Value),
    /// With its nonce, if it has one.
    Message(&'a Message, Option<&'a str>),
}

impl Discord {
    pub(crate) fn new(url: &str, token: &str) -> Result<Self> {
        if !Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            return Err(DiscordError::Failed("its address is like https://discord.com".into()));
        }
        let mut authorization = HeaderValue::try_from(format!("Bot {token}")).map_err(|_| DiscordError::VoidToken)?;
        authorization.set_sensitive(true);
        let http = reqwest::Client::builder().user_agent(USER_AGENT).timeout(TIMEOUT);
        Ok(Self {
            http: http.redirect(redirect::Policy::none()).build()?,
            api: format!("{}/api/v10", url.trim_end_matches('/')),
            authorization,
            voided: CancellationToken::new(),
            next_call: Mutex::new(Instant::now()),
            next_posts: Mutex::default(),
        })
    }

    pub(crate) async fn token_voided(&self) {
        self.voided.cancelled().await;
    }

    pub(crate) async fn application(&self) -> Result<Application> {
        let call = ApiCall { method: Method::GET, path: "applications/@me".into(), as_bot: true, body: Body::Empty };
        serde_json::from_value(self.call(&call, &mut Instant::now()).await?)
            .map_err(|_| DiscordError::Failed("the reply is not an application; check Discord's address".into()))
    }

    /// The servers that the bot has been added to, up to 200.
    pub(crate) async fn guilds(&self) -> Result<Vec<GuildId>> {
        #[derive(Deserialize)]
        struct Guild {
            id: GuildId,
        }
        let call = ApiCall { method: Method::GET, path: "users/@me/guilds".into(), as_bot: true, body: Body::Empty };
        let guilds: Vec<Guild> = serde_json::from_value(self.call(&call, &mut Instant::now()).await?)
            .map_err(|_| DiscordError::Failed("the reply is not a list of servers".into()))?;
        Ok(guilds.into_iter().map(|guild| guild.id).collect())
    }

    pub(crate) async fn register(&self, application: &Application, commands: &Value) -> Result<()> {
        let path = format!("applications/{}/commands", application.id);
        let call = ApiCall { method: Method::PUT, path, as_bot: true, body: Body::Json(commands) };
        self.call(&call, &mut Instant::now()).await.map(drop)
    }

    /// For a few minutes, Discord drops a second post with the same `identity`.
    pub(crate) async fn post(&self, channel: Id<ChannelMarker>, message: Message, identity: &str) -> Result<()> {
        let nonce = hex::encode(&Sha256::digest(identity)[..12]);
        let path = format!("channels/{channel}/messages");
        let call = ApiCall { method: Method::POST, path, as_bot: true, body: Body::Message(&message, Some(&nonce)) };
        let new = || Arc::new(Mutex::new(Instant::now()));
        let next_post = self.next_posts.lock().await.entry(channel).or_insert_with(new).clone();
        self.call(&call, &mut *next_post.lock().await).await.map(drop)
    }

    /// Fills in a deferred reply.
    pub(crate) async fn reply(&self, application: &Application, token: &str, message: &Message) -> Result<()> {
        let path = format!("webhooks/{}/{token}/messages/@original", application.id);
        let call = ApiCall { method: Method::PATCH, path, as_bot: false, body: Body::Message(message, None) };
        let mut attempts = 1;
        loop {
            match self.call(&call, &mut Instant::now()).await {
                // A quick reply can reach Discord before the deferral does, and so get a 404.
                Err(DiscordError::Refused { status: 404, .. }) if attempts == 1 => {}
                Err(DiscordError::Failed(_) | DiscordError::Refused { status: 500.., .. })
                    if attempts < REPLY_ATTEMPTS => {}
                outcome => return outcome.map(drop),
            }
            sleep(Duration::from_secs(attempts.into())).await;
            attempts += 1;
        }
    }

    /// Waits out any 429. `next` is when the route may next be called.
    async fn call(&self, call: &ApiCall<'_>, next: &mut Instant) -> Result<Value> {
        loop {
            sleep_until(*next).await;
            if call.as_bot {
                self.wait_for_global_limit().await?;
            }
            let response = self.request(call).send().await?;
            let (status, retry_after) = (response.status().as_u16(), header(&response, "retry-after"));
            if header(&response, "x-ratelimit-remaining") == Some(0.0) {
                *next = after(header(&response, "x-ratelimit-reset-after"));
            }
            let json: Value = serde_json::from_slice(&response.bytes().await?).unwrap_or_default();
            match status {
                200..300 => return Ok(json),
                429 => {
                    *next = after(json["retry_after"].as_f64().or(retry_after));
                    if call.as_bot && json["global"] != false {
                        let mut next_call = self.next_call.lock().await;
                        *next_call = (*next).max(*next_call);
                    }
                }
                401 if call.as_bot => {
                    self.voided.cancel();
                    return Err(DiscordError::VoidToken);
                }
                _ => {
                    let body = clip(&json.to_string(), 500);
                    return Err(DiscordError::Refused { status, code: json["code"].as_u64(), body });
                }
            }
        }
    }

    async fn wait_for_global_limit(&self) -> Result<()> {
        while !self.voided.is_cancelled() {
            let mut next_call = self.next_call.lock().await;
            let (turn, now) = (*next_call, Instant::now());
            if turn <= now {
                *next_call = now + PACE;
                return Ok(());
            }
            // Unlocked, so that a global 429 can put the turn back meanwhile.
            drop(next_call);
            sleep_until(turn).await;
        }
        Err(DiscordError::VoidToken)
    }

    fn request(&self, call: &ApiCall) -> RequestBuilder {
        let mut request = self.http.request(call.method.clone(), format!("{}/{}", self.api, call.path));
        if call.as_bot {
            request = request.header(AUTHORIZATION, self.authorization.clone());
        }
        match call.body {
            Body::Empty => request,
            Body::Json(json) => request.header(CONTENT_TYPE, "application/json").body(json.to_string()),
            Body::Message(message, nonce) => message.write_to(request, nonce),
        }
    }
}

fn header(response: &Response, name: &str) -> Option<f64> {
    response.headers().get(name)?.to_str().ok()?.parse().ok()
}

fn after(seconds: Option<f64>) -> Instant {
    let wait = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Instant::now() + wait.unwrap_or(DEFAULT_WAIT).min(MAX_WAIT)
}
