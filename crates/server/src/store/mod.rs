//! All the SQL. PostgreSQL is the only thing that nodes share: it orders steps, and it keeps the time.

mod appending;
mod backup;
mod batching;
mod clock;
mod commit;
mod convention_scenarios;
mod conventions;
mod credentials;
mod deliveries;
mod feed;
mod games;
mod keys;
mod news;
mod outages;
mod pool;
mod steps;
mod uploads;
mod webhooks;

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

use sandtable_api::{Seq, Status};
use sqlx::migrate::Migrator;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool};
use tokio::sync::{mpsc, watch};

pub use self::backup::{Backup, BackupError, Holdings};
use self::batching::Queued;
pub(crate) use self::commit::{Commit, Committed};
pub(crate) use self::convention_scenarios::NewCopy;
pub(crate) use self::conventions::{Amendment, ConventionRow, PlayerCredentials};
pub(crate) use self::credentials::{Credential, CredentialChange};
pub(crate) use self::deliveries::{Claim, Cursor, Lease};
pub(crate) use self::games::GameRow;
pub use self::keys::{ApiKey, KeyError};
pub(crate) use self::outages::Outage;
pub(crate) use self::steps::StepRow;
pub(crate) use self::webhooks::{Hook, ListedHook};
use crate::error::{Error, StartError};

const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
const CLOSE_PATIENCE: Duration = Duration::from_secs(2);

/// The database. Clones share one pool of connections.
#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    is_away: watch::Sender<bool>,
    /// Steps that are waiting for the next batch.
    queue: mpsc::UnboundedSender<Queued>,
    /// The milliseconds by which the database's clock is ahead of this machine's.
    clock_offset: Arc<AtomicI64>,
}

impl Store {
    /// Connects, and brings the tables up to date.
    pub async fn connect(url: &str) -> Result<Self, StartError> {
        let (options, connection) = first_connection(url).await?;
        migrate(connection)
            .await
            .map_err(|error| StartError::Migrate { place: place(&options), cause: one_line(&error) })?;

        let place = place(&options);
        let (queue, queued) = mpsc::unbounded_channel();
        let store =
            Self { pool: pool::open(options), is_away: Default::default(), queue, clock_offset: Arc::default() };
        store.measure_clock().await.map_err(|error| StartError::Connect { place, cause: one_line(&error) })?;
        tokio::spawn(store.clone().commit_batches(queued));
        Ok(store)
    }

    /// Closes the connections of every clone, waiting briefly for any that are in use.
    pub async fn close(&self) {
        if tokio::time::timeout(CLOSE_PATIENCE, self.pool.close()).await.is_err() {
            tracing::warn!("left database connections open");
        }
    }
}

/// Not through a pool, which would keep trying and then report only that it had timed out.
async fn first_connection(url: &str) -> Result<(PgConnectOptions, PgConnection), StartError> {
    if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
        return Err(StartError::DatabaseUrl);
    }
    let mut options: PgConnectOptions = url.parse().map_err(|_| StartError::DatabaseUrl)?;
    if options.get_application_name().is_none() {
        options = options.application_name("sandtable");
    }
    let no_connection = |cause| StartError::Connect { place: place(&options), cause };
    let connection = tokio::time::timeout(CONNECT_PATIENCE, options.connect())
        .await
        .map_err(|_| no_connection(format!("no answer in {} seconds", CONNECT_PATIENCE.as_secs())))?
        .map_err(|error| no_connection(one_line(&error)))?;
    Ok((options, connection))
}

fn place(options: &PgConnectOptions) -> String {
    match options.get_socket() {
        Some(folder) => folder.display().to_string(),
        None => format!("{}:{}", options.get_host(), options.get_port()),
    }
}

fn migrator() -> Migrator {
    let mut migrator = sqlx::migrate!("../../migrations");
    // Migrations only add, so this release can run beside a later one.
    migrator.set_ignore_missing(true);
    migrator
}

async fn migrate(mut connection: PgConnection) -> sqlx::Result<()> {
    sqlx::query!("set client_min_messages = warning").execute(&mut connection).await?;
    migrator().run_direct(None, &mut connection, false).await?;
    connection.close().await
}

fn one_line(error: &sqlx::Error) -> String {
    let text = match error {
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        _ => error.to_string(),
    };
    text.replace(char::is_control, " ")
}

/// Whether the same statement might work later.
fn is_transient(error: &sqlx::Error) -> bool {
    /// The SQLSTATE classes of lost connections, a read-only standby, an idle transaction, rollbacks, exhausted
    /// resources and shutdowns, and the states of a database that is closed to connections.
    const STATES: [&str; 9] = ["08", "25006", "25P03", "40", "53", "57", "58", "3D000", "55000"];
    match error {
        sqlx::Error::Database(error) => {
            error.code().is_some_and(|code| STATES.iter().any(|state| code.starts_with(state)))
        }
        sqlx::Error::Io(_)
        | sqlx::Error::Tls(_)
        | sqlx::Error::Protocol(_)
        | sqlx::Error::PoolTimedOut
        | sqlx::Error::PoolClosed => true,
        _ => false,
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        if is_transient(&error) { Self::unavailable(error) } else { Self::internal(error) }
    }
}

/// A step's number as a column holds it. No game gets near the limit, so a larger one just finds nothing.
fn seq_column(seq: Seq) -> i32 {
    i32::try_from(seq.0).unwrap_or(i32::MAX)
}

fn seq_from(column: i32) -> Seq {
    Seq(column.cast_unsigned())
}

fn status_column(status: Status) -> &'static str {
    match status {
        Status::Finished => "finished",
        Status::Paused => "paused",
        _ => "playing",
    }
}
