//! One HTTP request and its reply.

use std::sync::LazyLock;

use reqwest::blocking::{Client, RequestBuilder};
use reqwest::header::HeaderMap;

use super::{Json, Value, WAIT_LIMIT};

static CLIENT: LazyLock<Client> =
    LazyLock::new(|| Client::builder().no_proxy().tls_certs_only([]).timeout(WAIT_LIMIT).build().unwrap());

#[must_use]
pub(crate) struct Request(RequestBuilder);

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) body: String,
    headers: HeaderMap,
    url: String,
}

impl Request {
    pub(crate) fn new(method: &str, url: &str) -> Self {
        Self::through(&CLIENT, method, url)
    }

    pub(crate) fn through(client: &Client, method: &str, url: &str) -> Self {
        Self(client.request(method.parse().unwrap(), url))
    }

    /// `None` is a spectator.
    pub(crate) fn token<'a>(self, token: impl Into<Option<&'a str>>) -> Self {
        match token.into() {
            Some(token) => self.header("Authorization", &format!("Bearer {token}")),
            None => self,
        }
    }

    pub(crate) fn key(self, key: &str) -> Self {
        self.header("Idempotency-Key", key)
    }

    pub(crate) fn header(self, name: &str, value: &str) -> Self {
        Self(self.0.header(name, value))
    }

    pub(crate) fn json(self, body: &Value) -> Self {
        self.body("application/json", body.to_string())
    }

    pub(crate) fn body(self, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self(self.0.body(body.into())).header("Content-Type", content_type)
    }

    pub(crate) fn send(self) -> Reply {
        self.try_send().unwrap()
    }

    /// Fails if the connection does.
    pub(crate) fn try_send(self) -> reqwest::Result<Reply> {
        let reply = self.0.send()?;
        let (status, headers, url) = (reply.status().as_u16(), reply.headers().clone(), reply.url().to_string());
        Ok(Reply { status, body: String::from_utf8_lossy(&reply.bytes()?).into(), headers, url })
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        self.send().expect(200)
    }

    #[track_caller]
    pub(crate) fn refused(self, status: u16) -> Value {
        self.send().problem(status)
    }
}

impl Reply {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    #[track_caller]
    pub(crate) fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}: {}", self.url, self.body);
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// An RFC 9457 document with a code and a detail.
    #[track_caller]
    pub(crate) fn problem(&self, status: u16) -> Value {
        let problem = self.expect(status);
        assert_eq!(self.header("Content-Type"), Some("application/problem+json"), "{self:?}");
        assert_eq!(problem["status"], status, "{self:?}");
        assert!(!problem["code"].text().is_empty() && !problem["detail"].text().is_empty(), "{self:?}");
        problem
    }
}
