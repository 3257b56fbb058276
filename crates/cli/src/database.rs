//! Chooses between an outside database and the embedded one, and opens and closes it.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use sandtable_postgres::{Postgres, Settings};
use sandtable_server::Store;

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

pub(crate) struct Database {
    pub(crate) store: Store,
    embedded: Option<Postgres>,
}

impl Arguments {
    /// Connects and migrates.
    pub(crate) async fn open(self, if_running: IfRunning) -> Result<Database> {
        let urls = [self.database_url, env::var("DATABASE_URL").ok()];
        if let Some(url) = urls.into_iter().flatten().find(|url| !url.is_empty()) {
            return Ok(Database { store: Store::connect(&url).await?, embedded: None });
        }
        let data_dir = self.data_dir.map_or_else(default_data_dir, Ok)?;
        let settings = Settings { data_dir: data_dir.clone(), ignore_system: self.ignore_system_postgres };
        let embedded = match if_running {
            IfRunning::Refuse => Postgres::start(settings).await?,
            IfRunning::Share => Postgres::attach_or_start(settings).await?,
        };
        tracing::info!(?data_dir, "the embedded database is running");
        Ok(Database { store: Store::connect(embedded.url()).await?, embedded: Some(embedded) })
    }
}

impl Database {
    pub(crate) async fn close(self) -> Result<()> {
        self.store.close().await;
        if let Some(embedded) = self.embedded {
            embedded.stop().await?;
        }
        Ok(())
    }
}

fn default_data_dir() -> Result<PathBuf> {
    let users = dirs::data_dir().context("this user has no home directory; give --data-dir or --database-url")?;
    Ok(users.join("sandtable"))
}
