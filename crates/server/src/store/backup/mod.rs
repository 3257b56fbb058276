//! Backups: every row as it was at one moment, in a file that later releases, and any PostgreSQL, can take in.
//!
//! The tables differ from one release to the next, so no query here can be checked at build time.

mod error;
mod file;
mod holdings;
mod restoring;
mod schema;
mod writing;

use std::io::{Read, Write};

use sandtable_api::Time;
use sqlx::PgConnection;

pub use self::error::BackupError;
use self::file::{Manifest, Reader};
pub use self::holdings::Holdings;
use super::first_connection;

type Result<T> = std::result::Result<T, BackupError>;

/// A backup that has been recognised, and not yet read through. Reading and writing one block the thread.
pub struct Backup {
    manifest: Manifest,
    rows: Reader,
}

impl Backup {
    /// Backs up the database at `url`. It changes nothing, migrates nothing, and holds up no game.
    pub async fn write(url: &str, file: impl Write) -> Result<Holdings> {
        writing::write(&mut connect(url).await?, file).await
    }

    pub fn open(file: impl Read + 'static) -> Result<Self> {
        let (manifest, rows) = Reader::open(Box::new(file))?;
        if !schema::are_ours(&manifest.migrations) {
            return Err(BackupError::OtherRelease(manifest.release));
        }
        Ok(Self { manifest, rows })
    }

    pub fn made_at(&self) -> Time {
        self.manifest.made_at
    }

    /// Fills the empty database at `url` and brings it up to date, in one transaction.
    pub async fn restore(mut self, url: &str) -> Result<Holdings> {
        restoring::restore(&mut connect(url).await?, &self.manifest, &mut self.rows).await
    }
}

/// A club's whole history may take longer than the limits that suit its requests.
async fn connect(url: &str) -> Result<PgConnection> {
    let (_, mut connection) = first_connection(url).await?;
    sqlx::raw_sql(
        "set client_min_messages = warning; set statement_timeout = 0; set idle_in_transaction_session_timeout = 0",
    )
    .execute(&mut connection)
    .await?;
    Ok(connection)
}
