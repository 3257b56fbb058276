//! Builds the tables as the backup's release had them, fills them, and then migrates as any upgrade would.

use std::time::Duration;

use sqlx::migrate::Migrate;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::time::{Instant, sleep};

use super::file::{Manifest, Reader, Table};
use super::schema::{self, MIGRATIONS_TABLE, TABLES, quoted};
use super::{BackupError, Holdings, Result};
use crate::store::migrator;

const BYTES_AT_ONCE: usize = 256 * 1024;
/// A node that is running moves the pulse on well within this, however busy it is.
const SURE_SILENCE: Duration = Duration::from_secs(5);
const LISTENING_INTERVAL: Duration = Duration::from_millis(100);

pub(super) async fn restore(connection: &mut PgConnection, manifest: &Manifest, file: &mut Reader) -> Result<Holdings> {
    // The lock that a starting server waits for. It ends with the connection.
    connection.lock().await?;
    let mut transaction = connection.begin().await?;
    make_room(&mut transaction).await?;
    let holdings = match fill(&mut transaction, manifest, file).await {
        // What the database has refused may be damage that the checksum has yet to show.
        Err(refusal @ BackupError::Database(_)) => return file.check_to_end().and(Err(refusal)),
        filled => filled?,
    };
    if file.check_to_end()? > 0 {
        return Err(BackupError::Damaged);
    }
    migrator().run_direct(None, &mut *transaction, false).await?;
    transaction.commit().await?;
    Ok(holdings)
}

/// Drops the empty tables that a server has left by merely starting, since the backup may be of older ones.
async fn make_room(transaction: &mut PgConnection) -> Result<()> {
    let tables = schema::table_names(transaction).await?;
    let is_migrated = !schema::applied_migrations(transaction, &tables).await?.is_empty();
    let is_ours = |table: &str| table == MIGRATIONS_TABLE || (is_migrated && TABLES.contains(&table));
    if let Some(table) = tables.iter().find(|table| !is_ours(table)) {
        return Err(BackupError::OtherTable(table.clone()));
    }
    if tables.is_empty() {
        return Ok(());
    }
    // Once before the lock, so that a mistaken restore holds up no game, and again when nothing can change.
    ensure_empty(transaction, &tables).await?;
    if tables.iter().any(|table| table == "pulse") && has_pulse(transaction).await? {
        return Err(BackupError::InUse);
    }
    execute(transaction, format!("lock {}", quoted(&tables))).await?;
    ensure_empty(transaction, &tables).await?;
    execute(transaction, format!("drop table {}", quoted(&tables))).await
}

async fn ensure_empty(transaction: &mut PgConnection, tables: &[String]) -> Result<()> {
    let mut holdings = Holdings::default();
    for table in tables.iter().filter(|table| *table != MIGRATIONS_TABLE) {
        let count = AssertSqlSafe(format!("select count(*) from {}", quoted([table])));
        let rows: i64 = sqlx::query_scalar(count).fetch_one(&mut *transaction).await?;
        holdings.count(table, rows.cast_unsigned());
    }
    if holdings.is_empty() { Ok(()) } else { Err(BackupError::NotEmpty(holdings)) }
}

/// A running node would not know that time has been lost, and would time out every clock in the backup.
async fn has_pulse(transaction: &mut PgConnection) -> Result<bool> {
    let read =
        || sqlx::query_as::<_, (f64, f64)>("select date_part('epoch', at), date_part('epoch', now()) from pulse");
    let (last_beat, now) = read().fetch_one(&mut *transaction).await?;
    let age = Duration::try_from_secs_f64(now - last_beat).unwrap_or_default();
    let deadline = Instant::now() + SURE_SILENCE.saturating_sub(age);
    while Instant::now() < deadline {
        sleep(LISTENING_INTERVAL).await;
        if read().fetch_one(&mut *transaction).await?.0 > last_beat {
            return Ok(true);
        }
    }
    Ok(false)
}

async fn fill(transaction: &mut PgConnection, manifest: &Manifest, file: &mut Reader) -> Result<Holdings> {
    let last = manifest.migrations.last().ok_or(BackupError::Damaged)?;
    if !manifest.tables.iter().all(|table| TABLES.contains(&table.name.as_str())) {
        return Err(BackupError::Damaged);
    }
    migrator().run_direct(Some(last.version), &mut *transaction, false).await?;
    let names = quoted(manifest.tables.iter().map(|table| &table.name));
    // The backup's pulse replaces the new one, so the time since is an outage, which is given back to every clock.
    execute(transaction, format!("truncate {names}")).await?;
    let mut holdings = Holdings::default();
    for table in &manifest.tables {
        holdings.count(&table.name, copy_rows(transaction, table, file).await?);
        for (column, last) in &table.counters {
            let set = sqlx::query("select setval(pg_get_serial_sequence($1, $2), $3)");
            set.bind(&table.name).bind(column).bind(last).execute(&mut *transaction).await?;
        }
    }
    execute(transaction, format!("analyze {names}")).await?;
    Ok(holdings)
}

async fn copy_rows(transaction: &mut PgConnection, table: &Table, file: &mut Reader) -> Result<u64> {
    let mut copy = transaction.copy_in_raw(&format!("copy {} from stdin", table.with_columns())).await?;
    let mut rows = Vec::new();
    while file.read_row(&mut rows)? {
        if rows.len() >= BYTES_AT_ONCE {
            copy.send(rows.as_slice()).await?;
            rows.clear();
        }
    }
    copy.send(rows).await?;
    Ok(copy.finish().await?)
}

async fn execute(transaction: &mut PgConnection, statement: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(statement)).execute(transaction).await?;
    Ok(())
}
