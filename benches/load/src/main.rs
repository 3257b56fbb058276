//! Starts the real server, drives it over loopback, and prints one JSON line. `docs/performance.md` gives the method.
//!
//! It shares its cores with what it measures, so it runs on one thread and parses no more than it needs.

mod api;
mod database;
mod live_game;
mod modes;
mod player;
mod proc;
mod script;
mod server;
mod socket;
mod spectator;
mod stats;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Parser, ValueEnum};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::Value;
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::LocalSet;

use crate::database::Database;
use crate::modes::{audience, crash, crowd, idle, load, stored};

/// Measures a Sandtable server on a scratch schema. Needs Linux.
#[derive(Parser)]
struct Options {
    /// A PostgreSQL with fsync and synchronous_commit on
    database_url: String,
    #[arg(default_value = "load")]
    mode: Mode,
    /// The server's binary [default: `sandtable`, beside this one]
    #[arg(long, env)]
    sandtable: Option<PathBuf>,
    /// Seconds before giving up
    #[arg(long, env, default_value_t = 300)]
    limit: u64,
    /// Pieces to order in each submission, if the side has them
    #[arg(long, env, default_value_t = 10)]
    pieces: usize,
    /// The mean pause before a submission [default: 0, or 250 with a crowd]
    #[arg(long, env)]
    think_ms: Option<u64>,
    /// load, crash: games at once
    #[arg(long, env, default_value_t = 50)]
    tables: usize,
    /// load: seconds before measuring
    #[arg(long, env, default_value_t = 10)]
    warmup: u64,
    /// load: seconds to measure
    #[arg(long, env, default_value_t = 20)]
    duration: u64,
    /// load: a folder in which to save the records of a few finished games
    #[arg(long, env)]
    records: Option<PathBuf>,
    /// idle: sockets to open, four to a game
    #[arg(long, env, default_value_t = 5000)]
    sockets: usize,
    /// idle: seconds to wait before measuring
    #[arg(long, env, default_value_t = 60)]
    settle: u64,
    /// stored: games in the database
    #[arg(long, env, default_value_t = 100_000)]
    stored: u32,
    /// crowd: spectators of the game
    #[arg(long, env, default_value_t = 2000)]
    spectators: usize,
    /// crowd: games to play, with the crowd and again without
    #[arg(long, env, default_value_t = 3)]
    games: usize,
    /// crash: times to kill the server
    #[arg(long, env, default_value_t = 5)]
    kills: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Submissions a second, latency, and CPU for each
    Load,
    /// The server's memory for each idle socket
    Idle,
    /// Start-up time and memory with many stored games, and with none
    Stored,
    /// Players' latency and the server's memory with many spectators, and with none
    Crowd,
    /// Acknowledged steps that are missing after `kill -9`
    Crash,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).context("cannot raise the limit on files")?;
    if let Ok(call) = std::env::var(audience::VARIABLE) {
        return audience::run(&call).await;
    }

    let options = Options::parse();
    let mut database = Database::open(&options.database_url).await?;
    let tasks = LocalSet::new();
    let figures = tasks.run_until(measure(&options, &mut database)).await;
    drop(tasks);
    let closed = database.close().await;
    println!("{}", figures?);
    closed
}

/// However it ends, the server is dropped, and so killed.
async fn measure(options: &Options, database: &mut Database) -> Result<Value> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let figures = async {
        match options.mode {
            Mode::Load => load::measure(options, database).await,
            Mode::Idle => idle::measure(options).await,
            Mode::Stored => stored::measure(options, database).await,
            Mode::Crowd => crowd::measure(options).await,
            Mode::Crash => crash::measure(options).await,
        }
    };
    tokio::select! {
        figures = figures => figures,
        () = tokio::time::sleep(Duration::from_secs(options.limit)) => bail!("not finished after LIMIT={} seconds", options.limit),
        _ = interrupt.recv() => bail!("interrupted"),
        _ = terminate.recv() => bail!("terminated"),
    }
}
