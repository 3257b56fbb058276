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

pub use self::error::BackupError;
use self::file::{Manifest, Reader};
pub use self::holdings::Holdings;
use super::{Watchdog, first_connection};

type Result<T> = std::result::Result<T, BackupError>;

/// A backup that has been recognised, and not yet read through. Reading and writing one block the thread.
pub struct Backup {
    manifest: Manifest,
    rows: Reader,
}

pub struct Restored {
    pub holdings: Holdings,
    pub paused_webhooks: u64,
}

impl Backup {
    /// Backs up the database at `url`. It changes nothing, migrates nothing, and holds up no game.
    pub async fn write(url: &str, file: impl Write, watchdog: &Watchdog) -> Result<Holdings> {
        let (_, mut connection) = first_connection(url, watchdog).await?;
        writing::write(&mut connection, file, watchdog).await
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
    pub async fn restore(mut self, url: &str, watchdog: &Watchdog) -> Result<Restored> {
        let (_, mut connection) = first_connection(url, watchdog).await?;
        restoring::restore(&mut connection, &self.manifest, &mut self.rows, watchdog).await
    }
}
