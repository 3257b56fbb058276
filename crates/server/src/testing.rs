//! A real database and port, for the tests that reach inside the server.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use sandtable_catalogue::CATALOGUE;
use sandtable_postgres::{Postgres, Settings};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;
use tokio::net::TcpListener;

use crate::app::{App, AppState, Exposure};
use crate::http::{self, TrustedProxies};
use crate::limit::{Limiter, Limits, Timeouts};
use crate::links::Links;
use crate::webhooks::HttpSender;
use crate::{Store, Usage, Watchdog};

pub(crate) struct Database {
    pub(crate) store: Store,
    postgres: Postgres,
    _folder: TempDir,
}

impl Database {
    pub(crate) async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings { data_dir: folder.path().into(), ignore_system: false, timeout: None };
        let postgres = Postgres::start(settings).await.unwrap();
        let usage = Usage::Node { connections: Usage::DEFAULT_CONNECTIONS };
        let store = Store::connect(postgres.url(), usage, &Watchdog::new(Duration::from_secs(60))).await.unwrap();
        Self { store, postgres, _folder: folder }
    }

    pub(crate) async fn connect(&self) -> PgConnection {
        PgConnection::connect(self.postgres.url()).await.unwrap()
    }

    pub(crate) async fn execute(&self, sql: &'static str) {
        sqlx::raw_sql(sql).execute(&mut self.connect().await).await.unwrap();
    }

    pub(crate) async fn serve(&self, router: impl FnOnce(App) -> Router) -> (App, SocketAddr) {
        self.serve_within(Limiter::new(Limits::DEFAULT, Timeouts::DEFAULT), router).await
    }

    pub(crate) async fn serve_within(&self, limiter: Limiter, router: impl FnOnce(App) -> Router) -> (App, SocketAddr) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let app = AppState::new(
            CATALOGUE,
            self.store.clone(),
            Links::listening_on(address),
            limiter,
            HttpSender::new(false),
            Exposure::Open,
        );
        tokio::spawn(http::accept(listener, router(App::clone(&app)), App::clone(&app), TrustedProxies::default()));
        (app, address)
    }

    pub(crate) async fn stop(self) {
        self.store.close().await;
        self.postgres.stop().await.unwrap();
    }
}
