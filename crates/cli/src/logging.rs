//! Sends the server's logs to standard error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal, Write};
use std::panic::PanicHookInfo;

use anyhow::{Result, anyhow};
use tracing::Metadata;
use tracing::field::display;
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::prelude::*;

const FILTER_VARIABLE: &str = "SANDTABLE_LOG";
const DEFAULT_FILTER: &str = "warn,sandtable=info";

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

pub(crate) fn start(format: Format) -> Result<()> {
    let filter = std::env::var(FILTER_VARIABLE).ok().filter(|filter| !filter.is_empty());
    let filter: Targets = (filter.as_deref().unwrap_or(DEFAULT_FILTER).parse())
        .map_err(|error| anyhow!("cannot read {FILTER_VARIABLE}: {error}; write it like {DEFAULT_FILTER}"))?;
    // A failed write would otherwise be reported with `eprintln!`, which panics if standard error is closed.
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let lines = match format {
        Format::Text => lines.with_ansi(coloured).boxed(),
        Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .with(filter_fn(|line| !quotes_settings(line)))
        .try_init()?;
    std::panic::set_hook(Box::new(log_panic));
    Ok(())
}

/// In the log, or as a plain line for a command that keeps none.
pub(crate) fn warn(message: &str) {
    if tracing::dispatcher::has_been_set() {
        tracing::warn!("{message}");
    } else {
        let _ = writeln!(io::stderr(), "warning: {message}");
    }
}

/// sqlx quotes any part of the database's URL or of `.pgpass` that it does not understand, and that may be a password.
fn quotes_settings(line: &Metadata) -> bool {
    line.target().starts_with("sqlx_postgres::options")
        && line.fields().iter().any(|field| matches!(field.name(), "value" | "line"))
}

/// As a line like any other, with the id of the request that met it.
fn log_panic(panic: &PanicHookInfo) {
    let backtrace = Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
    let (place, backtrace) = (panic.location().map(display), backtrace.map(display));
    tracing::error!(cause = panic.payload_as_str(), place, backtrace, "panicked");
}
