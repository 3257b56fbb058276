//! Reads a scenario file. Only a file that passes every check becomes a [`Scenario`].
//!
//! The checks come in three layers: the TOML, the keys and their values, and then the map and the forces. The second
//! mends or leaves out what it finds wrong, so that one reading can list the mistakes of the third as well.

mod document;
mod form;
mod mistake;
mod schema;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use sandtable_api::{Map, ScenarioDetails, ScenarioId, ScenarioSummary, SideId, tidy_name, tidy_stored_name};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::document::Document;
use self::form::NameCheck;
pub(crate) use self::mistake::Flaws;
pub use self::mistake::Mistake;
use super::position::AnyBoard;
use super::{Board, OptionSpec, Ruleset, Side};
use crate::ground::Ground;
use crate::prose::{all_of, quoted};
use crate::registry::{RULESETS, SCENARIOS};

/// A map, forces and numbers for one ruleset. Cheap to clone.
#[derive(Clone)]
pub struct Scenario(Arc<Contents>);

struct Contents {
    toml: String,
    details: ScenarioDetails,
    board: Arc<dyn AnyBoard>,
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("the scenario is in format {0}, and this release reads only format {FORMAT}; upgrade Sandtable")]
    NewerFormat(u32),
    #[error("there is no ruleset {}; this release has {}", quoted(.0), rulesets())]
    UnknownRuleset(String),
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("; "))]
    Mistakes(Vec<Mistake>),
}

const FORMAT: u32 = 1;

fn rulesets() -> String {
    all_of(RULESETS.iter().map(|each| each.ruleset))
}

/// What a file says of itself.
#[derive(Deserialize)]
struct Heading {
    name: String,
    #[serde(default)]
    blurb: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    briefing: BTreeMap<SideId, String>,
}

/// Reads the scenarios of one ruleset.
pub(crate) struct Reader {
    ruleset: &'static str,
    pub(super) version: u32,
    schema: fn() -> Value,
    read: Read,
}

type Read = fn(ScenarioId, &Document, &Value, NameCheck) -> Result<Scenario, Vec<Mistake>>;

impl Reader {
    pub(crate) const fn of<R: Ruleset>() -> Self {
        Self { ruleset: R::ID, version: R::VERSION, schema: schema::of::<R>, read: read::<R> }
    }

    /// The one that a file asks for, judged by its first keys alone.
    pub(super) fn for_file(toml: &str) -> Result<&'static Self, ScenarioError> {
        Self::for_document(&Document::parse(toml).map_err(ScenarioError::Mistakes)?)
    }

    /// The format comes first, since a newer one may lay out everything else differently.
    fn for_document(document: &Document) -> Result<&'static Self, ScenarioError> {
        if let Some(newer) = document.format().filter(|format| *format > FORMAT) {
            return Err(ScenarioError::NewerFormat(newer));
        }
        let unnamed = || {
            let detail = format!("the file needs a line such as `ruleset = \"houter\"`; there are {}", rulesets());
            ScenarioError::Mistakes(vec![Mistake { line: document.line_of_key("ruleset"), detail }])
        };
        Self::named(document.ruleset().ok_or_else(unnamed)?)
    }

    fn named(ruleset: &str) -> Result<&'static Self, ScenarioError> {
        let found = RULESETS.iter().find(|reader| reader.ruleset == ruleset);
        found.ok_or_else(|| ScenarioError::UnknownRuleset(ruleset.into()))
    }

    fn schema(&self) -> &'static Value {
        static MADE: [OnceLock<Value>; RULESETS.len()] = [const { OnceLock::new() }; RULESETS.len()];
        let place = RULESETS.iter().take_while(|reader| reader.ruleset != self.ruleset).count();
        MADE[place].get_or_init(self.schema)
    }
}

impl Scenario {
    /// The size of the largest file that [`Self::check`] reads.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Reads the text of a stored scenario.
    pub fn parse(id: ScenarioId, toml: &str) -> Result<Self, ScenarioError> {
        let toml = plain(toml);
        Self::from_document(id, &Document::parse(&toml).map_err(ScenarioError::Mistakes)?, tidy_stored_name)
    }

    /// Reads a file as somebody saved it, or else lists its mistakes in the order of their lines.
    pub fn check(id: ScenarioId, file: &[u8]) -> Result<Self, Vec<Mistake>> {
        Self::from_file(id, file, tidy_stored_name)
    }

    /// As [`Self::check`], for a file that is new to a server, and so may have no blank names.
    pub fn check_upload(id: ScenarioId, file: &[u8]) -> Result<Self, Vec<Mistake>> {
        Self::from_file(id, file, tidy_name)
    }

