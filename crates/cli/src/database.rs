//! Chooses between an outside database and the embedded one, opens and closes it, and limits every wait for it.

use std::convert::Infallible;
use std::path::{self, PathBuf};
use std::time::Duration;
use std::{env, future};

use anyhow::{Context, Result, ensure};
use clap::builder::BoolishValueParser;
use sandtable_postgres::{Postgres, Settings};
use sandtable_server::{Store, Usage, Watchdog};
use url::Url;

use crate::logging;

const URL_VARIABLE: &str = "SANDTABLE_DATABASE_URL";
const MAX_TIMEOUT_SECONDS: u64 = 24 * 60 * 60;

#[derive(clap::Args)]
#[command(next_help_heading = "Database")]
#[group(id = "database")]
pub(crate) struct Arguments {
    /// An outside PostgreSQL [default: DATABASE_URL, or else the embedded database]
    #[arg(long, global = true, value_name = "URL", env = URL_VARIABLE, hide_env_values = true)]
    database_url: Option<String>,
    /// Where the embedded database lives [default: `sandtable` in the user's data directory]
    #[arg(long, global = true, value_name = "DIR", env = "SANDTABLE_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// Download PostgreSQL for the embedded database, even if the system has one
    #[arg(long, global = true, env = "SANDTABLE_IGNORE_SYSTEM_POSTGRES", value_parser = BoolishValueParser::new())]
    ignore_system_postgres: bool,
    /// How long a command, or a server that is starting, waits for any one answer from the database
    #[arg(long, global = true, value_name = "SECONDS", env = "SANDTABLE_DATABASE_TIMEOUT", default_value = "20")]
    #[arg(value_parser = seconds)]
    database_timeout: Duration,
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

/// A server's database.
pub(crate) struct Database {
    pub(crate) store: Store,
    pub(crate) watchdog: Watchdog,
    pub(crate) running: Running,
}

impl Arguments {
    /// For a server: connects and migrates. The embedded database may take as long as it needs to recover.
    pub(crate) async fn open_for_node(self, connections: u32) -> Result<Database> {
        let (running, watchdog) = (self.start(IfRunning::Refuse, None).await?, Watchdog::new(self.database_timeout));
        let store = watchdog.guard(Store::connect(running.url(), Usage::Node { connections }, &watchdog)).await??;
        Ok(Database { store, watchdog, running })
    }

    /// For a command: migrates, does `work` and closes. Each call to the store gets the whole timeout, so a job of
    /// any size can be done in batches.
    pub(crate) async fn with_store<T>(&self, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
        self.with_url(IfRunning::Share, async |url, watchdog| {
            let store = Store::connect(url, Usage::Command, watchdog).await?;
            let done = work(&store).await;
            store.close().await;
            done
        })
        .await
    }

    /// For a command that makes its own connection. It fails if the database stops answering.
    pub(crate) async fn with_url<T>(
        &self,
        if_running: IfRunning,
        work: impl AsyncFnOnce(&str, &Watchdog) -> Result<T>,
    ) -> Result<T> {
        let running = self.start(if_running, Some(self.database_timeout)).await?;
        let watchdog = Watchdog::new(self.database_timeout);
        let done = watchdog.guard(work(running.url(), &watchdog)).await;
        let left = running.leave().await;
        let done = done??;
        // Failing here would hide work that has been done.
        if let Err(error) = left {
            logging::warn(&format!("{error:#}"));
        }
        Ok(done)
    }

    /// A line for a shell that runs `command` on this database. A URL that holds a password is shown as `URL`.
    pub(crate) fn command_line(&self, command: &str) -> Result<String> {
        let is_in_variable = self.database_url == env::var(URL_VARIABLE).ok();
        let (flag, value) = match (self.outside_url(), &self.data_dir) {
            (Some(url), _) if !is_in_variable => {
                ("--database-url", if has_password(&url) { "URL".into() } else { url })
            }
            (None, Some(folder)) => ("--data-dir", path::absolute(folder)?.display().to_string()),
            _ => return Ok(format!("sandtable {command}")),
        };
        Ok(format!("sandtable {command} {flag} {}", shlex::try_quote(&value)?))
    }

    async fn start(&self, if_running: IfRunning, timeout: Option<Duration>) -> Result<Running> {
        if let Some(url) = self.outside_url() {
            if self.data_dir.is_some() {
                logging::warn("the data directory is not used, because a database URL is set");
            }
            return Ok(Running::Outside { url });
        }
        let data_dir = self.data_dir()?;
        let settings = Settings { data_dir: data_dir.clone(), ignore_system: self.ignore_system_postgres, timeout };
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
    fn url(&self) -> &str {
        match self {
            Self::Outside { url } => url,
            Self::Embedded(embedded) => embedded.url(),
        }
    }

    /// Restarts the embedded database whenever it ends.
    pub(crate) async fn keep_running(&mut self) -> Infallible {
        match self {
            Self::Outside { .. } => future::pending().await,
            Self::Embedded(embedded) => embedded.keep_running().await,
        }
    }

    /// Stops the embedded database, if this process started it.
    async fn leave(self) -> Result<()> {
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

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (1..=MAX_TIMEOUT_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs).ok_or(format!("give whole seconds, from 1 to {MAX_TIMEOUT_SECONDS}"))
}

fn has_password(url: &str) -> bool {
    let names_one = |url: &Url| url.query_pairs().any(|(name, _)| name.ends_with("password"));
    Url::parse(url).ok().is_none_or(|url| url.password().is_some() || names_one(&url))
}

fn default_data_dir() -> Result<PathBuf> {
    let users = dirs::data_dir().context("this user has no home directory; give --data-dir or --database-url")?;
    Ok(users.join("sandtable"))
}
