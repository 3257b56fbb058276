//! Builds the tables as the backup's release had them, fills them, and then migrates as any upgrade would.

use std::time::Duration;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::time::{Instant, sleep};

use super::file::{Manifest, Reader, SqlTable};
use super::schema::{self, TABLES, quoted};
use super::{BackupError, Holdings, Restored, Result};
use crate::store::Watchdog;
use crate::store::migrating::{self, MIGRATIONS_TABLE, migrator};

/// Rows go in statements of about this size, so that none takes long however large the table is.
const BYTES_AT_ONCE: usize = 2 << 20;
/// A running node sends a heartbeat well within this time, however busy it is.
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(super) async fn restore(
    connection: &mut PgConnection,
    manifest: &Manifest,
    file: &mut Reader,
    watchdog: &Watchdog,
) -> Result<Restored> {
    let mut transaction = connection.begin().await?;
    migrating::lock(&mut transaction).await?;
    make_room(&mut transaction, watchdog).await?;
    let holdings = match fill(&mut transaction, manifest, file, watchdog).await {
        // What the database has refused may be damage that the checksum has yet to show.
        Err(refusal @ BackupError::Database(_)) => return file.check_to_end().and(Err(refusal)),
        filled => filled?,
    };
    if file.check_to_end()? > 0 {
        return Err(BackupError::Damaged);
    }
    watchdog.reset();
    migrating::apply_pending(&mut transaction, watchdog).await?;
    skip_lost_feed_positions(&mut transaction).await?;
    // The restore may be only a trial, beside a server that still has these receivers.
    let paused = sqlx::query("update webhooks set paused = true where not disabled").execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(Restored { holdings, paused_webhooks: paused.rows_affected() })
}

/// Each feed resumes at the time in microseconds. No feed grows that fast, so that is past every position given out
/// since the backup, by its own server or by an earlier restore of it.
async fn skip_lost_feed_positions(transaction: &mut PgConnection) -> Result<()> {
    let gaps = "insert into feed_gaps (owner, last_kept, resumes_at)
        select id, feed_length, extract(epoch from now()) * 1000000 from api_keys";
    execute(transaction, gaps.into()).await
}

/// Drops the empty tables that a server has left by merely starting, since the backup may be of older ones.
async fn make_room(transaction: &mut PgConnection, watchdog: &Watchdog) -> Result<()> {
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
    if tables.iter().any(|table| table == "pulse") && has_heartbeat(transaction, watchdog).await? {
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
async fn has_heartbeat(transaction: &mut PgConnection, watchdog: &Watchdog) -> Result<bool> {
    let read =
        || sqlx::query_as::<_, (f64, f64)>("select date_part('epoch', at), date_part('epoch', now()) from pulse");
    let (last_beat, now) = read().fetch_one(&mut *transaction).await?;
    let age = Duration::try_from_secs_f64(now - last_beat).unwrap_or_default();
    let deadline = Instant::now() + HEARTBEAT_TIMEOUT.saturating_sub(age);
    while Instant::now() < deadline {
        sleep(POLL_INTERVAL).await;
        watchdog.reset();
        if read().fetch_one(&mut *transaction).await?.0 > last_beat {
            return Ok(true);
        }
    }
    Ok(false)
}

async fn fill(
    transaction: &mut PgConnection,
    manifest: &Manifest,
    file: &mut Reader,
    watchdog: &Watchdog,
) -> Result<Holdings> {
    let last = manifest.migrations.last().ok_or(BackupError::Damaged)?;
    if !manifest.tables.iter().all(|table| TABLES.contains(&table.name.as_str())) {
        return Err(BackupError::Damaged);
    }
    migrator().run_direct(Some(last.version), &mut *transaction, false).await?;
    let names = quoted(manifest.tables.iter().map(|table| &table.name));
    // The backup's last heartbeat replaces the new one, so the time since is an outage, and is refunded to every clock.
    execute(transaction, format!("truncate {names}")).await?;
    let mut holdings = Holdings::default();
    for table in &manifest.tables {
        holdings.count(&table.name, copy_rows(transaction, table, file, watchdog).await?);
        for (column, last) in &table.counters {
            let set = sqlx::query("select setval(pg_get_serial_sequence($1, $2), $3)");
            set.bind(&table.name).bind(column).bind(last).execute(&mut *transaction).await?;
        }
        execute(transaction, format!("analyze {}", quoted([&table.name]))).await?;
    }
    Ok(holdings)
}

async fn copy_rows(
    transaction: &mut PgConnection,
    table: &SqlTable,
    file: &mut Reader,
    watchdog: &Watchdog,
) -> Result<u64> {
    let (mut count, mut has_more) = (0, true);
    while has_more {
        let mut rows = Vec::new();
        while has_more && rows.len() < BYTES_AT_ONCE {
            has_more = file.read_row(&mut rows)?;
        }
        watchdog.reset();
        let mut copy = transaction.copy_in_raw(&format!("copy {} from stdin", table.with_columns())).await?;
        copy.send(rows).await?;
        count += copy.finish().await?;
    }
    Ok(count)
}

async fn execute(transaction: &mut PgConnection, statement: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(statement)).execute(transaction).await?;
    Ok(())
}
