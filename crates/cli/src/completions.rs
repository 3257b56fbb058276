//! `sandtable completions`: prints the script with which a shell completes commands and flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The shell to print it for
    shell: Shell,
}

pub(crate) fn run(Arguments { shell }: Arguments) -> Result<()> {
    // Not straight to standard output, where the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), env!("CARGO_BIN_NAME"), &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
