//! `sandtable restore`: fills an empty database from a backup.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sandtable_server::Backup;

use crate::backup::PIPE;
use crate::database::{self, IfRunning};
use crate::output;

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

    let database = database.start(IfRunning::Refuse).await?;
    let restored = backup.restore(database.url()).await;
    let left = database.leave().await;
    let holdings = restored.with_context(cannot_restore)?;
    output::print(format_args!("Restored {holdings}, as they were at {made_at}."))?;
    left
}
