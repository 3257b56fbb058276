//! Starts the server again whenever it ends, as it does when a full disk stops its write-ahead log.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::Error;
use crate::address::Address;
use crate::server::{Launcher, Server};

const MIN_BACKOFF: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(10);
/// A server that ends sooner than this after its start is still failing, so the backoff goes on growing.
const STABLE_AFTER: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(crate) struct Supervisor {
    launcher: Launcher,
    /// `None` between one server's end and the next one's start.
    server: Option<Server>,
}

impl Supervisor {
    pub(crate) async fn start(launcher: Launcher, address: &Address) -> Result<Self, Error> {
        Ok(Self { server: Some(launcher.start(address).await?), launcher })
    }

    pub(crate) async fn keep_running(&mut self, address: &Address) -> Infallible {
        let mut backoff = MIN_BACKOFF;
        loop {
            if let Some(server) = &mut self.server {
                let started = Instant::now();
                let cause = server.wait().await.map_or_else(|error| error.to_string(), |status| status.to_string());
                let log = self.launcher.home.log();
                tracing::error!(cause, ?log, "the embedded database has ended, and will be restarted");
                self.server = None;
                if started.elapsed() >= STABLE_AFTER {
                    backoff = MIN_BACKOFF;
                }
            }
            sleep(backoff).await;
            backoff = MAX_BACKOFF.min(backoff * 2);
            match self.launcher.start(address).await {
                Ok(server) => {
                    tracing::info!("the embedded database has been restarted");
                    self.server = Some(server);
                }
                Err(cause) => tracing::error!(%cause, retry_in = ?backoff, "the embedded database did not restart"),
            }
        }
    }

    pub(crate) async fn stop(self) -> Result<(), Error> {
        match self.server {
            Some(server) => server.stop().await,
            None => Ok(()),
        }
    }
}
