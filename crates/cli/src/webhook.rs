//! `sandtable webhook`: resumes the webhooks that a restore has paused, whether or not a server is running.

use anyhow::Result;

use crate::{database, output};

pub(crate) const RESUME: &str = "webhook resume";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    database: database::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Resume every webhook that a restore has paused. Each is sent the steps that it has missed
    Resume,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(Arguments { command: Command::Resume, database }: Arguments) -> Result<()> {
    database.ensure_exists()?;
    let resumed = database.with_store(async |store| Ok(store.resume_webhooks().await?)).await?;
    output::print(format_args!("Resumed {}.", counted(resumed)))
}

pub(crate) fn counted(webhooks: u64) -> String {
    format!("{webhooks} webhook{}", if webhooks == 1 { "" } else { "s" })
}
