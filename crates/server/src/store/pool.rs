//! The connection pool, and a health check so that no request waits for a connection while the database is down.

use std::time::Duration;

use sqlx::pool::{PoolConnection, PoolConnectionMetadata};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, PgPool, Postgres, Row, SqlSafeStr, Transaction};
use tokio::time::{sleep, timeout};

use super::connecting::REQUIRE_ALL_ROWS;
use super::{CONNECT_TIMEOUT, Store, Watchdog, has_state, one_line};
use crate::error::Result;
use crate::monitoring::DATABASE_UP;

/// Outside its pool, a node has one connection that listens for other nodes and one that probes the database.
const DEDICATED_CONNECTIONS: u32 = 2;
const MIN_POOL_SIZE: u32 = 2;
/// A node that loses its power or its network in a transaction would otherwise keep its games locked for hours.
const LIMIT_IDLE_TRANSACTIONS: &str = "set idle_in_transaction_session_timeout = '5s'";
/// A connection that was in use this recently is not tested first, which spares a busy node a round trip.
const TRUSTED_FOR: Duration = Duration::from_millis(100);
/// So that a connection which is never left idle is still tested now and then.
const SPOT_CHECK_ONE_IN: u32 = 100;
const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// The SQLSTATE of a database that is running but has no connection to spare.
const FULL: &str = "53300";

/// What a store is opened for.
#[derive(Clone, Copy)]
pub enum Usage {
    /// A server, which holds at most this many connections in all.
    Node { connections: u32 },
    /// A command that does one job and exits.
    Command,
}

impl Usage {
    pub const DEFAULT_CONNECTIONS: u32 = 18;
    pub const MIN_CONNECTIONS: u32 = DEDICATED_CONNECTIONS + MIN_POOL_SIZE;
}

pub(super) fn open(options: PgConnectOptions, usage: Usage, watchdog: &Watchdog) -> PgPool {
    let (size, lock_timeout) = match usage {
        Usage::Node { connections } => (connections - DEDICATED_CONNECTIONS, String::new()),
        Usage::Command => (MIN_POOL_SIZE, watchdog.lock_timeout_sql()),
    };
    let settings = format!("{REQUIRE_ALL_ROWS}; {LIMIT_IDLE_TRANSACTIONS}; {lock_timeout}");
    let (on_connect, on_acquire) = (watchdog.clone(), watchdog.clone());
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(CONNECT_TIMEOUT)
        .after_connect(move |connection, _| {
            on_connect.reset();
            Box::pin(configure(connection, settings.clone()))
        })
        .test_before_acquire(false)
        .before_acquire(move |connection, metadata| {
            on_acquire.reset();
            Box::pin(is_sound(connection, metadata))
        })
        .connect_lazy_with(options)
}

async fn configure(connection: &mut PgConnection, settings: String) -> sqlx::Result<()> {
    sqlx::raw_sql(AssertSqlSafe(settings)).execute(connection).await.map(drop)
}

/// A read-only session is replaced too, since it may stay so after the database has become writable or has moved.
async fn is_sound(connection: &mut PgConnection, metadata: PoolConnectionMetadata) -> sqlx::Result<bool> {
    if metadata.idle_for < TRUSTED_FOR && !rand::random_ratio(1, SPOT_CHECK_ONE_IN) {
        return Ok(true);
    }
    let answer = sqlx::raw_sql("show transaction_read_only").fetch_one(connection).await;
    Ok(answer.is_ok_and(|row| matches!(row.try_get::<&str, _>(0), Ok("off"))))
}

impl Store {
    /// The pool alone would keep trying for seconds, so this fails as soon as the database is known to be down.
    pub(super) async fn connection(&self) -> sqlx::Result<PoolConnection<Postgres>> {
        let mut is_down = self.is_down.subscribe();
        tokio::select! {
            biased;
            _ = is_down.wait_for(|is_down| *is_down) => Err(connection_lost("the database is away")),
            // Boxed, or every future that might query would be kilobytes larger.
            connection = Box::pin(self.pool.acquire()) => connection,
        }
    }

    pub(super) async fn begin(&self) -> sqlx::Result<Transaction<'static, Postgres>> {
        Transaction::begin(self.connection().await?, None).await
    }

    pub(super) async fn begin_with(&self, statement: &'static str) -> sqlx::Result<Transaction<'static, Postgres>> {
        Transaction::begin(self.connection().await?, Some(statement.into_sql_str())).await
    }

    /// Changes nothing, and fails wherever a step would be refused.
    pub(crate) async fn ensure_writable(&self) -> Result<()> {
        sqlx::query!("update pulse set at = at where false").execute(&mut *self.connection().await?).await?;
        Ok(())
    }

    /// Probes the database continually, on a connection that no other work can delay.
    pub(crate) async fn monitor_health(self) {
        let mut kept = None;
        loop {
            let failure = match with_timeout(self.probe(&mut kept)).await {
                Err(error) if has_state(&error, &[FULL]) => None,
                outcome => outcome.err(),
            };
            metrics::gauge!(DATABASE_UP).set(u8::from(failure.is_none()));
            if *self.is_down.borrow() != failure.is_some() {
                self.is_down.send_replace(failure.is_some());
                match failure {
                    Some(cause) => tracing::error!(cause = one_line(&cause), "the database is away"),
                    None => tracing::info!("the database is back"),
                }
            }
            sleep(PROBE_INTERVAL).await;
        }
    }

    /// One broken connection proves nothing, so it fails only if no new one can be made.
    async fn probe(&self, kept: &mut Option<PgConnection>) -> sqlx::Result<()> {
        let mut connection = kept.take();
        if let Some(old) = &mut connection
            && old.ping().await.is_ok()
        {
            *kept = connection;
        } else {
            *kept = Some(self.pool.connect_options().connect().await?);
        }
        Ok(())
    }
}

/// Treats a time-out as a broken connection.
pub(super) async fn with_timeout<T>(work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    timeout(CONNECT_TIMEOUT, work).await.unwrap_or_else(|_| Err(connection_lost("the database has gone silent")))
}

pub(super) fn connection_lost(why: &'static str) -> sqlx::Error {
    std::io::Error::other(why).into()
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use crate::testing::Database;

    #[tokio::test]
    async fn once_the_database_is_seen_to_be_away_nobody_waits_for_it() {
        let database = Database::start().await;
        let store = database.store.clone();
        tokio::spawn(store.clone().monitor_health());
        database.stop().await;
        store.is_down.subscribe().wait_for(|is_down| *is_down).await.unwrap();
        let refusal = store.connection().now_or_never().unwrap().unwrap_err();
        assert!(refusal.to_string().contains("the database is away"), "{refusal}");
    }
}
