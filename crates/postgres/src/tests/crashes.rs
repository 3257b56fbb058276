//! What happens when the owner, or PostgreSQL, ends without warning.

use std::process::Stdio;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpgid};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::{sleep, timeout};

use super::*;

const DATA_DIR_VARIABLE: &str = "SANDTABLE_TEST_OWNER_DATA_DIR";
const READY: &str = "the game is saved";
const GIVE_UP_AFTER: Duration = Duration::from_secs(300);

/// Plays the owner when `spawn_owner` runs this binary again, until it is killed or its standard input closes.
#[tokio::test]
#[ignore = "a child process of the other tests"]
async fn owner() {
    let Some(data_dir) = std::env::var_os(DATA_DIR_VARIABLE) else { return };
    let postgres = start(data_dir).await;
    save_game(&postgres).await;
    println!("{READY}");
    tokio::io::stdin().read_to_end(&mut Vec::new()).await.unwrap();
}

/// In its own process group, as a shell would run it, and with variables that must not reach PostgreSQL.
fn spawn_owner(data: &TempDir) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "tests::crashes::owner", "--ignored", "--nocapture"]).env(DATA_DIR_VARIABLE, data.path());
    command.envs([("PGPORT", "1"), ("PGDATA", "/nowhere"), ("PGSSLMODE", "require"), ("LC_ALL", "xx_XX")]);
    command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap()
}

async fn ready_owner(data: &TempDir) -> Child {
    let mut owner = spawn_owner(data);
    let mut lines = BufReader::new(owner.stdout.as_mut().unwrap()).lines();
    while !lines.next_line().await.unwrap().expect("the owner exited").contains(READY) {}
    owner
}

async fn eventually(condition: impl Fn() -> bool) {
    let poll = async {
        while !condition() {
            sleep(Duration::from_millis(5)).await;
        }
    };
    timeout(GIVE_UP_AFTER, poll).await.unwrap();
}

fn server_pid(data: &TempDir) -> Pid {
    let file = fs::read_to_string(data.path().join("postgres/cluster/postmaster.pid")).unwrap();
    Pid::from_raw(file.lines().next().unwrap().parse().unwrap())
}

#[tokio::test]
async fn killing_the_owners_whole_group_shuts_postgresql_down_cleanly() {
    let data = private_folder();
    let owner = ready_owner(&data).await;
    let group = Pid::from_raw(owner.id().unwrap().try_into().unwrap());
    assert_ne!(getpgid(Some(server_pid(&data))).unwrap(), group, "Ctrl-C would reach PostgreSQL");
    killpg(group, Signal::SIGKILL).unwrap();
    let log = data.path().join("postgres/log");
    eventually(|| fs::read_to_string(&log).unwrap().contains("database system is shut down")).await;
    assert!(fs::read_to_string(&log).unwrap().contains("received fast shutdown request"));
}

#[tokio::test]
async fn a_start_right_after_kill_9_waits_for_the_dying_server() {
    let data = private_folder();
    let mut owner = ready_owner(&data).await;
    // Frozen, the old server is certain to be there still when the new start looks.
    let old_server = server_pid(&data);
    kill(old_server, Signal::SIGSTOP).unwrap();
    owner.start_kill().unwrap();
    let thaw = async {
        sleep(Duration::from_millis(500)).await;
        kill(old_server, Signal::SIGCONT).unwrap();
    };
    let (postgres, ()) = tokio::join!(start(&data), thaw);
    assert_ne!(server_pid(&data), old_server);
    assert_game_is_saved(&postgres).await;
    postgres.stop().await.unwrap();
}

#[tokio::test]
async fn an_interrupted_initdb_does_not_block_the_next_start() {
    let data = private_folder();
    let unfinished = || {
        let entries = fs::read_dir(data.path().join("postgres")).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_name() != "cluster").any(|entry| entry.path().join("PG_VERSION").exists())
    };
    let mut owner = spawn_owner(&data);
    eventually(unfinished).await;
    owner.kill().await.unwrap();
    let postgres = start(&data).await;
    assert_eq!(ask(&postgres, "SELECT 'working'").await, "working");
    drop(postgres);
    start(&data).await.stop().await.unwrap();
    assert!(!unfinished());
}

#[tokio::test]
async fn a_crashed_server_recovers_even_if_its_pid_has_been_reused() {
    let data = private_folder();
    let postgres = start(&data).await;
    save_game(&postgres).await;
    let crashed = server_pid(&data);
    kill(crashed, Signal::SIGKILL).unwrap();
    assert!(matches!(postgres.stop().await, Err(Error::Failed { .. })));

    let cluster = data.path().join("postgres/cluster");
    let account = crate::account::Account::for_cluster(&cluster).unwrap();
    let bystander = account.command("cat").stdin(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    for file in ["postmaster.pid", ".s.PGSQL.5432.lock"].map(|name| cluster.join(name)) {
        let stale = fs::read_to_string(&file).unwrap();
        fs::write(file, stale.replacen(&crashed.to_string(), &bystander.id().unwrap().to_string(), 1)).unwrap();
    }
    let postgres = start(&data).await;
    assert_game_is_saved(&postgres).await;
    postgres.stop().await.unwrap();
}
