//! Streams every table from one snapshot, so that steps taken meanwhile are wholly left out.

use std::io::Write;

use futures_util::TryStreamExt;
use sandtable_api::Time;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::file::{Manifest, Writer};
use super::schema::{self, TABLES, quoted};
use super::{BackupError, Holdings, Result};
use crate::store::Watchdog;

pub(super) async fn write(connection: &mut PgConnection, file: impl Write, watchdog: &Watchdog) -> Result<Holdings> {
    let mut snapshot = connection.begin_with("begin isolation level repeatable read read only").await?;
    let manifest = survey(&mut snapshot).await?;
    let mut writer = Writer::begin(file, &manifest).map_err(BackupError::Write)?;
    let mut holdings = Holdings::default();
    for table in &manifest.tables {
        watchdog.reset();
        // PostgreSQL sends each row by itself.
        let mut rows = snapshot.copy_out_raw(&format!("copy {} to stdout", table.with_columns())).await?;
        let mut count = 0;
        while let Some(row) = rows.try_next().await? {
            writer.row(&row).map_err(BackupError::Write)?;
            watchdog.reset();
            count += 1;
        }
        writer.end_table().map_err(BackupError::Write)?;
        holdings.count(&table.name, count);
    }
    watchdog.reset();
    snapshot.commit().await?;
    writer.finish().map_err(BackupError::Write)?;
    Ok(holdings)
}

async fn survey(snapshot: &mut PgConnection) -> Result<Manifest> {
    let present = schema::table_names(snapshot).await?;
    let migrations = schema::applied_migrations(snapshot, &present).await?;
    if migrations.is_empty() {
        return Err(BackupError::Unused);
    }
    let names = Vec::from_iter(TABLES.iter().filter(|ours| present.iter().any(|name| name == *ours)));
    // Only a migration waits for this lock. One that rewrote a table would leave it looking empty to the snapshot.
    let lock = format!("lock {} in access share mode", quoted(&names));
    sqlx::raw_sql(AssertSqlSafe(lock)).execute(&mut *snapshot).await?;

    let mut tables = Vec::new();
    for name in names {
        tables.push(schema::describe(snapshot, name).await?);
    }
    let millis = sqlx::query_scalar("select (extract(epoch from now()) * 1000)::bigint").fetch_one(snapshot).await?;
    Ok(Manifest { release: env!("CARGO_PKG_VERSION").into(), made_at: Time::from_millis(millis), migrations, tables })
}
