//! Checks a file that is new.
//!
//! The checks come in three layers: the TOML, the keys and their values, and then the map and the forces. The second
//! mends or leaves out what it finds wrong, so that one reading can list the mistakes of the third as well.

use sandtable_api::{ScenarioId, tidy_name, tidy_stored_name};
use serde::de::DeserializeOwned;
use toml::Table;

use super::form::{self, NameCheck};
use super::{Document, Mistake, Mistakes, Scenario, ScenarioError, plain};
use crate::engine::{Catalogue, GameModule, Ruleset};
use crate::ground::Ground;

impl Catalogue {
    /// Reads a file as somebody saved it, or else lists its mistakes in the order of their lines.
    pub fn check(self, id: ScenarioId, file: &[u8]) -> Result<Scenario, Vec<Mistake>> {
        self.check_file(id, file, tidy_stored_name)
    }

    /// As [`Self::check`], for a file that is new to a server, and so may have no blank names.
    pub fn check_upload(self, id: ScenarioId, file: &[u8]) -> Result<Scenario, Vec<Mistake>> {
        self.check_file(id, file, tidy_name)
    }

    fn check_file(self, id: ScenarioId, file: &[u8], check_name: NameCheck) -> Result<Scenario, Vec<Mistake>> {
        if file.len() > Scenario::MAX_BYTES {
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
        let module = self.module_for(&document).map_err(|error| match error {
            ScenarioError::NewerFormat(_) => at("format", error),
            ScenarioError::UnknownRuleset { .. } => at("ruleset", error),
            ScenarioError::Mistakes(mistakes) => mistakes,
        })?;
        module.check_document(id, &document, check_name)
    }
}

impl GameModule {
    /// As [`Catalogue::check`], for text that is known to be for this game.
    pub fn check(&self, id: ScenarioId, toml: &str) -> Result<Scenario, ScenarioError> {
        let toml = plain(toml);
        let checked = Document::parse(&toml).and_then(|document| self.check_document(id, &document, tidy_stored_name));
        checked.map_err(ScenarioError::Mistakes)
    }

    fn check_document(&self, id: ScenarioId, document: &Document, names: NameCheck) -> Result<Scenario, Vec<Mistake>> {
        let form::Sound { table, origin, mut remarks } = form::check(document.root(), self.schema(), names);
        let mut mistakes = Mistakes::default();
        (self.reader.check)(table, &mut mistakes);
        let [errors, warnings] = mistakes.located(&origin);
        remarks.extend(errors);
        if !remarks.is_empty() {
            return Err(document.mistakes(remarks));
        }
        self.load_with(id, document.text(), document.mistakes(warnings))
    }
}

pub(super) fn check_map_and_setup<R: Ruleset>(mut file: Table, mistakes: &mut Mistakes) {
    let ground = part(&mut file, "map", mistakes).and_then(|map| Ground::survey(map, mistakes));
    if let Some((ground, setup)) = ground.zip(part(&mut file, "setup", mistakes)) {
        R::check_setup(setup, &ground, mistakes);
    }
}

/// One of a file's two large tables, unless its form was past mending.
fn part<T: DeserializeOwned>(file: &mut Table, key: &str, mistakes: &mut Mistakes) -> Option<T> {
    let read = file.remove(key)?.try_into::<T>();
    read.map_err(|error| mistakes.add(format!("/{key}"), error.message().replace('\n', "; "))).ok()
}
