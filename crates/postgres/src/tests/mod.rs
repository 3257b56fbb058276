//! Tests against real PostgreSQL, and what they share.

mod choosing;
mod crashes;
mod running;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::{Error, Postgres, Settings};

fn folder_with_mode(mode: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
    folder
}

/// Like `/root`: a borrowed account cannot pass through it.
pub(crate) fn private_folder() -> TempDir {
    folder_with_mode(0o700)
}

fn settings(data_dir: impl AsRef<Path>) -> Settings {
    Settings { data_dir: data_dir.as_ref().to_owned(), ignore_system: false, timeout: None }
}

async fn start(data_dir: impl AsRef<Path>) -> Postgres {
    Postgres::start(settings(data_dir)).await.unwrap()
}

async fn refusal(data_dir: impl AsRef<Path>) -> Error {
    let error = Postgres::start(settings(data_dir)).await.unwrap_err();
    assert_eq!(error.to_string().lines().count(), 1, "{error}");
    error
}

pub(crate) async fn ask(postgres: &Postgres, sql: &'static str) -> String {
    let mut connection = PgConnection::connect(postgres.url()).await.unwrap();
    sqlx::query_scalar(sql).fetch_one(&mut connection).await.unwrap()
}

pub(crate) async fn save_game(postgres: &Postgres) {
    let mut connection = PgConnection::connect(postgres.url()).await.unwrap();
    sqlx::query("CREATE TABLE games AS SELECT 'Houter ♞' AS name").execute(&mut connection).await.unwrap();
}

pub(crate) async fn assert_game_is_saved(postgres: &Postgres) {
    assert_eq!(ask(postgres, "SELECT name FROM games").await, "Houter ♞");
}
