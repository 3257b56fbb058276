//! Connections, and a watch on the database so that nobody waits for one while it is away.

use std::time::Duration;

use sqlx::pool::{PoolConnection, PoolConnectionMetadata};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool, Postgres, SqlSafeStr, Transaction};
use tokio::time::{sleep, timeout};

use super::{CONNECT_PATIENCE, Store, one_line};
use crate::monitoring::DATABASE_UP;

const MOST_CONNECTIONS: u32 = 16;
/// A connection that was in use this recently is not tested first, which spares a busy node a round trip.
const TRUSTED_FOR: Duration = Duration::from_millis(100);
const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// The SQLSTATE of a database that is running but has no connection to spare.
const FULL: &str = "53300";

pub(super) fn open(options: PgConnectOptions) -> PgPool {
    PgPoolOptions::new()
        .max_connections(MOST_CONNECTIONS)
        .acquire_timeout(CONNECT_PATIENCE)
        .after_connect(|connection, _| Box::pin(limit_idle_transactions(connection)))
        .test_before_acquire(false)
        .before_acquire(|connection, metadata| Box::pin(is_sound(connection, metadata)))
        .connect_lazy_with(options)
}

/// A node that loses its power or its network in a transaction would otherwise keep its games locked for hours.
async fn limit_idle_transactions(connection: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::raw_sql("set idle_in_transaction_session_timeout = '5s'").execute(connection).await.map(drop)
}

async fn is_sound(connection: &mut PgConnection, metadata: PoolConnectionMetadata) -> sqlx::Result<bool> {
    Ok(metadata.idle_for < TRUSTED_FOR || connection.ping().await.is_ok())
}

impl Store {
    /// The pool alone would keep trying for seconds, so this gives up as soon as the database is known to be away.
    pub(super) async fn connection(&self) -> sqlx::Result<PoolConnection<Postgres>> {
        let mut is_away = self.is_away.subscribe();
        tokio::select! {
            biased;
            _ = is_away.wait_for(|is_away| *is_away) => Err(lost("the database is away")),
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

    /// Keeps asking the database whether it is there, on a connection that no other work can hold up.
    pub(crate) async fn watch_presence(self) {
        let mut kept = None;
        loop {
            let absence = match patiently(self.probe(&mut kept)).await {
                Err(sqlx::Error::Database(error)) if error.code().is_some_and(|code| code == FULL) => None,
                outcome => outcome.err(),
            };
            metrics::gauge!(DATABASE_UP).set(u8::from(absence.is_none()));
            if *self.is_away.borrow() != absence.is_some() {
                self.is_away.send_replace(absence.is_some());
                match absence {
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

/// Treats a long silence as a broken connection.
pub(super) async fn patiently<T>(work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    timeout(CONNECT_PATIENCE, work).await.unwrap_or_else(|_| Err(lost("the database has gone silent")))
}

pub(super) fn lost(why: &'static str) -> sqlx::Error {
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
        tokio::spawn(store.clone().watch_presence());
        database.stop().await;
        store.is_away.subscribe().wait_for(|is_away| *is_away).await.unwrap();
        let refusal = store.connection().now_or_never().unwrap().unwrap_err();
        assert!(refusal.to_string().contains("the database is away"), "{refusal}");
    }
}
