//! `sandtable scenario`, and the reading of a scenario that the command line names.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use sandtable_rules::Scenario;

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check that a scenario file can be played
    Check {
        /// A TOML file
        file: PathBuf,
    },
    /// Print a built-in scenario, to start your own from
    Export {
        /// Such as houter-junction
        id: String,
    },
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Check { file } => {
            let scenario = read(&file)?;
            let summary = &scenario.details().summary;
            let verdict = format!("{} can be played under the {} rules.", summary.name, summary.ruleset);
            output::print(output::one_line(verdict))
        }
        Command::Export { id } => {
            let unknown = || format!("there is no built-in scenario {id:?}; there are {}", built_in_ids());
            output::print(Scenario::built_in(&id).with_context(unknown)?.toml().trim_end())
        }
    }
}

/// A built-in scenario by its id, or else a file by its path.
pub(crate) fn find(name: &Path) -> Result<Scenario> {
    match name.to_str().and_then(Scenario::built_in) {
        Some(scenario) => Ok(scenario),
        None if name.exists() => read(name),
        None => bail!("{name:?} is neither a file nor a built-in scenario; those are {}", built_in_ids()),
    }
}

fn read(path: &Path) -> Result<Scenario> {
    let toml = fs::read_to_string(path)
        .map_err(|error| anyhow!("cannot read {path:?}: {error}; give the path of a TOML file in UTF-8"))?;
    let id = path.file_stem().unwrap_or_default().to_string_lossy();
    Scenario::parse(id.as_ref().into(), &toml).with_context(|| format!("{path:?} cannot be played"))
}

fn built_in_ids() -> String {
    Scenario::built_in_ids().collect::<Vec<_>>().join(", ")
}
