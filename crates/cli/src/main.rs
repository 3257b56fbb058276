//! The `sandtable` command: reads the command line, runs one command, and turns a failure into one line.

mod backup;
mod completions;
mod database;
mod discord;
mod inventory;
mod key;
mod logging;
mod output;
mod restore;
mod scenario;
mod serve;
mod signals;
mod simulate;
mod verify;
mod webhook;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::error::ErrorKind;
use sandtable_server::Kind;

/// Playing a step makes many small allocations, and frees them on other threads, where the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The command could not be carried out as typed. It is the status that clap gives, too.
const USAGE_STATUS: u8 = 2;

/// A referee for tabletop miniatures wargames.
#[derive(Parser)]
#[command(name = "sandtable", version)]
enum Command {
    /// Run the server
    Serve(serve::Arguments),
    /// Play computer against computer, with no server
    Simulate(simulate::Arguments),
    /// Check the dice and results in a finished game's record
    #[command(after_help = verify::STATUSES)]
    Verify(verify::Arguments),
    /// Check a scenario file, or print a built-in one or a schema
    #[command(subcommand)]
    Scenario(scenario::Command),
    /// Manage the API keys that may create games
    Key(key::Arguments),
    /// List or delete stored games, or replace a host's link
    Game(inventory::Arguments<inventory::GameCommand>),
    /// List or delete uploaded scenarios
    Upload(inventory::Arguments<inventory::Command>),
    /// List or delete conventions, with their tables
    Convention(inventory::Arguments<inventory::Command>),
    /// Copy every game, convention and key to a file, even while a server runs
    Backup(backup::Arguments),
    /// Fill an empty database from a backup
    Restore(restore::Arguments),
    /// Resume the webhooks that a restore has paused
    Webhook(webhook::Arguments),
    /// Run the Discord bot
    #[command(after_help = discord::SECRETS)]
    Discord(discord::Arguments),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(error) if error.kind() == ErrorKind::ValueValidation => {
            let message = error.to_string();
            output::complain(message.lines().next().unwrap_or_default().trim_start_matches("error: "));
            return ExitCode::from(USAGE_STATUS);
        }
        Err(error) => error.exit(),
    };
    run(command).unwrap_or_else(|error| {
        output::complain(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Serve(arguments) => serve::run(arguments)?,
        Command::Simulate(arguments) => simulate::run(arguments)?,
        Command::Verify(arguments) => return verify::run(&arguments),
        Command::Scenario(command) => scenario::run(command)?,
        Command::Key(arguments) => key::run(arguments)?,
        Command::Game(arguments) => inventory::run_for_games(arguments)?,
        Command::Upload(arguments) => inventory::run(Kind::Upload, arguments)?,
        Command::Convention(arguments) => inventory::run(Kind::Convention, arguments)?,
        Command::Backup(arguments) => backup::run(arguments)?,
        Command::Restore(arguments) => restore::run(arguments)?,
        Command::Webhook(arguments) => webhook::run(arguments)?,
        Command::Discord(arguments) => discord::run(arguments)?,
        Command::Completions(arguments) => completions::run(arguments)?,
    }
    Ok(ExitCode::SUCCESS)
}
