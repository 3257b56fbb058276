//! All the SQL. PostgreSQL is the only thing that nodes share: it orders steps, and it keeps the time.

mod appending;
mod backup;
mod batching;
mod clock;
mod commit;
mod connecting;
mod convention_scenarios;
mod conventions;
mod credentials;
mod deliveries;
mod devices;
mod feed;
mod games;
mod inventory;
mod keys;
mod migrating;
mod notify;
mod outages;
mod pool;
mod steps;
mod tls;
mod uploads;
mod watchdog;
mod webhooks;

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

use sandtable_api::{Seq, Status};
use sqlx::PgPool;
use tokio::sync::{mpsc, watch};

pub use self::backup::{Backup, BackupError, Holdings, Restored};
use self::batching::Queued;
pub(crate) use self::commit::{Commit, Committed, MAX_CONFLICTS};
use self::connecting::{first_connection, place};
pub(crate) use self::convention_scenarios::NewCopy;
pub(crate) use self::conventions::{Amendment, ConventionRow, PlayerCredentials};
pub(crate) use self::credentials::{Credential, CredentialChange};
pub(crate) use self::deliveries::{Claim, Cursor, Lease};
pub(crate) use self::games::GameRow;
pub use self::inventory::{InventoryError, Item, Kind, Selection};
pub use self::keys::{ApiKey, KeyError};
pub(crate) use self::outages::Outage;
pub use self::pool::Usage;
pub(crate) use self::steps::StepRow;
pub use self::watchdog::{Unresponsive, Watchdog};
pub(crate) use self::webhooks::{Hook, ListedHook};
use crate::error::{Error, StartError};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

const LOCK_TIMED_OUT: &str = "55P03";
const NOT_PERMITTED: &str = "42501";
const READ_ONLY: &str = "25006";

/// The database. Clones share one pool of connections.
#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    is_down: watch::Sender<bool>,
    /// Steps that are waiting for the next batch.
    queue: mpsc::UnboundedSender<Queued>,
    /// The milliseconds by which the database's clock is ahead of this machine's.
    clock_offset: Arc<AtomicI64>,
}

/// Why a command's work on the store failed, in one line.
#[derive(Debug, thiserror::Error)]
#[error("the database failed: {0}")]
pub struct DatabaseError(String);

impl From<sqlx::Error> for DatabaseError {
    fn from(error: sqlx::Error) -> Self {
        Self(one_line(&error))
    }
}

impl Store {
    /// Connects, and brings the tables up to date.
    pub async fn connect(url: &str, usage: Usage, watchdog: &Watchdog) -> Result<Self, StartError> {
        let (options, connection) = first_connection(url, watchdog).await?;
        let place = place(&options);
        let not_migrated = |error| StartError::Migrate { place: place.clone(), cause: one_line(&error) };
        migrating::migrate(connection, watchdog).await.map_err(not_migrated)?;
        let (queue, queued) = mpsc::unbounded_channel();
        let pool = pool::open(options, usage, watchdog);
        let store = Self { pool, is_down: Default::default(), queue, clock_offset: Arc::default() };
        let not_connected = |error| StartError::Connect { place: place.clone(), cause: one_line(&error) };
        store.measure_clock().await.map_err(not_connected)?;
        tokio::spawn(store.clone().commit_batches(queued));
        Ok(store)
    }

    /// Closes the connections of every clone, waiting briefly for any that are in use.
    pub async fn close(&self) {
        if tokio::time::timeout(CLOSE_TIMEOUT, self.pool.close()).await.is_err() {
            tracing::warn!("left database connections open");
        }
    }
}

fn one_line(error: &sqlx::Error) -> String {
    let text = match error {
        sqlx::Error::Database(refusal) if has_state(error, &[NOT_PERMITTED]) => format!(
            "{}; connect as the role that owns the database and its tables, or give this one their privileges \
             and BYPASSRLS",
            refusal.message()
        ),
        _ if has_state(error, &[LOCK_TIMED_OUT]) => {
            "another process has kept it locked, as a restore or an upgrade does; try again when that has ended".into()
        }
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        sqlx::Error::PoolTimedOut => format!("it gave no connection in {} seconds", CONNECT_TIMEOUT.as_secs()),
        _ => error.to_string(),
    };
    text.replace(char::is_control, " ")
}

/// Whether PostgreSQL answered with one of these SQLSTATEs, or classes of them.
fn has_state(error: &sqlx::Error, states: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| states.iter().any(|state| code.starts_with(state)))
}

/// Whether the same statement might work later.
fn is_transient(error: &sqlx::Error) -> bool {
    /// The SQLSTATE classes of lost connections, a read-only standby, an idle transaction, rollbacks, exhausted
    /// resources and shutdowns, and the states of a database that is closed to connections.
    const STATES: [&str; 9] = ["08", READ_ONLY, "25P03", "40", "53", "57", "58", "3D000", "55000"];
    match error {
        sqlx::Error::Database(_) => has_state(error, &STATES),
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
        if has_state(&error, &[READ_ONLY, NOT_PERMITTED]) {
            Self::database_refused(one_line(&error))
        } else if is_transient(&error) {
            Self::unavailable(error)
        } else {
            Self::internal(error)
        }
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
