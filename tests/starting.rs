//! Starting a server: its settings, its first routes, and the one line that says why it cannot start.

use std::net::TcpListener;

use crate::harness::*;

const PASSWORD: &str = "s3cret-pa55word";

fn serve(flags: &[&str]) -> Ran {
    Ran::from(sandtable(&["serve"]).args(flags).env("SANDTABLE_LISTEN", "127.0.0.1:0"))
}

#[test]
fn a_new_server_is_ready_and_documents_itself() {
    let server = Server::shared();
    assert!(server.printed().contains(&format!("{}/docs", server.url)));
    for path in ["/healthz", "/readyz", "/docs"] {
        assert_eq!(server.get(path).send().status, 200, "{path}");
    }
    let reference = server.get("/openapi.json").ok();
    assert!(reference["openapi"].text().starts_with("3.1") && reference["paths"]["/v1/games"]["post"].is_object());
}

#[test]
fn any_origin_may_call() {
    let preflight = (Server::shared().request("OPTIONS", "/v1/games").header("Origin", "https://club.example"))
        .header("Access-Control-Request-Method", "POST")
        .header("Access-Control-Request-Headers", "authorization,idempotency-key")
        .send();
    assert_eq!(preflight.header("Access-Control-Allow-Origin"), Some("*"));
    // Browsers do not let a wildcard stand for this header.
    assert!(preflight.header("Access-Control-Allow-Headers").unwrap().contains("authorization"), "{preflight:?}");
}

#[test]
fn a_busy_port_is_reported_before_a_database_is_made() {
    let (folder, busy) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (data_dir, address) = (folder.path().join("data"), busy.local_addr().unwrap().to_string());
    serve(&["--listen", &address, "--data-dir", data_dir.to_str().unwrap()]).failed(&[&address, "--listen"]);
    assert!(!data_dir.exists());
}

#[test]
fn a_bad_address_or_public_url_gets_an_example() {
    let folder = tempfile::tempdir().unwrap();
    let data_dir = folder.path().to_str().unwrap();
    serve(&["--data-dir", data_dir, "--listen", "8080"]).failed(&["127.0.0.1:8080"]);
    serve(&["--data-dir", data_dir, "--public-url", "club.example"]).failed(&["public URL", "https://"]);
}

#[test]
fn a_data_directory_that_cannot_be_made_or_is_in_use_is_named() {
    // Not even root can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    for (data_dir, advice) in [(file.path().join("data"), "write"), (Server::shared().data_dir(), "another")] {
        let data_dir = data_dir.to_str().unwrap();
        serve(&["--data-dir", data_dir]).failed(&[data_dir, advice]);
    }
}

#[test]
fn a_bad_database_url_is_reported_without_its_password() {
    let no_server = tempfile::tempdir().unwrap();
    let real = Database::shared().url.replace("@localhost", &format!(":{PASSWORD}@localhost"));
    for url in [
        format!("ann:{PASSWORD}"),
        format!("postgres://ann:{PASSWORD}@localhost:port/games"),
        format!("postgres://ann:{PASSWORD}@localhost/games?host={}", no_server.path().display()),
        format!("{real}&dbname=missing"),
        real.replace("postgres://", "mysql://"),
    ] {
        for ran in [serve(&["--database-url", &url]), Ran::from(sandtable(&["key", "list"]).env("DATABASE_URL", &url))]
        {
            assert!(!ran.failed(&["database"]).contains(PASSWORD), "{url}");
        }
    }
    let help = Ran::from(sandtable(&["serve", "--help"]).env("SANDTABLE_DATABASE_URL", &real)).succeeded();
    assert!(help.contains("SANDTABLE_DATABASE_URL") && !help.contains(PASSWORD));
}

#[test]
fn a_data_directory_that_a_url_overrules_is_not_passed_over_in_silence() {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::empty());
    let mut command = sandtable(&["key", "list", "--data-dir", folder.path().to_str().unwrap()]);
    let output = command.env("DATABASE_URL", &database.url).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("the data directory is not used"), "{output:?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn variables_stand_for_flags_and_json_logs_are_an_object_a_line() {
    let database = Database::empty();
    let variables = [
        ("SANDTABLE_DATABASE_URL", database.url.as_str()),
        ("DATABASE_URL", "overruled"),
        ("SANDTABLE_LOG_FORMAT", "json"),
        ("SANDTABLE_NO_RATE_LIMIT", "1"),
    ];
    let mut server = Server::start(&[], &variables);
    let game = Game::on(&server);
    assert!(server.stop(nix::sys::signal::Signal::SIGTERM).success());
    let log = server.log();
    assert!(log.contains(&game.id), "{log}");
    for line in log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert!(line["timestamp"].is_string() && line["level"].is_string(), "{line}");
        assert_eq!(line["millis"].is_u64(), line["message"] == "answered", "{line}");
    }
}
