//! Outside databases for servers: in the shared server's PostgreSQL, or in one that a test may crash.

use std::sync::LazyLock;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sandtable_postgres::{Postgres, Settings};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use super::{Ran, Server, fresh_key, sandtable};

pub(crate) struct Database {
    pub(crate) url: String,
    name: String,
}

impl Database {
    /// The one that the shared server uses.
    pub(crate) fn shared() -> &'static Self {
        // The URL is good only while the `Postgres` lives.
        static SHARED: LazyLock<(Database, Postgres)> = LazyLock::new(|| {
            let settings = Settings { data_dir: Server::shared().data_dir(), ignore_system: false, timeout: None };
            let postgres = block_on(Postgres::attach_or_start(settings)).unwrap();
            (Database::at(postgres.url().into()), postgres)
        });
        &SHARED.0
    }

    pub(crate) fn at(url: String) -> Self {
        let name = url.parse::<PgConnectOptions>().unwrap().get_database().unwrap().into();
        Self { url, name }
    }

    pub(crate) fn empty() -> Self {
        let (shared, name) = (Self::shared(), format!("test_{}", uuid::Uuid::new_v4().simple()));
        shared.sql(&format!("CREATE DATABASE {name}"));
        Self { url: format!("{}&dbname={name}", shared.url), name }
    }

    /// Runs one of the binary's short commands on it.
    pub(crate) fn run(&self, arguments: &[&str]) -> Ran {
        Ran::from(sandtable(arguments).env("DATABASE_URL", &self.url))
    }

    pub(crate) fn create_key(&self) -> String {
        self.run(&["key", "create", &fresh_key()]).succeeded().trim().into()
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

/// A PostgreSQL that no other test uses.
pub(crate) struct OwnPostgres {
    running: Option<Postgres>,
    runtime: Runtime,
    folder: TempDir,
}

impl OwnPostgres {
    pub(crate) fn start() -> Self {
        // With a longer path, the socket would be reached by another way after each start.
        let folder = TempDir::with_prefix_in("sandtable-test-", "/tmp").unwrap();
        let mut postgres = Self { running: None, runtime: runtime(), folder };
        postgres.start_again();
        postgres
    }

    pub(crate) fn database(&self) -> Database {
        Database::at(self.running.as_ref().unwrap().url().into())
    }

    pub(crate) fn start_again(&mut self) {
        let settings = Settings { data_dir: self.folder.path().into(), ignore_system: false, timeout: None };
        self.running = Some(self.runtime.block_on(Postgres::start(settings)).unwrap());
    }

    pub(crate) fn stop(&mut self) {
        self.runtime.block_on(self.running.take().unwrap().stop()).unwrap();
    }

    /// Every process ends at once, and writes nothing more. The next start recovers from the write-ahead log.
    pub(crate) fn crash(&mut self) {
        let file = std::fs::read_to_string(self.folder.path().join("postgres/cluster/postmaster.pid")).unwrap();
        kill(Pid::from_raw(file.lines().next().unwrap().parse().unwrap()), Signal::SIGQUIT).unwrap();
        // Only to wait until it has gone, which is no clean stop.
        let _ = self.runtime.block_on(self.running.take().unwrap().stop());
    }

    /// Whether the latest start followed a crash, by PostgreSQL's own account.
    pub(crate) fn has_recovered(&self) -> bool {
        let log = std::fs::read_to_string(self.folder.path().join("postgres/log")).unwrap();
        log.contains("automatic recovery in progress")
    }
}

impl Drop for OwnPostgres {
    fn drop(&mut self) {
        if self.running.is_some() {
            self.stop();
        }
    }
}

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    runtime().block_on(work)
}
