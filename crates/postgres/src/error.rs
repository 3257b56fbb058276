//! What can go wrong. Each error is one line that ends with what to do; paths are quoted so that they keep to it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const HOW_TO_INSTALL: &str = "install it (`apt install postgresql`, `dnf install postgresql-server` or \
    `brew install postgresql`) and try again, or set DATABASE_URL";

/// Why the database could not be started or stopped. The message is complete: there is no `source` to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot use {path:?}: {cause}; choose a data directory that this user can write to")]
    DataDir { path: PathBuf, cause: io::Error },

    #[error("another Sandtable process is using the data directory {data_dir:?}; stop it, or choose another directory")]
    InUse { data_dir: PathBuf },

    #[error("{path:?} has files but no valid PG_VERSION; restore it from a backup, or move it away to start afresh")]
    NotADatabase { path: PathBuf },

    #[error("PostgreSQL {wanted} is needed, and {reason}; {HOW_TO_INSTALL}")]
    NoBinaries { wanted: String, reason: String },

    #[error("PostgreSQL cannot run as root, and {reason}; run Sandtable as an ordinary user")]
    Root { reason: &'static str },

    #[error("cannot make a short path to the database's socket: {cause}; choose a data directory with a shorter path")]
    SocketPath { cause: io::Error },

    #[error("cannot run {program:?}: {cause}; check that it is installed and that this user can start processes")]
    Run { program: PathBuf, cause: io::Error },

    #[error("PostgreSQL could not {action}: {reason}; read {log:?} for the details")]
    Failed { action: &'static str, reason: String, log: PathBuf },

    #[error(
        "the embedded database is not accepting connections after {} seconds; check that its disk is not full and \
         read {log:?}, or raise --database-timeout if it is still starting",
        waited.as_secs()
    )]
    NotReady { waited: Duration, log: PathBuf },

    #[error("an earlier PostgreSQL is still running in {path:?}; end the process that its postmaster.pid names")]
    StillRunning { path: PathBuf },
}

impl Error {
    /// For `map_err`, on a file operation inside the data directory.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::DataDir { path: path.to_owned(), cause }
    }
}
