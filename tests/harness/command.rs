//! Runs the binary's short commands.

use std::process::{Command, Output};

pub(super) const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

pub(crate) fn sandtable(arguments: &[&str]) -> Command {
    let mut command = without_settings(BINARY);
    command.args(arguments);
    command
}

/// Keeps the developer's own database and settings out of a test, and asks for backtraces so that one would show.
pub(crate) fn without_settings(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("SANDTABLE_") || name == "DATABASE_URL") {
            command.env_remove(name);
        }
    }
    command.env("RUST_BACKTRACE", "1");
    command
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn run(arguments: &[&str]) -> Ran {
    Ran::from(&mut sandtable(arguments))
}

/// Runs `sandtable verify` on the text of a record.
pub(crate) fn verify(record: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, record).unwrap();
    run(&["verify", file.path().to_str().unwrap()])
}

/// Runs the Python script that was written from `docs/dice.md`, on the text of a record.
pub(crate) fn check_dice(record: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, record).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/check_dice.py");
    Ran::from(Command::new("python3").arg(script).arg(file.path()))
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    /// What it printed.
    #[track_caller]
    pub(crate) fn succeeded(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// It must have printed nothing but one line of complaint, which has all these in it.
    #[track_caller]
    pub(crate) fn failed(self, mentions: &[&str]) -> String {
        assert!(matches!(self.status, Some(1 | 2)), "{self:?}");
        assert!(self.stdout.is_empty() && self.stderr.lines().count() == 1, "{self:?}");
        assert!(mentions.iter().all(|words| self.stderr.contains(words)), "no {mentions:?} in {self:?}");
        self.stderr
    }
}
