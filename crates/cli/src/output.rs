//! Results to standard output and complaints to standard error. Unlike `println!`, neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// Prints a result and ends the line. A reader that has had enough, such as `head`, is no failure.
pub(crate) fn print(result: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// For a command whose standard output is taken by a file.
pub(crate) fn remark(remark: impl Display) {
    let _ = writeln!(io::stderr(), "{remark}");
}

pub(crate) fn complain(failure: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "error: {}", one_line(failure));
}

/// Keeps text from a file or a library to one line, and keeps its escape sequences from the terminal.
pub(crate) fn one_line(text: impl Display) -> String {
    text.to_string().trim().replace(char::is_control, " ")
}
