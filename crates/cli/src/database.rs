//! Chooses between an outside database and the embedded one, and opens and closes it.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::BoolishValueParser;
use sandtable_postgres::{Postgres, Settings};
use sandtable_server::Store;

use crate::logging;

#[derive(clap::Args)]
#[command(next_help_heading = "Database")]
#[group(id = "database")]
pub(crate) struct Arguments {
    /// An outside PostgreSQL [default: DATABASE_URL, or else the embedded database]
    #[arg(long, global = true, value_name = "URL", env = "SANDTABLE_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
    /// Where the embedded database lives [default: `sandtable` in the user's data directory]
    #[arg(long, global = true, value_name = "DIR", env = "SANDTABLE_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// Download PostgreSQL for the embedded database, even if the system has one
    #[arg(long, global = true, env = "SANDTABLE_IGNORE_SYSTEM_POSTGRES", value_parser = BoolishValueParser::new())]
    ignore_system_postgres: bool,
}

/// What to do if another process is running the embedded database.
#[derive(Clone, Copy)]
pub(crate) enum IfRunning {
    Refuse,
    Share,
}

/// A database that is running, and may have no tables yet.
pub(crate) enum Running {
    Outside { url: String },
    Embedded(Postgres),
}

pub(crate) struct Database {
    pub(crate) store: Store,
    running: Running,
}

impl Arguments {
    /// Connects and migrates.
    pub(crate) async fn open(self, if_running: IfRunning) -> Result<Database> {
        let running = self.start(if_running).await?;
        Ok(Database { store: Store::connect(running.url()).await?, running })
    }

    pub(crate) async fn start(self, if_running: IfRunning) -> Result<Running> {
        if let Some(url) = self.outside_url() {
            if self.data_dir.is_some() {
                logging::warn("the data directory is not used, because a database URL is set");
            }
            return Ok(Running::Outside { url });
        }
        let data_dir = self.data_dir()?;
        let settings = Settings { data_dir: data_dir.clone(), ignore_system: self.ignore_system_postgres };
        let embedded = match if_running {
            IfRunning::Refuse => Postgres::start(settings).await?,
            IfRunning::Share => Postgres::attach_or_start(settings).await?,
        };
        tracing::info!(data_dir = &*data_dir.to_string_lossy(), "the embedded database is running");
        Ok(Running::Embedded(embedded))
    }

    /// For a command that only reads, and so should not answer a mistyped folder by making a database in it.
    pub(crate) fn ensure_exists(&self) -> Result<()> {
        if self.outside_url().is_none() {
            let data_dir = self.data_dir()?;
            ensure!(
                Postgres::exists(&data_dir)?,
                "there is no database in {data_dir:?}; give the server's --data-dir or --database-url"
            );
        }
        Ok(())
    }

    fn outside_url(&self) -> Option<String> {
        [self.database_url.clone(), env::var("DATABASE_URL").ok()].into_iter().flatten().find(|url| !url.is_empty())
    }

    fn data_dir(&self) -> Result<PathBuf> {
        self.data_dir.clone().map_or_else(default_data_dir, Ok)
    }
}

impl Running {
    pub(crate) fn url(&self) -> &str {
        match self {
            Self::Outside { url } => url,
            Self::Embedded(embedded) => embedded.url(),
        }
    }

    /// Stops the embedded database, if this process started it.
    pub(crate) async fn leave(self) -> Result<()> {
        if let Self::Embedded(embedded) = self {
            embedded.stop().await?;
        }
        Ok(())
    }
}

impl Database {
    pub(crate) async fn close(self) -> Result<()> {
        self.store.close().await;
        self.running.leave().await
    }
}

fn default_data_dir() -> Result<PathBuf> {
    let users = dirs::data_dir().context("this user has no home directory; give --data-dir or --database-url")?;
    Ok(users.join("sandtable"))
}
