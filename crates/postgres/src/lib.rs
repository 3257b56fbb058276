//! A private, real PostgreSQL in a data directory, which lives as long as the process that started it.
//! `docs/embedded-database.md` is its manual.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

#[cfg(not(unix))]
compile_error!("the embedded database needs a Unix-like system; on Windows, use WSL or Docker");

mod account;
mod address;
mod binaries;
mod cluster;
#[cfg(feature = "download")]
mod download;
mod error;
mod home;
mod lock;
mod process;
mod server;
mod supervisor;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::account::Account;
use crate::address::Address;
use crate::binaries::Binaries;
pub use crate::error::Error;
use crate::home::Home;
use crate::lock::Lock;
use crate::server::Launcher;
use crate::supervisor::Supervisor;

/// A process that has just been killed keeps its locks until the kernel has finished with it.
const OWNER_EXIT_TIMEOUT: Duration = Duration::from_secs(2);

/// Where the database lives, and where its binaries may come from.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Created if missing. Everything goes in its `postgres` folder, so it may hold other things too.
    pub data_dir: PathBuf,
    /// Use the downloaded PostgreSQL even when the system has one.
    pub ignore_system: bool,
    /// How long to wait for PostgreSQL to accept connections. With `None`, recovery may take as long as it needs.
    pub timeout: Option<Duration>,
}

/// A running database. Dropping one that this process started stops it in the background.
#[derive(Debug)]
pub struct Postgres {
    address: Address,
    role: Role,
}

#[derive(Debug)]
enum Role {
    Owner { supervisor: Box<Supervisor>, _ownership: Lock },
    Guest,
}

impl Postgres {
    /// Starts the database, creating it the first time, and returns once it accepts connections.
    /// Fails with [`Error::InUse`] if another process is running it.
    pub async fn start(settings: Settings) -> Result<Self, Error> {
        let home = Home::create(&settings.data_dir)?;
        match home.claim(OWNER_EXIT_TIMEOUT).await? {
            Some(ownership) => Self::start_as_owner(&home, ownership, &settings).await,
            None => Err(Error::InUse { data_dir: settings.data_dir }),
        }
    }

    /// For short commands: reaches the database that another process is running, or else starts it.
    pub async fn attach_or_start(settings: Settings) -> Result<Self, Error> {
        let home = Home::create(&settings.data_dir)?;
        let address = Address::of(&home)?;
        let began = Instant::now();
        // The owner may be installing, recovering or restarting it, or may be about to give up its claim.
        loop {
            if let Some(ownership) = home.claim(lock::POLL_INTERVAL).await? {
                return Self::start_as_owner(&home, ownership, &settings).await;
            }
            if server::ready_pid(&home, &address).await.is_some() {
                return Ok(Self { address, role: Role::Guest });
            }
            if let Some(waited) = settings.timeout.filter(|timeout| began.elapsed() >= *timeout) {
                return Err(Error::NotReady { waited, log: home.log() });
            }
        }
    }

    /// Whether a database has been created in that data directory. Asking creates nothing.
    pub fn exists(data_dir: &Path) -> Result<bool, Error> {
        Ok(cluster::version(&Home::within(data_dir)?)?.is_some())
    }

    /// A URL for sqlx or `psql`, good for this user's processes while `self` lives. It names a superuser.
    pub fn url(&self) -> &str {
        self.address.url()
    }

    /// Starts the database again whenever it ends, for as long as this is polled. A guest leaves that to the owner.
    pub async fn keep_running(&mut self) -> Infallible {
        match &mut self.role {
            Role::Owner { supervisor, .. } => supervisor.keep_running(&self.address).await,
            Role::Guest => std::future::pending().await,
        }
    }

    /// Ends any sessions, shuts down cleanly and waits. Leaves alone a database that another process started.
    pub async fn stop(self) -> Result<(), Error> {
        match self.role {
            Role::Owner { supervisor, _ownership } => supervisor.stop().await,
            Role::Guest => Ok(()),
        }
    }

    async fn start_as_owner(home: &Home, ownership: Lock, settings: &Settings) -> Result<Self, Error> {
        let version = cluster::version(home)?;
        let account = Account::for_cluster(&home.cluster())?;
        let binaries = Binaries::choose(version, settings.ignore_system, account).await?;
        let address = Address::of(home)?;
        home.clean_up()?;
        if version.is_none() {
            cluster::create(home, &binaries, account).await?;
        }
        let launcher = Launcher { home: home.clone(), binaries, account, timeout: settings.timeout };
        let supervisor = Box::new(Supervisor::start(launcher, &address).await?);
        Ok(Self { address, role: Role::Owner { supervisor, _ownership: ownership } })
    }
}
