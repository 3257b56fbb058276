//! `sandtable restore`: fills an empty database from a backup.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sandtable_server::{Backup, Restored};

use crate::backup::PIPE;
use crate::database::{self, IfRunning};
use crate::{output, webhook};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file from `sandtable backup`, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    database: database::Arguments,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(Arguments { file, database }: Arguments) -> Result<()> {
    let cannot_restore = || format!("cannot restore {file:?}");
    // The file comes first, so that a wrong one is refused before a database is made.
    let backup = if file.as_os_str() == PIPE {
        ensure!(!io::stdin().is_terminal(), "a backup cannot be typed; give a file's name, or a pipe");
        Backup::open(io::stdin())
    } else {
        Backup::open(File::open(&file).with_context(|| format!("cannot read {file:?}"))?)
    };
    let backup = backup.with_context(cannot_restore)?;
    let made_at = backup.made_at();

    let resume = database.command_line(webhook::RESUME)?;
    let Restored { holdings, paused_webhooks } = database
        .with_url(IfRunning::Refuse, async |url, watchdog| {
            backup.restore(url, watchdog).await.with_context(cannot_restore)
        })
        .await?;
    output::print(format_args!("Restored {holdings}, as they were at {made_at}."))?;
    if paused_webhooks > 0 {
        output::print(format_args!(
            "Paused {}, so that a trial posts nothing. If this copy replaces the old server, resume with:\n  {resume}",
            webhook::counted(paused_webhooks)
        ))?;
    }
    Ok(())
}