    fn from_file(id: ScenarioId, file: &[u8], check_name: NameCheck) -> Result<Self, Vec<Mistake>> {
        if file.len() > Self::MOST_BYTES {
            let detail = "the file is over 1 MiB, which is the most that a scenario may have; shorten it".into();
            return Err(vec![Mistake { line: 1, detail }]);
        }
        let toml = plain(str::from_utf8(file).map_err(|error| {
            let line = 1 + file[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count();
            vec![Mistake { line, detail: "this is not UTF-8 text; save the file again with that encoding".into() }]
        })?);
        let document = Document::parse(&toml)?;
        let at =
            |key, error: ScenarioError| vec![Mistake { line: document.line_of_key(key), detail: error.to_string() }];
        Self::from_document(id, &document, check_name).map_err(|error| match error {
            ScenarioError::NewerFormat(_) => at("format", error),
            ScenarioError::UnknownRuleset(_) => at("ruleset", error),
            ScenarioError::Mistakes(mistakes) => mistakes,
        })
    }

    fn from_document(id: ScenarioId, document: &Document, check_name: NameCheck) -> Result<Self, ScenarioError> {
        let reader = Reader::for_document(document)?;
        (reader.read)(id, document, reader.schema(), check_name).map_err(ScenarioError::Mistakes)
    }

    /// The JSON Schema of a ruleset's scenario files.
    pub fn schema(ruleset: &str) -> Result<String, ScenarioError> {
        Ok(format!("{:#}", Reader::named(ruleset)?.schema()))
    }

    pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
        SCENARIOS.iter().map(|(id, _)| *id)
    }

    pub fn built_in(id: &str) -> Option<Self> {
        static PARSED: [OnceLock<Scenario>; SCENARIOS.len()] = [const { OnceLock::new() }; SCENARIOS.len()];
        let (&(id, toml), parsed) = SCENARIOS.iter().zip(&PARSED).find(|((known, _), _)| *known == id)?;
        let parse =
            || Self::parse(id.into(), toml).unwrap_or_else(|error| panic!("the built-in {id} is broken: {error}"));
        Some(parsed.get_or_init(parse).clone())
    }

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

    /// The version of its ruleset in this release.
    pub fn rules_version(&self) -> u32 {
        self.0.board.version()
    }

    pub(super) fn board(&self) -> Arc<dyn AnyBoard> {
        Arc::clone(&self.0.board)
    }
}

/// Editors on Windows add a byte order mark and their own line ends.
fn plain(toml: &str) -> String {
    toml.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn read<R: Ruleset>(
    id: ScenarioId,
    document: &Document,
    schema: &Value,
    check_name: NameCheck,
) -> Result<Scenario, Vec<Mistake>> {
    let form::Sound { mut table, origin, mut remarks } = form::check(document.root(), schema, check_name);
    let mut flaws = Flaws::default();
    let ground = part(&mut table, "map", &mut flaws).and_then(|map| Ground::survey(map, &mut flaws));
    let file = part(&mut table, "setup", &mut flaws);
    let board = ground.zip(file).and_then(|(ground, file)| {
        let setup = R::set_up(file, &ground, &mut flaws)?;
        Some(Board::<R> { ground, setup })
    });
    remarks.extend(flaws.located(&origin));
    let (Some(board), Ok(heading), true) = (board, table.try_into::<Heading>(), remarks.is_empty()) else {
        return Err(document.mistakes(remarks));
    };

    let Heading { name, blurb, credit, briefing } = heading;
    let summary = ScenarioSummary {
        id,
        name: name.trim().into(),
        ruleset: R::ID.into(),
        blurb,
        sides: R::Side::ALL.iter().map(|side| side.id()).collect(),
        side_names: R::Side::ALL.iter().map(|side| (side.id(), side.name().into())).collect(),
        options: R::OPTIONS.iter().map(OptionSpec::describe).collect(),
    };
    let details = ScenarioDetails { summary, credit, briefing, formations: R::formations(&board.setup) };
    Ok(Scenario(Arc::new(Contents { toml: document.text().into(), details, board: Arc::new(board) })))
}

/// One of a file's two large tables, unless its form was past mending.
fn part<T: DeserializeOwned>(file: &mut toml::Table, key: &str, flaws: &mut Flaws) -> Option<T> {
    let read = file.remove(key)?.try_into::<T>();
    read.map_err(|error| flaws.add(format!("/{key}"), error.message().replace('\n', "; "))).ok()
}
