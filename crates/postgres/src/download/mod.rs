//! Installs conda-forge's PostgreSQL, once, into the user's cache.

mod cache;
mod fetch;
mod pins;
#[cfg(test)]
mod tests;
mod unpack;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use rattler_conda_types::{Channel, ChannelConfig};

use self::fetch::Source;
use self::pins::Pin;
use crate::account::Account;
use crate::binaries::Major;
use crate::lock::Lock;

const CHANNEL: &str = "conda-forge";
/// How long to wait for another process to finish installing.
const INSTALL_TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// Each completes the sentence "PostgreSQL is needed, none was found, and …".
#[derive(Debug, thiserror::Error)]
pub(crate) enum DownloadError {
    #[error("Sandtable downloads it only on Linux x86-64, not on macOS or Arm")]
    Platform,
    #[error("the download is version {}", pins::VERSION.0)]
    Version,
    #[error("there is no cache to download to (set HOME or XDG_CACHE_HOME)")]
    NoCache,
    #[error("it could not be installed in {path:?} (XDG_CACHE_HOME chooses another place): {cause}")]
    Cache { path: PathBuf, cause: io::Error },
    #[error("downloading from {CHANNEL} failed: {0}")]
    Network(String),
    #[error("the download of {0} does not match its pinned size and SHA-256")]
    Mismatch(String),
}

/// The folder that holds the programs, installed first if need be.
pub(crate) async fn binaries(wanted: Option<Major>, account: Account) -> Result<PathBuf, DownloadError> {
    let pins = pins::for_this_platform().ok_or(DownloadError::Platform)?;
    if wanted.is_some_and(|wanted| wanted != pins::VERSION) {
        return Err(DownloadError::Version);
    }
    let cache = cache::folder(account).ok_or(DownloadError::NoCache)?;
    let connect = || {
        let channel = Channel::from_name(CHANNEL, &ChannelConfig::default_with_root_dir(PathBuf::new()));
        Source::new(channel.base_url.as_str(), reqwest::Client::builder(), fetch::announce(&pins))
    };
    Ok(install_once(&cache, &pins, connect).await?.join("bin"))
}

/// Builds the installation under another name and renames it, so that one which exists is complete.
async fn install_once(
    cache: &Path,
    pins: &[Pin],
    connect: impl FnOnce() -> Result<Source, DownloadError>,
) -> Result<PathBuf, DownloadError> {
    let prefix = cache.join(cache::installation_name(cache, pins));
    if prefix.is_dir() {
        return Ok(prefix);
    }
    let in_cache = |cause| DownloadError::Cache { path: cache.to_owned(), cause };
    cache::create(cache).map_err(in_cache)?;
    let lock = Lock::acquire(&cache.join("install.lock"), INSTALL_TIMEOUT).await.map_err(in_cache)?;
    let lock = lock.ok_or_else(|| in_cache(io::Error::other("another process has not finished installing there")))?;
    if prefix.is_dir() {
        return Ok(prefix);
    }
    let archives = connect()?.fetch_all(pins).await?;
    let staging = cache.join("unfinished");
    let installing = tokio::task::spawn_blocking(move || {
        // Held here because this thread runs on even if the caller gives up.
        let _lock = lock;
        if staging.exists() {
            fs::remove_dir_all(&staging)?;
        }
        for archive in archives {
            unpack::package(&archive, &staging, &prefix)?;
        }
        cache::publish(&staging, &prefix)?;
        Ok(prefix)
    });
    installing.await.unwrap_or_else(|panic| Err(io::Error::other(panic))).map_err(in_cache)
}
