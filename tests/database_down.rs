//! A database that dies, hangs or falls silent: the embedded one comes back, and no command waits for ever.

use std::fs;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{Connection, PgConnection};

use crate::backups::back_up;
use crate::harness::*;

/// Each command that uses a database which a server may be running.
const COMMANDS: [&[&str]; 5] =
    [&["game", "list"], &["key", "list"], &["key", "create", "bot"], &["backup", "-"], &["webhook", "resume"]];

fn postmaster(server: &Server) -> Pid {
    let file = fs::read_to_string(server.data_dir().join("postgres/cluster/postmaster.pid")).unwrap();
    Pid::from_raw(file.lines().next().unwrap().parse().unwrap())
}

/// Runs the commands side by side. Each must end by itself, with one line that has these words.
#[track_caller]
fn assert_all_give_up(commands: impl IntoIterator<Item = Command>, complaint: &str) {
    let start = |mut command: Command| {
        command.env("SANDTABLE_DATABASE_TIMEOUT", "2").env("SANDTABLE_LOG", "off");
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut running = Vec::from_iter(commands.into_iter().map(start));
    let deadline = std::time::Instant::now() + WAIT_LIMIT;
    while std::time::Instant::now() < deadline && running.iter_mut().any(|each| each.try_wait().unwrap().is_none()) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    running.iter_mut().for_each(|process| process.kill().unwrap());
    for process in running {
        Ran::from(process.wait_with_output().unwrap()).failed(&[complaint]);
    }
}

fn with(variable: &str, value: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Command {
    let mut command = sandtable(arguments);
    command.env(variable, value);
    command
}

fn beside(server: &Server) -> [Command; COMMANDS.len()] {
    COMMANDS.map(|arguments| with("SANDTABLE_DATA_DIR", server.data_dir(), arguments))
}

fn await_recovery(server: &Server, restarts: usize) {
    wait_for("the restart", || (server.log().matches("has been restarted").count() == restarts).then_some(()));
    wait_for("the server to be ready", || (server.get("/readyz").send().status == 200).then_some(()));
}

#[test]
fn the_embedded_database_is_restarted_each_time_that_it_dies() {
    let mut server = Server::embedded();
    let game = Game::on(&server);
    for (earlier, signal) in [Signal::SIGKILL, Signal::SIGQUIT, Signal::SIGINT].into_iter().enumerate() {
        let seq = game.step().unwrap();
        kill(postmaster(&server), signal).unwrap();
        await_recovery(&server, earlier + 1);
        assert_eq!(game.seq(), seq);
    }
    let pid_file = server.data_dir().join("postgres/cluster/postmaster.pid");
    assert!(server.stop(Signal::SIGTERM).success());
    assert!(!pid_file.exists());
}

#[test]
fn while_the_embedded_database_cannot_start_commands_give_up_and_the_server_does_not() {
    let mut server = Server::embedded();
    let game = Game::on(&server);
    let settings = server.data_dir().join("postgres/cluster/postgresql.auto.conf");
    let break_database = |server: &Server| {
        fs::write(&settings, "shared_buffers = plenty").unwrap();
        kill(postmaster(server), Signal::SIGKILL).unwrap();
        wait_for("the database to be missed", || (server.get("/readyz").send().status == 503).then_some(()));
    };
    break_database(&server);
    assert_all_give_up(beside(&server), "not accepting connections after 2 seconds");
    wait_for("three tries", || (server.log().matches("contains errors").count() >= 3).then_some(()));

    fs::write(&settings, "").unwrap();
    await_recovery(&server, 1);
    game.step().unwrap();

    break_database(&server);
    assert!(server.stop(Signal::SIGTERM).success());
}

#[test]
fn commands_give_up_on_a_database_that_is_frozen() {
    let server = Server::embedded();
    kill(postmaster(&server), Signal::SIGSTOP).unwrap();
    let outcome =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| assert_all_give_up(beside(&server), "answer")));
    kill(postmaster(&server), Signal::SIGCONT).unwrap();
    outcome.unwrap();
}

#[test]
fn commands_give_up_on_a_database_that_falls_silent_part_way() {
    let (club, file) = (Database::empty(), tempfile::NamedTempFile::new().unwrap());
    club.create_key();
    fs::write(&file, back_up(&club)).unwrap();
    let (empty, serve) = (Database::empty(), &["serve", "--listen", "127.0.0.1:0"][..]);
    let cases = [
        (&club, "from api_keys", &["key", "list"][..]),
        (&club, "to stdout", &["backup", "-"]),
        (&club, "_sqlx_migrations", serve),
        (&club, "from api_keys", &[serve, &["--public-url", "https://games.example.org"]].concat()),
        (&empty, "from stdin", &["restore", file.path().to_str().unwrap()]),
    ];
    for (database, words, arguments) in cases {
        let relay = Relay::to(database);
        relay.fall_silent_at(words);
        assert_all_give_up([with("DATABASE_URL", &relay.url, arguments)], "has not answered in 2 seconds");
    }
}

#[test]
fn a_command_that_gives_up_on_a_lock_is_not_carried_out_later() {
    let database = Database::empty();
    database.run(&["key", "list"]).succeeded();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut holder = runtime.block_on(PgConnection::connect(&database.url)).unwrap();
    runtime.block_on(sqlx::raw_sql("BEGIN; LOCK api_keys, webhooks").execute(&mut holder)).unwrap();
    assert_all_give_up(COMMANDS.map(|arguments| with("DATABASE_URL", &database.url, arguments)), "the database");

    let waiting = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    wait_for("PostgreSQL to give up too", || database.sql(waiting).is_empty().then_some(()));
    runtime.block_on(holder.close()).unwrap();
    assert_eq!(database.run(&["key", "list"]).succeeded(), "");
}
