//! A real database, for the tests that reach inside the server.

use sandtable_postgres::{Postgres, Settings};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::Store;

pub(crate) struct Database {
    pub(crate) store: Store,
    postgres: Postgres,
    _folder: TempDir,
}

impl Database {
    pub(crate) async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let postgres =
            Postgres::start(Settings { data_dir: folder.path().into(), ignore_system: false }).await.unwrap();
        Self { store: Store::connect(postgres.url()).await.unwrap(), postgres, _folder: folder }
    }

    pub(crate) async fn execute(&self, sql: &'static str) {
        let mut connection = PgConnection::connect(self.postgres.url()).await.unwrap();
        sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
    }

    pub(crate) async fn stop(self) {
        self.store.close().await;
        self.postgres.stop().await.unwrap();
    }
}
