//! Idempotency keys: how a repeated request is recognised, and how its secrets are made again without being stored.

use serde::Serialize;

use crate::error::{Code, Error, Result};
use crate::secrets::{Digest, SecretDeriver, derive};

pub(crate) const MAX_KEY_LENGTH: usize = 255;
/// With no token, the key alone guards the secrets in the reply.
const MIN_ANONYMOUS_KEY_LENGTH: usize = 32;

/// An idempotency key and the credentials that it came with.
pub(crate) struct RetryKey(Digest);

impl RetryKey {
    pub(crate) fn new(key: &[u8], token: Option<&str>) -> Result<Self> {
        if !(1..=MAX_KEY_LENGTH).contains(&key.len()) || !key.iter().all(|byte| matches!(byte, b' '..=b'~')) {
            let detail =
                format!("An idempotency key has 1 to {MAX_KEY_LENGTH} printable ASCII characters. Use a UUID.");
            return Err(Error::new(Code::InvalidKey, detail));
        }
        if token.is_none() && key.len() < MIN_ANONYMOUS_KEY_LENGTH {
            let detail = format!(
                "With no token, an idempotency key needs {MIN_ANONYMOUS_KEY_LENGTH} characters or more, since whoever \
                 guesses it gets the reply's secrets. Use a random UUID."
            );
            return Err(Error::new(Code::InvalidKey, detail));
        }
        Ok(Self(derive(b"key", &[token.unwrap_or_default().as_bytes(), key])))
    }

    /// `scope` is the route, with any invite. Bodies are compared as parsed, so spacing and field order do not count.
    pub(crate) fn for_request(&self, scope: &[&[u8]], body: &impl Serialize) -> Result<Retry> {
        let secret = derive(&self.0, scope);
        let body = serde_json::to_value(body).map(canonical).map_err(Error::internal)?;
        Ok(Retry { id: derive(&secret, &[b"id"]), request: derive(&secret, &[b"request", body.as_bytes()]), secret })
    }
}

pub(crate) fn key_reused() -> Error {
    let detail = "This idempotency key was used with another body. Send that body again, or use a new key.";
    Error::new(Code::KeyReused, detail)
}

fn canonical(mut body: serde_json::Value) -> String {
    body.sort_all_objects();
    body.to_string()
}

/// One request that may be a repeat.
pub(crate) struct Retry {
    pub(crate) id: Digest,
    request: Digest,
    /// Never stored, and cannot be derived from anything that is.
    secret: Digest,
}

/// What is stored of a request, with the step that it made.
pub(crate) struct Receipt {
    pub(crate) id: Digest,
    pub(crate) request: Vec<u8>,
    pub(crate) salt: Vec<u8>,
}

impl Retry {
    /// The deriver for a first attempt, and the receipt from which a repeat gets the same one.
    pub(crate) fn begin(retry: Option<&Self>) -> (SecretDeriver, Option<Receipt>) {
        let Some(retry) = retry else { return (SecretDeriver::random(), None) };
        let salt = rand::random::<Digest>().to_vec();
        (
            SecretDeriver::derived(&salt, &retry.secret),
            Some(Receipt { id: retry.id, request: retry.request.to_vec(), salt }),
        )
    }

    /// The deriver for something that is created once, and whose random id is stored with this request's id.
    pub(crate) fn deriver_for(&self, id: &str) -> SecretDeriver {
        SecretDeriver::derived(id.as_bytes(), &self.secret)
    }

    /// A key for the steps that this request takes in games, so that a repeat takes only those that are missing.
    pub(crate) fn for_steps(&self) -> RetryKey {
        RetryKey(derive(&self.secret, &[b"steps"]))
    }

    /// The first attempt's deriver. Fails if that attempt had another body.
    pub(crate) fn repeat(&self, first: &Receipt) -> Result<SecretDeriver> {
        if first.request != self.request {
            return Err(key_reused());
        }
        Ok(SecretDeriver::derived(&first.salt, &self.secret))
    }
}
