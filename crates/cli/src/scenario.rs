//! `sandtable scenario`, and the reading of a scenario that the command line names.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use sandtable_api::{GameId, Settings, Time, You};
use sandtable_catalogue::CATALOGUE;
use sandtable_render::Painter;
use sandtable_rules::{Game, Scenario, Seed};

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List every mistake in a scenario file, each with its line
    Check {
        /// A TOML file
        file: PathBuf,
        /// Draw the map and the forces as they start, to this file
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
    },
    /// Print a built-in scenario, to start your own from
    Export {
        /// Such as houter-junction
        id: String,
    },
    /// Print the JSON Schema of a ruleset's scenario files, for an editor
    Schema {
        /// Such as houter
        ruleset: String,
    },
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Check { file, png } => {
            let scenario = read(&file)?;
            for warning in scenario.warnings() {
                output::remark(output::one_line(format!("Warning: {}, {warning}", file.display())));
            }
            let as_upload = CATALOGUE.check_upload(scenario.id().clone(), scenario.toml().as_bytes());
            for mistake in as_upload.err().unwrap_or_default() {
                output::remark(output::one_line(format!("A server would refuse this upload: {mistake}")));
            }
            png.map(|png| draw(&scenario, &png)).transpose()?;
            let summary = &scenario.details().summary;
            let verdict = format!("{} can be played under the {} rules.", summary.name, summary.ruleset);
            output::print(output::one_line(verdict))
        }
        Command::Export { id } => {
            let unknown = || format!("there is no built-in scenario {id:?}; there are {}", built_in_ids());
            output::print(CATALOGUE.built_in(&id).with_context(unknown)?.toml().trim_end())
        }
        Command::Schema { ruleset } => output::print(format!("{:#}", CATALOGUE.module(&ruleset)?.schema())),
    }
}

/// A built-in scenario by its id, or else a file by its path.
pub(crate) fn find(name: &Path) -> Result<Scenario> {
    match name.to_str().and_then(|id| CATALOGUE.built_in(id)) {
        Some(scenario) => Ok(scenario),
        None if name.exists() => read(name),
        None => bail!("{name:?} is neither a file nor a built-in scenario; those are {}", built_in_ids()),
    }
}

/// Each mistake gets a line of complaint, and the last is the error.
fn read(path: &Path) -> Result<Scenario> {
    let mut bytes = Vec::new();
    // One byte too many is enough to have a huge file refused.
    File::open(path)
        .and_then(|file| file.take(Scenario::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| anyhow!("cannot read {path:?}: {error}; give the path of a TOML file"))?;
    let id = path.file_stem().unwrap_or_default().to_string_lossy();
    CATALOGUE.check(id.as_ref().into(), &bytes).map_err(|mistakes| {
        let mut lines: Vec<String> = mistakes.iter().map(|mistake| format!("{}, {mistake}", path.display())).collect();
        let last = lines.pop().unwrap_or_default();
        lines.into_iter().for_each(output::complain);
        anyhow!(last)
    })
}

fn draw(scenario: &Scenario, path: &Path) -> Result<()> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        bail!("--png would write over {path:?}; give it a name that ends in .png");
    }
    let game = Game::create(scenario, &Settings::default(), Seed::from_bytes([0; 32]), Time::default())?.game;
    let png = sandtable_render::png(&Painter::new(scenario).whole_svg(&game.view(GameId::default(), &You::Spectator)))?;
    fs::write(path, png)
        .map_err(|error| anyhow!("cannot write {path:?}: {error}; give --png a file that you can write"))
}

fn built_in_ids() -> String {
    CATALOGUE.built_in_ids().collect::<Vec<_>>().join(", ")
}
