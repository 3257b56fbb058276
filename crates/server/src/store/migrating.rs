//! Brings the tables up to date, in one transaction and under a lock that ends with it.

use std::time::Duration;

use sqlx::migrate::{Migrate, MigrateError, Migrator};
use sqlx::{Connection, PgConnection};
use tokio::time::{Instant, sleep};

use super::{LOCK_TIMED_OUT, Watchdog, has_state};

pub(super) const MIGRATIONS_TABLE: &str = "_sqlx_migrations";
/// Any number that no other program is likely to lock. This one is "sandtabl" in ASCII.
const LOCK_ID: i64 = 0x7361_6e64_7461_626c;
/// A migration may rewrite a large table.
const MIGRATION_TIMEOUT: Duration = Duration::from_secs(600);
/// Running nodes queue behind a migration that waits for a table, so it soon steps back and tries again.
const BEGIN: &str = "begin; set local lock_timeout = '2s'; set local idle_in_transaction_session_timeout = '60s'";
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const DEADLOCK: &str = "40P01";

pub(super) fn migrator() -> Migrator {
    let mut migrator = sqlx::migrate!("../../migrations");
    // Migrations only add, so this release can run beside a later one.
    migrator.set_ignore_missing(true);
    // Its lock lasts as long as the session, which a pooler keeps open after we have gone.
    migrator.set_locking(false);
    migrator
}

pub(super) async fn migrate(mut connection: PgConnection, watchdog: &Watchdog) -> sqlx::Result<()> {
    let began = Instant::now();
    while let Err(error) = try_migrating(&mut connection, watchdog).await {
        if !has_state(&error, &[LOCK_TIMED_OUT, DEADLOCK]) || began.elapsed() >= watchdog.timeout() / 2 {
            return Err(error);
        }
        watchdog.reset();
        // Sends the rollback, so that no lock is held during the pause.
        connection.ping().await?;
        sleep(RETRY_PAUSE).await;
    }
    connection.close().await
}

async fn try_migrating(connection: &mut PgConnection, watchdog: &Watchdog) -> sqlx::Result<()> {
    let mut transaction = connection.begin_with(BEGIN).await?;
    lock(&mut transaction).await?;
    apply_pending(&mut transaction, watchdog).await?;
    transaction.commit().await
}

/// Keeps other processes from migrating or restoring until the transaction ends.
pub(super) async fn lock(transaction: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::query("select pg_advisory_xact_lock($1)").bind(LOCK_ID).execute(transaction).await.map(drop)
}

pub(super) async fn apply_pending(transaction: &mut PgConnection, watchdog: &Watchdog) -> sqlx::Result<()> {
    let migrator = migrator();
    transaction.ensure_migrations_table(MIGRATIONS_TABLE).await.map_err(cause)?;
    let applied = transaction.list_applied_migrations(MIGRATIONS_TABLE).await.map_err(cause)?;
    if !applied.is_empty() && applied.len() < migrator.iter().len() {
        watchdog.allow_at_least(MIGRATION_TIMEOUT);
    }
    migrator.run_direct(None, transaction, false).await.map_err(cause)?;
    watchdog.reset();
    Ok(())
}

/// The database's own error, where there is one.
pub(super) fn cause(error: MigrateError) -> sqlx::Error {
    match error {
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error,
        _ => error.into(),
    }
}
