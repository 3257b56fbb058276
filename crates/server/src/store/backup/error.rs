//! Why a backup could not be made or restored. Each message is one line, and complete.

use std::io;

use sqlx::migrate::MigrateError;

use super::Holdings;
use crate::error::StartError;
use crate::store::{DatabaseError, migrating};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackupError {
    #[error(transparent)]
    Connect(#[from] StartError),
    #[error(transparent)]
    Database(DatabaseError),
    #[error("Sandtable has never used this database, so there is nothing to back up; check the URL")]
    Unused,
    #[error(
        "the database was set up by a later release of Sandtable, or by another program; \
         use that release, or check the URL"
    )]
    OtherSchema,
    #[error("cannot write the backup: {0}")]
    Write(io::Error),

    #[error("reading it failed: {0}")]
    Read(io::Error),
    #[error("it is not a Sandtable backup; give a file that `sandtable backup` wrote")]
    NotABackup,
    #[error("it is in backup format {0}, from a later release; upgrade Sandtable")]
    NewerFormat(u32),
    #[error("it is from Sandtable {0:?}, whose tables this release does not know; use that release or a later one")]
    OtherRelease(String),
    #[error("it is cut short, so nothing was restored; copy it again, or use another backup")]
    Truncated,
    #[error("it is damaged, so nothing was restored; copy it again, or use another backup")]
    Damaged,
    #[error("the database is not empty: it has {0}; choose a new database or data directory")]
    NotEmpty(Holdings),
    #[error("the database is not empty: its table {0:?} is not Sandtable's; choose a new database")]
    OtherTable(String),
    #[error("a server is running on the database; stop it first")]
    InUse,
}

impl From<sqlx::Error> for BackupError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}

impl From<MigrateError> for BackupError {
    fn from(error: MigrateError) -> Self {
        migrating::cause(error).into()
    }
}
