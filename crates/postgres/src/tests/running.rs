//! Ordinary starts and stops, awkward paths, and refusals.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use nix::unistd::Uid;

use super::*;

#[tokio::test]
async fn the_database_is_private_and_durable() {
    let data = private_folder();
    let postgres = start(&data).await;
    assert_eq!(ask(&postgres, "SHOW listen_addresses").await, "");
    assert_eq!(ask(&postgres, "SHOW fsync").await, "on");
    assert_eq!(ask(&postgres, "SHOW server_encoding").await, "UTF8");
    assert_eq!(ask(&postgres, "SELECT datcollate::text FROM pg_database WHERE datname = 'postgres'").await, "C");
    for path in ["postgres", "postgres/cluster", "postgres/cluster/.s.PGSQL.5432"] {
        assert_eq!(fs::metadata(data.path().join(path)).unwrap().mode() & 0o077, 0, "{path} is open to others");
    }
    save_game(&postgres).await;
    let url = postgres.url().to_owned();
    let _open_session = PgConnection::connect(&url).await.unwrap();
    postgres.stop().await.unwrap();
    assert!(PgConnection::connect(&url).await.is_err());

    // As a careless restore from a backup leaves it.
    let cluster = data.path().join("postgres/cluster");
    fs::set_permissions(&cluster, fs::Permissions::from_mode(0o755)).unwrap();
    for entry in walkdir::WalkDir::new(&cluster) {
        std::os::unix::fs::chown(entry.unwrap().path(), Some(Uid::effective().as_raw()), None).unwrap();
    }
    let postgres = start(&data).await;
    assert_game_is_saved(&postgres).await;
    postgres.stop().await.unwrap();
}

#[tokio::test]
async fn a_data_directory_may_have_an_awkward_path() {
    let parent = private_folder();
    let up_to_root: PathBuf = std::env::current_dir().unwrap().iter().skip(1).map(|_| "..").collect();
    let mut previous = parent.path().join("a club's \"$games\" & 100%+é?#");
    let postgres = start(&previous).await;
    save_game(&postgres).await;
    postgres.stop().await.unwrap();

    let mut paths = vec![
        up_to_root.join(parent.path().strip_prefix("/").unwrap()).join("relative"),
        parent.path().join("long ".repeat(40)),
        parent.path().join("north, south"),
    ];
    if cfg!(target_os = "linux") {
        paths.push(parent.path().join(OsStr::from_bytes(b"not UTF-8 \xff")));
    }
    for path in paths {
        fs::rename(&previous, &path).unwrap();
        let postgres = start(&path).await;
        assert_game_is_saved(&postgres).await;
        postgres.stop().await.unwrap();
        previous = path;
    }
}

#[tokio::test]
async fn a_second_process_may_attach_but_not_start() {
    let data = private_folder();
    // The guest arrives while the owner is still creating the cluster.
    let (owner, guest) = tokio::join!(start(&data), Postgres::attach_or_start(settings(&data)));
    let guest = guest.unwrap();
    save_game(&guest).await;
    guest.stop().await.unwrap();
    assert!(matches!(refusal(&data).await, Error::InUse { .. }));
    assert_game_is_saved(&owner).await;
    owner.stop().await.unwrap();

    let alone = Postgres::attach_or_start(settings(&data)).await.unwrap();
    assert_game_is_saved(&alone).await;
    alone.stop().await.unwrap();
    assert!(!data.path().join("postgres/cluster/postmaster.pid").exists());
}

#[tokio::test]
async fn an_unusable_data_directory_is_named_in_one_line() {
    let parent = private_folder();
    let file = parent.path().join("a\nfile");
    fs::write(&file, "").unwrap();
    let read_only = folder_with_mode(0o500);
    let mut paths = vec![file.join("data"), file, PathBuf::new()];
    if !Uid::effective().is_root() {
        paths.push(read_only.path().to_owned());
    }
    for path in paths {
        let message = refusal(&path).await.to_string();
        assert!(message.starts_with(&format!("cannot use {path:?}: ")), "{message}");
    }
}

#[tokio::test]
async fn files_that_are_not_a_cluster_are_left_alone() {
    for name in ["notes.txt", "PG_VERSION"] {
        let data = private_folder();
        let cluster = data.path().join("postgres/cluster");
        fs::create_dir_all(&cluster).unwrap();
        fs::write(cluster.join(name), "precious").unwrap();
        assert!(matches!(refusal(&data).await, Error::NotADatabase { .. }));
        assert_eq!(fs::read_dir(&cluster).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(cluster.join(name)).unwrap(), "precious");
    }
}

#[tokio::test]
async fn a_failed_start_gives_postgresqls_reason() {
    let data = private_folder();
    start(&data).await.stop().await.unwrap();
    fs::write(data.path().join("postgres/cluster/postgresql.conf"), "shared_buffers = plenty").unwrap();
    let message = refusal(&data).await.to_string();
    assert!(message.contains("postgresql.conf\" contains errors") && message.contains("postgres/log"), "{message}");
}

/// Callers start and stop it from spawned tasks.
#[tokio::test]
async fn it_works_from_a_spawned_task() {
    let data = private_folder();
    let settings = settings(&data);
    let task = tokio::spawn(async { Postgres::attach_or_start(settings).await?.stop().await });
    task.await.unwrap().unwrap();
}
