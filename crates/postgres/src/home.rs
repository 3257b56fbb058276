//! The database's folder inside the data directory, and the files in it.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::Error;
use crate::lock::Lock;

pub(crate) const OWNER_ONLY: u32 = 0o700;
const STAGING_PREFIX: &str = "unfinished-";

/// Closed to other users, even to the one that PostgreSQL runs as on root's behalf.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    path: PathBuf,
}

impl Home {
    pub(crate) fn within(data_dir: &Path) -> Result<Self, Error> {
        Ok(Self { path: std::path::absolute(data_dir).map_err(Error::at(data_dir))?.join("postgres") })
    }

    pub(crate) fn create(data_dir: &Path) -> Result<Self, Error> {
        let home = Self::within(data_dir)?;
        DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(&home.path).map_err(Error::at(data_dir))?;
        Ok(home)
    }

    /// PostgreSQL's own data directory, which also holds the socket.
    pub(crate) fn cluster(&self) -> PathBuf {
        self.path.join("cluster")
    }

    /// Takes the right to run the database. `None` if another process keeps it for longer than `max_wait`.
    pub(crate) async fn claim(&self, max_wait: Duration) -> Result<Option<Lock>, Error> {
        let path = self.path.join("lock");
        Lock::acquire(&path, max_wait).await.map_err(Error::at(&path))
    }

    /// A new folder to build a cluster in. Its name is unique because an interrupted `initdb` may still be running.
    pub(crate) fn staging(&self) -> Result<TempDir, Error> {
        tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(&self.path).map_err(Error::at(&self.path))
    }

    /// Turns a finished staging folder into the cluster. A rename cannot replace a folder that has files in it.
    pub(crate) fn promote(&self, staging: TempDir) -> Result<(), Error> {
        let cluster = self.cluster();
        fs::rename(staging.keep(), &cluster).map_err(Error::at(&cluster))?;
        File::open(&self.path).and_then(|folder| folder.sync_all()).map_err(Error::at(&self.path))
    }

    /// Clears away interrupted attempts to create the cluster, and sets the last run's log aside.
    pub(crate) fn clean_up(&self) -> Result<(), Error> {
        for entry in fs::read_dir(&self.path).map_err(Error::at(&self.path))?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX) {
                // If its `initdb` is still writing, this can fail. The next start tries again.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        match fs::rename(self.log(), self.path.join("log.previous")) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::at(&self.path)(cause)),
            _ => Ok(()),
        }
    }

    pub(crate) fn open_log(&self) -> Result<File, Error> {
        let path = self.log();
        File::options().create(true).append(true).open(&path).map_err(Error::at(&path))
    }

    pub(crate) fn log_length(&self) -> usize {
        fs::metadata(self.log()).ok().and_then(|log| log.len().try_into().ok()).unwrap_or_default()
    }

    /// The error for a program that exited too soon, with the line of the log that best says why. The first `earlier`
    /// bytes of the log are from before it ran.
    pub(crate) fn failure(&self, action: &'static str, earlier: usize) -> Error {
        let log = fs::read(self.log()).unwrap_or_default();
        let log = String::from_utf8_lossy(log.get(earlier..).unwrap_or_default());
        let error_in = |line| ["FATAL:", "PANIC:", "error:"].iter().find_map(|mark| str::split_once(line, mark));
        let first_error = log.lines().find_map(error_in).map(|(_, reason)| reason);
        let reason = first_error.or(log.lines().last()).unwrap_or("it logged nothing, so its disk may be full");
        Error::Failed { action, reason: reason.trim().to_owned(), log: self.log() }
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.path.join("log")
    }
}
