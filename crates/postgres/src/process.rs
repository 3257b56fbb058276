//! Runs a PostgreSQL program so that it stops when this process ends, however that happens.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tokio::process::{Child, ChildStdin};

use crate::Error;
use crate::account::Account;

const SHELL: &str = "/bin/sh";

/// Leaves a watcher behind, then becomes the program.
///
/// Standard input is a pipe that only we can write to. When it closes, the watcher sends SIGINT (PostgreSQL's fast
/// shutdown), more than once in case the program has not set its handlers yet. `$$` cannot have been reused by then,
/// because it names the watcher's process group. The watcher is forked twice, since PostgreSQL takes the death of any
/// child for a crash.
///
/// The open folder arrives as standard output and moves to descriptor 9: safe Rust can pass only the standard three.
const LAUNCHER: &str = r#"
exec 8<&0 9<&1 </dev/null >&2
( (
    exec 9<&- >/dev/null 2>&1
    read -r line <&8
    for attempt in 1 2 3 4 5; do kill -INT $$ || exit; sleep 1; done
) & )
exec "$@" 8<&-
"#;
/// Lets a borrowed account into the folder without passing through its private parents.
const INHERITED_FOLDER: &str = "/proc/self/fd/9";

/// A program, and the cluster folder that it works on.
pub(crate) struct Job<'a> {
    pub(crate) program: PathBuf,
    pub(crate) arguments: &'a [&'a str],
    pub(crate) folder: &'a Path,
    /// Stays open, with any lock on it, until the program and all its children have gone.
    pub(crate) open_folder: File,
    pub(crate) log: File,
}

/// A running program. Dropping this closes its standard input, which stops it.
#[derive(Debug)]
pub(crate) struct Process {
    program: PathBuf,
    child: Child,
    _stdin: Option<ChildStdin>,
}

impl Process {
    pub(crate) fn spawn(job: Job<'_>, account: Account) -> Result<Self, Error> {
        let folder = match account {
            Account::Own => job.folder,
            Account::Borrowed { .. } => Path::new(INHERITED_FOLDER),
        };
        let mut command = account.command(SHELL);
        command.args(["-c", LAUNCHER, "sandtable-postgres"]).arg(&job.program).arg("-D").arg(folder);
        command.args(job.arguments).stdin(Stdio::piped()).stdout(job.open_folder).stderr(job.log);
        let mut child = command.spawn().map_err(|cause| Error::Run { program: SHELL.into(), cause })?;
        // Taken out of `child`, which would close it on `wait`.
        let stdin = child.stdin.take();
        Ok(Self { program: job.program, child, _stdin: stdin })
    }

    /// `None` once the program is known to have exited.
    pub(crate) fn pid(&self) -> Option<Pid> {
        self.child.id()?.try_into().ok().map(Pid::from_raw)
    }

    pub(crate) fn signal(&self, signal: Signal) -> Result<(), Error> {
        self.pid().map_or(Ok(()), |pid| kill(pid, signal)).map_err(|cause| self.error(cause.into()))
    }

    pub(crate) async fn wait(&mut self) -> Result<ExitStatus, Error> {
        self.child.wait().await.map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Run { program: self.program.clone(), cause }
    }
}
