//! Downloads pinned packages into memory and checks them, showing progress on standard error.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use reqwest::{Client, ClientBuilder};
use sha2::{Digest, Sha256};

use super::pins::{Pin, VERSION};
use super::{CHANNEL, DownloadError};

const ATTEMPTS: u32 = 3;
const RETRY_DELAY: Duration = Duration::from_millis(500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct Source {
    /// Ends with a slash.
    channel_url: String,
    client: Client,
    progress: ProgressBar,
}

impl Source {
    pub(super) fn new(channel_url: &str, client: ClientBuilder, progress: ProgressBar) -> Result<Self, DownloadError> {
        let client = client.user_agent(concat!("sandtable/", env!("CARGO_PKG_VERSION")));
        let client = client.connect_timeout(CONNECT_TIMEOUT).read_timeout(READ_TIMEOUT).build()?;
        Ok(Self { channel_url: channel_url.to_owned(), client, progress })
    }

    pub(super) async fn fetch_all(&self, pins: &[Pin]) -> Result<Vec<Vec<u8>>, DownloadError> {
        let mut archives = Vec::new();
        for pin in pins {
            archives.push(self.fetch_with_retries(pin).await?);
        }
        Ok(archives)
    }

    async fn fetch_with_retries(&self, pin: &Pin) -> Result<Vec<u8>, DownloadError> {
        let position = self.progress.position();
        for _ in 1..ATTEMPTS {
            match self.fetch(pin).await {
                Err(DownloadError::Network(_)) => self.progress.set_position(position),
                outcome => return outcome,
            }
            tokio::time::sleep(RETRY_DELAY).await;
        }
        self.fetch(pin).await
    }

    async fn fetch(&self, pin: &Pin) -> Result<Vec<u8>, DownloadError> {
        let url = format!("{}{}", self.channel_url, pin.path);
        let mut response = self.client.get(url).send().await?.error_for_status()?;
        let mut archive = Vec::new();
        while archive.len() as u64 <= pin.size
            && let Some(chunk) = response.chunk().await?
        {
            archive.extend_from_slice(&chunk);
            self.progress.inc(chunk.len() as u64);
        }
        if Sha256::digest(&archive)[..] != pin.sha256 {
            return Err(DownloadError::Mismatch(pin.path.clone()));
        }
        Ok(archive)
    }
}

/// The bar is drawn only on a terminal, so a line of text comes first.
pub(super) fn announce(pins: &[Pin]) -> ProgressBar {
    let bytes = pins.iter().map(|pin| pin.size).sum();
    // A closed standard error is no reason to fail.
    let _ = writeln!(io::stderr(), "Downloading PostgreSQL {} from {CHANNEL} ({}), once", VERSION.0, HumanBytes(bytes));
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(bytes).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The outer errors say only that a request failed; the innermost says why.
impl From<reqwest::Error> for DownloadError {
    fn from(error: reqwest::Error) -> Self {
        let mut cause: &dyn Error = &error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        Self::Network(cause.to_string())
    }
}
