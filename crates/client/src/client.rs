//! A server, and the routes that belong to no one game.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use reqwest::{Method, Url, redirect};
use sandtable_api::{
    CreatedGame, GameId, GamePage, ListedGame, NewGame, ScenarioDetails, ScenarioId, ScenarioList, ScenarioSummary,
    ServerFacts, Status,
};

use crate::request::Request;
use crate::{Error, Game, Result};

/// A server, with an API key or none. Clones are cheap, and share their connections.
#[derive(Clone)]
pub struct Client {
    pub(crate) http: reqwest::Client,
    pub(crate) url: Url,
    pub(crate) token: Option<Arc<str>>,
    pub(crate) patience: Duration,
    pub(crate) timeout: Duration,
}

impl Client {
    /// `url` is the server's address, such as `https://games.example.org`, with any path that a proxy serves it under.
    /// Nothing is sent yet.
    ///
    /// It trusts the system's root certificates, and uses any proxy in the environment, except to reach this machine.
    pub fn new(url: &str) -> Result<Self> {
        // The message does not quote the address: a link pasted by mistake holds a secret.
        let wrong = "a server's address is like https://games.example.org, with no user, query or fragment";
        let url = Url::parse(url).ok().filter(is_base_url).ok_or_else(|| Error::BadArgument(wrong.into()))?;
        let http = http_client(&url).map_err(Error::unreachable)?;
        Ok(Self { http, url, token: None, patience: Duration::from_secs(60), timeout: Duration::from_secs(30) })
    }

    /// The same server, with an API key.
    #[must_use]
    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// For how long after its first failure a call may start another attempt. The default is a minute, and zero turns
    /// retries off.
    #[must_use]
    pub fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..self.clone() }
    }

    /// How long one attempt may take. A socket that is silent for as long is pinged, and after as long again is
    /// replaced. The default is 30 seconds.
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { timeout, ..self.clone() }
    }

    /// A game, reached with this client's token. An API key hosts the games that it created.
    pub fn game(&self, id: GameId) -> Game {
        Game { client: self.clone(), id }
    }

    /// The server's version and time, and whether creating a game takes an API key.
    pub async fn server(&self) -> Result<ServerFacts> {
        Request::new(self, Method::GET, &["server"]).json().await
    }

    /// The built-in scenarios and then, with an API key, those that it has uploaded.
    pub async fn scenarios(&self) -> Result<Vec<ScenarioSummary>> {
        Ok(Request::new(self, Method::GET, &["scenarios"]).json::<ScenarioList>().await?.scenarios)
    }

    /// A scenario, with its briefings and formations.
    pub async fn scenario(&self, id: &ScenarioId) -> Result<ScenarioDetails> {
        Request::new(self, Method::GET, &["scenarios", id.as_str()]).json().await
    }

    /// Creates a game.
    pub async fn create(&self, game: &NewGame) -> Result<CreatedGame> {
        Request::new(self, Method::POST, &["games"]).body(game).json().await
    }

    /// Creates a game, once for each idempotency key. A repeat with the same `game` gets the first reply, claimed
    /// seats' tokens included, for as long as the game exists.
    ///
    /// The key has 1 to 255 printable ASCII characters, and at least 32 if the client has no token.
    pub async fn create_keyed(&self, game: &NewGame, key: &str) -> Result<CreatedGame> {
        Request::new(self, Method::POST, &["games"]).body(game).key(key).json().await
    }

    /// All the API key's games, or those with one status, oldest first. It reads every page.
    pub async fn games(&self, status: Option<Status>) -> Result<Vec<ListedGame>> {
        let (mut games, mut cursor) = (Vec::new(), None);
        loop {
            let request = Request::new(self, Method::GET, &["games"]).query("status", status).query("cursor", cursor);
            let page: GamePage = request.json().await?;
            games.extend(page.games);
            cursor = page.cursor;
            if cursor.is_none() {
                return Ok(games);
            }
        }
    }
}

fn http_client(url: &Url) -> reqwest::Result<reqwest::Client> {
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("sandtable-client/", env!("CARGO_PKG_VERSION")))
        // A redirect would turn a POST into a GET, or carry an invite to another host.
        .redirect(redirect::Policy::none())
        // A WebSocket is an upgrade of HTTP/1.1.
        .http1_only();
    if url.scheme() == "http" {
        // Otherwise a machine with no root certificates could not use even plain HTTP.
        builder = builder.tls_certs_only([]);
    }
    if matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
        builder = builder.no_proxy();
    }
    builder.build()
}

fn is_base_url(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
        && url.username().is_empty()
        && url.password().or(url.query()).or(url.fragment()).is_none()
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("url", &self.url.as_str())
            .field("has_token", &self.token.is_some())
            .field("patience", &self.patience)
            .field("timeout", &self.timeout)
            .finish()
    }
}
