//! A scenario, and the two ways to read one: checking a new file, and loading one that is stored.

mod checking;
mod document;
mod form;
mod loading;
mod map_checks;
mod mistake;
mod schema;

use std::sync::Arc;

use sandtable_api::{Map, ScenarioDetails, ScenarioId};

use self::document::Document;
pub(super) use self::loading::Reader;
pub use self::map_checks::{Starter, written};
pub use self::mistake::{Mistake, Mistakes};
pub(super) use self::schema::schema_of;
use super::rules_state::AnyBoard;
use super::{Catalogue, GameModule};
use crate::prose::quoted;

const FORMAT: u32 = 1;

/// A map, forces and numbers for one ruleset. Cheap to clone.
#[derive(Clone)]
pub struct Scenario(Arc<Contents>);

struct Contents {
    module: &'static GameModule,
    toml: String,
    details: ScenarioDetails,
    board: Arc<dyn AnyBoard>,
    warnings: Vec<Mistake>,
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("the scenario is in format {0}, and this release reads only format {FORMAT}; upgrade Sandtable")]
    NewerFormat(u32),
    #[error("there is no ruleset {}; this release has {known}", quoted(.asked))]
    UnknownRuleset { asked: String, known: String },
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("; "))]
    Mistakes(Vec<Mistake>),
}

impl Scenario {
    /// The size of the largest file that [`Catalogue::check`] reads.
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn id(&self) -> &ScenarioId {
        &self.0.details.summary.id
    }

    /// The file that it was read from.
    pub fn toml(&self) -> &str {
        &self.0.toml
    }

    pub fn details(&self) -> &ScenarioDetails {
        &self.0.details
    }

    pub fn map(&self) -> &Map {
        self.0.board.map()
    }

    pub fn module(&self) -> &'static GameModule {
        self.0.module
    }

    /// What the checks found that does not stop play. A scenario that was loaded has none.
    pub fn warnings(&self) -> &[Mistake] {
        &self.0.warnings
    }

    pub(super) fn board(&self) -> Arc<dyn AnyBoard> {
        Arc::clone(&self.0.board)
    }
}

impl Catalogue {
    /// The game that a file asks for, judged by its first keys alone.
    pub(super) fn module_for_file(self, toml: &str) -> Result<&'static GameModule, ScenarioError> {
        self.module_for(&Document::parse(&plain(toml)).map_err(ScenarioError::Mistakes)?)
    }

    /// The format comes first, since a newer one may lay out everything else differently.
    fn module_for(self, document: &Document) -> Result<&'static GameModule, ScenarioError> {
        if let Some(newer) = document.format().filter(|format| *format > FORMAT) {
            return Err(ScenarioError::NewerFormat(newer));
        }
        let unnamed = || {
            let detail = format!("the file needs a line `ruleset = \"…\"`; there are {}", self.rulesets());
            ScenarioError::Mistakes(vec![Mistake { line: document.line_of_key("ruleset"), detail }])
        };
        self.module(document.ruleset().ok_or_else(unnamed)?)
    }
}

/// Editors on Windows add a byte order mark and their own line ends.
fn plain(toml: &str) -> String {
    toml.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
