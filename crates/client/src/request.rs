//! One request, and the attempts that it takes.

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::{Method, RequestBuilder, Response, StatusCode, Url};
use sandtable_api::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::backoff::Backoff;
use crate::error::parse;
use crate::{Client, Error, Result};

pub(crate) struct Request<'a> {
    client: &'a Client,
    method: Method,
    path: Vec<String>,
    query: Vec<(&'static str, String)>,
    body: Option<String>,
    key: Option<String>,
    timeout: Duration,
    idempotent: bool,
}

/// A failed attempt.
pub(crate) struct Failure {
    pub(crate) error: Error,
    pub(crate) retry_after: Option<Duration>,
    /// Whether the server cannot have acted on the request.
    safe_to_resend: bool,
}

impl<'a> Request<'a> {
    /// `path` is what follows `/v1`.
    pub(crate) fn new(client: &'a Client, method: Method, path: &[&str]) -> Self {
        let key = (method == Method::POST).then(|| Uuid::new_v4().to_string());
        let idempotent = key.is_some() || method == Method::GET;
        let path = path.iter().map(|&part| part.into()).collect();
        Self { client, method, path, query: Vec::new(), body: None, key, timeout: client.timeout, idempotent }
    }

    pub(crate) fn query(mut self, name: &'static str, value: Option<impl Serialize>) -> Self {
        match json!(value) {
            Value::Null => {}
            Value::String(text) => self.query.push((name, text)),
            number => self.query.push((name, number.to_string())),
        }
        self
    }

    pub(crate) fn body(self, body: &impl Serialize) -> Self {
        Self { body: Some(json!(body).to_string()), ..self }
    }

    pub(crate) fn key(self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// For a change that has no key, but does no more the second time than the first.
    pub(crate) fn idempotent(self) -> Self {
        Self { idempotent: true, ..self }
    }

    /// Adds the time that the server may hold the request to its timeout.
    pub(crate) fn long_poll(self, wait: Duration) -> Self {
        Self { timeout: self.timeout.saturating_add(wait), ..self }
    }

    pub(crate) async fn json<T: DeserializeOwned>(self) -> Result<T> {
        parse(&self.bytes().await?)
    }

    pub(crate) async fn text(self) -> Result<String> {
        String::from_utf8(self.bytes().await?).map_err(|_| Error::BadReply("it is not UTF-8 text".into()))
    }

    pub(crate) async fn bytes(self) -> Result<Vec<u8>> {
        let mut backoff = Backoff::new(self.client.patience);
        loop {
            let Failure { error, retry_after, safe_to_resend } = match self.attempt().await {
                Ok(body) => return Ok(body),
                Err(failure) => failure,
            };
            if !(error.is_transient() && (self.idempotent || safe_to_resend) && backoff.wait(retry_after).await) {
                return Err(error);
            }
        }
    }

    async fn attempt(&self) -> Result<Vec<u8>, Failure> {
        let response = self.build()?.timeout(self.timeout).send().await?;
        if !response.status().is_success() {
            return Err(Failure::of(response).await);
        }
        Ok(response.bytes().await?.into())
    }

    pub(crate) fn build(&self) -> Result<RequestBuilder> {
        let mut request = self.client.http.request(self.method.clone(), self.url()?);
        if let Some(token) = &self.client.token {
            request = request.header("authorization", secret_header(&format!("Bearer {token}"), "a token")?);
        }
        if let Some(key) = &self.key {
            request = request.header("idempotency-key", secret_header(key, "an idempotency key")?);
        }
        if let Some(body) = &self.body {
            request = request.header(CONTENT_TYPE, "application/json").body(body.clone());
        }
        Ok(request)
    }

    fn url(&self) -> Result<Url> {
        // These would be dropped from the path, which would then name another route.
        if let Some(id) = self.path.iter().find(|part| part.chars().all(|letter| letter == '.' || letter.is_control()))
        {
            return Err(Error::BadArgument(format!("{id:?} is not the id of a seat or a scenario")));
        }
        let mut url = self.client.url.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().push("v1").extend(&self.path);
        }
        if !self.query.is_empty() {
            url.query_pairs_mut().extend_pairs(&self.query);
        }
        Ok(url)
    }
}

fn secret_header(text: &str, what: &str) -> Result<HeaderValue> {
    let wrong = || Error::BadArgument(format!("{what} has only printable ASCII characters, and no line break"));
    let printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let mut value = HeaderValue::from_str(text).ok().filter(|_| printable).ok_or_else(wrong)?;
    value.set_sensitive(true);
    Ok(value)
}

impl Failure {
    /// Reads a reply with an unexpected status.
    pub(crate) async fn of(response: Response) -> Self {
        let status = response.status();
        let seconds = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let error = match response.bytes().await.map(|body| parse::<Problem>(&body)) {
            Ok(Ok(problem)) => Error::Refused(Box::new(problem)),
            Err(lost) => Error::unreachable(lost),
            Ok(Err(_)) if matches!(status.as_u16(), 408 | 429 | 502..=504) => {
                Error::unreachable(format!("a proxy answered {status}"))
            }
            Ok(Err(_)) if status.is_redirection() => {
                Error::BadReply(format!("it is {status}, and redirects are not followed. Use the address it leads to"))
            }
            Ok(Err(_)) => Error::BadReply(format!("it is {status}, with no problem document. Check the address")),
        };
        Self {
            error,
            retry_after: seconds.map(Duration::from_secs),
            safe_to_resend: status == StatusCode::TOO_MANY_REQUESTS,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let retry_after = error.problem().and_then(|problem| problem.retry_after).map(Duration::from_secs);
        Self { error, retry_after, safe_to_resend: false }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        Self { safe_to_resend: error.is_connect(), error: Error::unreachable(error), retry_after: None }
    }
}
