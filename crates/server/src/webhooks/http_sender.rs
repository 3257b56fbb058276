//! Sends one webhook request, and explains a failure to its owner. No message holds the URL, which may be a secret.

use std::error::Error as StdError;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use reqwest::{Client, RequestBuilder, Response, StatusCode, Url, header, redirect};
use tokio::sync::Semaphore;

use super::address::{self, NotPublic, Resolver};
use crate::monitoring::DELIVERY_SECONDS;

const REPLY_TIMEOUT: Duration = Duration::from_secs(15);
/// A name that takes longer than this to resolve is checked only when it is dialled.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);
const LOOKUPS_FOR_PRECHECKS: usize = 8;
const LOOKUPS_FOR_DIALLING: usize = 128;

pub(crate) struct HttpSender {
    allows_private: bool,
    precheck_permits: Arc<Semaphore>,
    /// Made when it is first wanted, since it reads the system's certificates.
    client: OnceLock<Result<Client, String>>,
}

/// Why a delivery did not arrive.
pub(super) struct Failure {
    pub(super) text: String,
    /// The receiver has said that it is gone for good.
    pub(super) is_final: bool,
    pub(super) retry_after: Option<Duration>,
}

impl Failure {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_final: false, retry_after: None }
    }

    pub(super) fn for_good(self) -> Self {
        Self { is_final: true, ..self }
    }

    /// For a reply that is not a success.
    pub(super) fn of(reply: &Response) -> Self {
        let status = reply.status();
        let note =
            if status.is_redirection() { " Redirects are not followed, so register the new address." } else { "" };
        let seconds = reply.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        Self {
            text: format!("The receiver answered {status}.{note}"),
            is_final: status == StatusCode::GONE,
            retry_after: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        }
    }
}

impl HttpSender {
    pub(crate) fn new(allows_private: bool) -> Self {
        Self {
            allows_private,
            precheck_permits: Arc::new(Semaphore::new(LOOKUPS_FOR_PRECHECKS)),
            client: OnceLock::new(),
        }
    }

    /// Checks an address when it is registered, so that its owner learns at once that it would be refused.
    pub(super) async fn precheck(&self, url: &Url) -> Result<(), NotPublic> {
        if self.allows_private {
            return Ok(());
        }
        address::check_literal(url)?;
        let (Some(name), Ok(permit)) = (url.domain(), Arc::clone(&self.precheck_permits).try_acquire_owned()) else {
            return Ok(());
        };
        match tokio::time::timeout(LOOKUP_TIMEOUT, address::look_up(name.into(), permit)).await {
            Ok(Ok(found)) => address::check_resolved(&found),
            _ => Ok(()),
        }
    }

    /// Gives the reply, whatever its status.
    pub(super) async fn post(
        &self,
        url: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, Failure> {
        let url = address::parse(url).map_err(Failure::new)?;
        if !self.allows_private {
            address::check_literal(&url).map_err(|refusal| Failure::new(refusal.to_string()))?;
        }
        let client = self.client.get_or_init(|| self.new_client()).as_ref().map_err(Failure::new)?;
        let started = Instant::now();
        let reply = fill(client.post(url)).send().await;
        metrics::histogram!(DELIVERY_SECONDS).record(started.elapsed());
        reply.map_err(|error| Failure::new(explain(error)))
    }

    fn new_client(&self) -> Result<Client, String> {
        let permits = Arc::new(Semaphore::new(LOOKUPS_FOR_DIALLING));
        let builder = Client::builder()
            .dns_resolver(Resolver { allows_private: self.allows_private, permits })
            .user_agent(concat!("Sandtable/", env!("CARGO_PKG_VERSION")))
            .timeout(REPLY_TIMEOUT)
            .redirect(redirect::Policy::none())
            // A proxy would dial for us, and so bypass the check of addresses.
            .no_proxy();
        builder.build().map_err(|error| format!("This server cannot send webhooks: {}.", root_cause(&error)))
    }
}

fn explain(error: reqwest::Error) -> String {
    let error = error.without_url();
    match root_cause(&error) {
        _ if error.is_timeout() => format!("The receiver did not answer in {} seconds.", REPLY_TIMEOUT.as_secs()),
        cause if cause.is::<NotPublic>() => cause.to_string(),
        cause => format!("The receiver could not be reached: {cause}.").replace(char::is_control, " "),
    }
}

fn root_cause<'a>(error: &'a (dyn StdError + 'static)) -> &'a (dyn StdError + 'static) {
    error.source().map_or(error, root_cause)
}
