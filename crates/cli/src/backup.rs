//! `sandtable backup`: writes the database to a private file, which appears whole or not at all.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sandtable_server::{Backup, Holdings};

use crate::database::{self, IfRunning};
use crate::output;
use crate::signals::stop_signal;

/// In place of a file's name, for standard input or output.
pub(crate) const PIPE: &str = "-";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A new file, or - for standard output. It will hold every game's secrets, so keep it private
    file: PathBuf,
    #[command(flatten)]
    database: database::Arguments,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(Arguments { file, database }: Arguments) -> Result<()> {
    database.ensure_exists()?;
    if file.as_os_str() == PIPE {
        ensure!(!io::stdout().is_terminal(), "a backup is not text; give a file's name, or a pipe");
        output::remark(format_args!("Backed up {}.", write(database, io::stdout()).await?));
        return Ok(());
    }
    // Returning, unlike being killed, removes the unfinished file.
    let interrupted = stop_signal()?;
    let holdings = tokio::select! {
        written = write_file(database, &file) => written?,
        () = interrupted => bail!("interrupted, so no backup was made"),
    };
    output::print(format_args!("Backed up {holdings} to {file:?}. It holds their secrets, so keep it private."))
}

async fn write_file(database: database::Arguments, path: &Path) -> Result<Holdings> {
    ensure!(path.symlink_metadata().is_err(), "{path:?} already exists; give the name of a new file");
    let cannot_write = || format!("cannot write {path:?}");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // A temporary file is its owner's alone from the start.
    let mut file = tempfile::Builder::new().prefix(".unfinished-").tempfile_in(folder).with_context(cannot_write)?;
    let holdings = write(database, file.as_file_mut()).await?;
    file.as_file().sync_all().with_context(cannot_write)?;
    file.persist_noclobber(path).map_err(|failure| failure.error).with_context(cannot_write)?;
    // Some file systems cannot sync a folder, and the backup is whole without that.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(holdings)
}

async fn write(database: database::Arguments, file: impl Write) -> Result<Holdings> {
    database.with_url(IfRunning::Share, async |url, watchdog| Ok(Backup::write(url, file, watchdog).await?)).await
}
