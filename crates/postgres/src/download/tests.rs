//! Installing from a small channel on loopback, and, on request, from conda-forge itself.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;

use sha2::{Digest, Sha256};

use super::*;
use crate::tests::{ask, assert_game_is_saved, private_folder, save_game};
use crate::{Postgres, Settings};

const UNAVAILABLE: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n";

/// A package of one read-only program, which has its own location written in it.
fn package() -> (Vec<u8>, [Pin; 1]) {
    let placeholder = "/placeholder".repeat(20);
    let paths = format!(
        r#"{{"paths_version": 1, "paths": [{{"_path": "bin/postgres", "path_type": "hardlink",
            "file_mode": "text", "prefix_placeholder": "{placeholder}"}}]}}"#
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let program = format!("zones={placeholder}/zoneinfo");
    for (member, path, text) in [("pkg.tar.zst", "bin/postgres", program), ("info.tar.zst", "info/paths.json", paths)] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mode(0o500);
        let mut tar = tar::Builder::new(Vec::new());
        tar.append_data(&mut header, path, text.as_bytes()).unwrap();
        zip.start_file(member, zip::write::SimpleFileOptions::default()).unwrap();
        zstd::stream::copy_encode(&tar.into_inner().unwrap()[..], &mut zip, 0).unwrap();
    }
    let archive = zip.finish().unwrap().into_inner();
    let pin =
        Pin { path: "noarch/a.conda".into(), size: archive.len() as u64, sha256: Sha256::digest(&archive).into() };
    (archive, [pin])
}

fn ok(body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

/// Gives each of `responses` once, and then answers that it is unavailable.
fn channel(responses: Vec<Vec<u8>>) -> impl Fn() -> Result<Source, DownloadError> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for response in responses.into_iter().chain(std::iter::repeat(UNAVAILABLE.to_vec())) {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            stream.write_all(&response).unwrap();
        }
    });
    move || Source::new(&url, reqwest::Client::builder().no_proxy(), indicatif::ProgressBar::hidden())
}

#[tokio::test]
async fn racing_installers_download_once_over_an_interrupted_attempt() {
    let cache = private_folder();
    fs::create_dir_all(cache.path().join("unfinished/debris")).unwrap();
    let (archive, pins) = package();
    let channel = channel(vec![ok(&archive)]);
    let install = || install_once(cache.path(), &pins, &channel);
    let (first, second) = tokio::join!(install(), install());
    let prefix = first.unwrap();
    assert_eq!(second.unwrap(), prefix);
    assert_eq!(install().await.unwrap(), prefix);

    let program = prefix.join("bin/postgres");
    assert_eq!(fs::read_to_string(&program).unwrap(), format!("zones={}/zoneinfo", prefix.display()));
    assert_eq!(fs::metadata(program).unwrap().mode() & 0o777, 0o755);
    assert!(!prefix.join("debris").exists());
}

#[tokio::test]
async fn a_broken_connection_is_retried() {
    let cache = private_folder();
    let (archive, pins) = package();
    let cut_short = ok(&archive)[..archive.len()].to_vec();
    let prefix = install_once(cache.path(), &pins, channel(vec![cut_short, ok(&archive)])).await.unwrap();
    assert!(prefix.join("bin/postgres").is_file());
}

#[tokio::test]
async fn a_failed_download_says_why_and_installs_nothing() {
    let cache = private_folder();
    let (mut archive, pins) = package();
    *archive.last_mut().unwrap() ^= 1;
    for (responses, reason) in [(vec![ok(&archive)], "does not match"), (vec![], "503 Service Unavailable")] {
        let problem = install_once(cache.path(), &pins, channel(responses)).await.unwrap_err();
        assert!(problem.to_string().contains(reason), "{problem}");
        let left: Vec<_> = fs::read_dir(&cache).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(left, ["install.lock"]);
    }
}

#[test]
fn relocating_a_binary_moves_nothing_else() {
    let relocate = |new| unpack::replace_in_c_strings(b"x/long/a:/long/b\0y\0/long".to_vec(), b"/long", new);
    assert_eq!(relocate(b"/s").unwrap(), b"x/s/a:/s/b\0\0\0\0\0\0\0y\0/s\0\0\0");
    assert!(relocate(b"/longer").is_err());
}

#[test]
fn root_does_not_cache_where_its_borrowed_account_cannot_reach() {
    let private = private_folder();
    let inside = private.path().join("cache");
    cache::create(&inside).unwrap();
    let borrowed = Account::Borrowed { uid: 1, gid: 1 };
    assert_eq!(cache::parent(Some(inside.clone()), borrowed).unwrap(), Path::new("/var/cache"));
    assert_eq!(cache::parent(Some("/usr".into()), borrowed).unwrap(), Path::new("/usr"));
    assert_eq!(cache::parent(Some(inside.clone()), Account::Own), Some(inside));
}

#[test]
fn every_list_pins_the_stated_version_and_time_zones() {
    for (platform, list) in pins::LISTS {
        let pins = pins::parse(list).unwrap();
        for start in [format!("{platform}/postgresql-{}.", pins::VERSION.0), "noarch/tzdata-".to_owned()] {
            assert!(pins.iter().any(|pin| pin.path.starts_with(&start)), "{start}");
        }
        assert!(pins.iter().all(|pin| pin.path.ends_with(".conda")), "only this format can be unpacked");
    }
}

#[tokio::test]
#[ignore = "downloads PostgreSQL"]
async fn the_real_download_runs() {
    let data = private_folder();
    let settings = Settings { data_dir: data.path().to_owned(), ignore_system: true, timeout: None };
    let postgres = Postgres::start(settings.clone()).await.unwrap();
    assert!(ask(&postgres, "SELECT version()").await.contains("conda"));
    let paris = "SELECT ('2000-07-01 12:00Z' AT TIME ZONE 'Europe/Paris')::time::text";
    assert_eq!(ask(&postgres, paris).await, "14:00:00");
    save_game(&postgres).await;
    postgres.stop().await.unwrap();

    let postgres = Postgres::start(Settings { ignore_system: false, ..settings }).await.unwrap();
    assert_game_is_saved(&postgres).await;
    postgres.stop().await.unwrap();
}
