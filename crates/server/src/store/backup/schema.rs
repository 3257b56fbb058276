//! Which tables are ours, and what a database says of its own.

use std::collections::BTreeMap;

use sqlx::PgConnection;

use super::file::{Migration, SqlTable};
use super::{BackupError, Result};
use crate::store::migrating::{MIGRATIONS_TABLE, migrator};

/// Every table that a migration creates, after those that it refers to.
pub(super) const TABLES: &[&str] = &[
    "api_keys",
    "scenarios",
    "uploads",
    "conventions",
    "convention_credentials",
    "convention_retries",
    "convention_scenarios",
    "games",
    "heads",
    "steps",
    "credentials",
    "retries",
    "metadata",
    "feed",
    "feed_gaps",
    "webhooks",
    "device_tokens",
    "pulse",
    "outages",
];

/// Whether they are this release's migrations, or an earlier one's.
pub(super) fn are_ours(migrations: &[Migration]) -> bool {
    let ours: Vec<Migration> = migrator()
        .iter()
        .map(|migration| Migration { version: migration.version, checksum: hex::encode(&migration.checksum) })
        .collect();
    ours.starts_with(migrations)
}

/// Whoever made them, but for an extension's.
pub(super) async fn table_names(connection: &mut PgConnection) -> Result<Vec<String>> {
    let names = sqlx::query_scalar(
        "select relname::text from pg_class join pg_namespace on pg_namespace.oid = relnamespace
         where nspname = current_schema() and relkind in ('r', 'p') and not exists (
             select from pg_depend where classid = 'pg_class'::regclass and objid = pg_class.oid and deptype = 'e'
         )
         order by relname",
    );
    Ok(names.fetch_all(connection).await?)
}

/// Those that made `tables`. It fails unless this release knows them all.
pub(super) async fn applied_migrations(connection: &mut PgConnection, tables: &[String]) -> Result<Vec<Migration>> {
    if !tables.iter().any(|table| table == MIGRATIONS_TABLE) {
        return Ok(Vec::new());
    }
    let rows: Vec<(i64, String)> =
        sqlx::query_as("select version, encode(checksum, 'hex') from _sqlx_migrations order by version")
            .fetch_all(connection)
            .await?;
    let applied = Vec::from_iter(rows.into_iter().map(|(version, checksum)| Migration { version, checksum }));
    if are_ours(&applied) { Ok(applied) } else { Err(BackupError::OtherSchema) }
}

pub(super) async fn describe(connection: &mut PgConnection, name: &str) -> Result<SqlTable> {
    let columns: Vec<(String, Option<i64>)> = sqlx::query_as(
        "select attname::text, pg_sequence_last_value(pg_get_serial_sequence($1, attname)::regclass)
         from pg_attribute where attrelid = $1::regclass and attnum > 0 and not attisdropped and attgenerated = ''
         order by attnum",
    )
    .bind(name)
    .fetch_all(connection)
    .await?;
    let counters: BTreeMap<_, _> =
        columns.iter().filter_map(|(column, last)| Some((column.clone(), (*last)?))).collect();
    Ok(SqlTable { name: name.into(), columns: columns.into_iter().map(|(column, _)| column).collect(), counters })
}

/// Names for a statement, with commas between. They may have come from a file.
pub(super) fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    Vec::from_iter(names.into_iter().map(|name| quote(name.as_ref()))).join(", ")
}

impl SqlTable {
    /// As `COPY` names it.
    pub(super) fn with_columns(&self) -> String {
        format!("{} ({})", quoted([&self.name]), quoted(&self.columns))
    }
}
