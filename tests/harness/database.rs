//! Databases in the shared server's PostgreSQL, which other servers can be given as outside ones.

use std::sync::LazyLock;

use sandtable_postgres::{Postgres, Settings};
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};

use super::Server;

pub(crate) struct Database {
    pub(crate) url: String,
    name: String,
}

impl Database {
    /// The one that the shared server uses.
    pub(crate) fn shared() -> &'static Self {
        // The URL is good only while the `Postgres` lives.
        static SHARED: LazyLock<(Database, Postgres)> = LazyLock::new(|| {
            let settings = Settings { data_dir: Server::shared().data_dir(), ignore_system: false };
            let postgres = block_on(Postgres::attach_or_start(settings)).unwrap();
            (Database { url: postgres.url().into(), name: "postgres".into() }, postgres)
        });
        &SHARED.0
    }

    pub(crate) fn empty() -> Self {
        let (shared, name) = (Self::shared(), format!("test_{}", uuid::Uuid::new_v4().simple()));
        shared.sql(&format!("CREATE DATABASE {name}"));
        Self { url: format!("{}&dbname={name}", shared.url), name }
    }

    /// Runs statements, and gives the first column, which must be text, of any rows.
    pub(crate) fn sql(&self, statements: &str) -> Vec<String> {
        block_on(async {
            let mut connection = PgConnection::connect(&self.url).await.unwrap();
            let rows = sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut connection).await.unwrap();
            connection.close().await.unwrap();
            rows.iter().map(|row| row.get(0)).collect()
        })
    }

    /// Every row of every table, as text. Bytes are in hex.
    pub(crate) fn dump(&self) -> String {
        let tables = self.sql("SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'");
        tables.iter().flat_map(|table| self.sql(&format!("SELECT line::text FROM {table} line"))).collect()
    }

    /// Cuts every connection and refuses new ones, or lets them in again.
    pub(crate) fn set_reachable(&self, reachable: bool) {
        let (shared, name) = (Self::shared(), &self.name);
        shared.sql(&format!("ALTER DATABASE {name} ALLOW_CONNECTIONS {reachable}"));
        if !reachable {
            shared.sql(&format!(
                "SELECT pg_terminate_backend(pid, 5000)::text FROM pg_stat_activity WHERE datname = '{name}'"
            ));
        }
    }
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}
