//! Loads a scenario that passed its checks once. It runs none of them, so a new check cannot strand a stored game.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_api::{Map, ScenarioDetails, ScenarioId, ScenarioSummary, SideId};
use serde::Deserialize;
use toml::{Table, Value};

use super::{Contents, Mistake, Mistakes, Scenario, ScenarioError, checking, plain};
use crate::engine::{Board, Catalogue, GameModule, OptionSpec, Ruleset, Side};
use crate::ground::Ground;

/// The parts of reading a file that depend on its ruleset.
pub(in crate::engine) struct Reader {
    pub(super) check: fn(Table, &mut Mistakes),
    pub(super) load: fn(ScenarioId, String) -> Result<Contents, String>,
}

impl Reader {
    pub(in crate::engine) const fn of<R: Ruleset>() -> Self {
        Self { check: checking::check_map_and_setup::<R>, load: load::<R> }
    }
}

impl Catalogue {
    pub fn load(self, id: ScenarioId, toml: &str) -> Result<Scenario, ScenarioError> {
        self.module_for_file(toml)?.load(id, toml)
    }
}

impl GameModule {
    pub(in crate::engine) fn load(&self, id: ScenarioId, toml: &str) -> Result<Scenario, ScenarioError> {
        self.load_with(id, toml, Vec::new()).map_err(ScenarioError::Mistakes)
    }

    pub(super) fn load_with(
        &self,
        id: ScenarioId,
        toml: &str,
        warnings: Vec<Mistake>,
    ) -> Result<Scenario, Vec<Mistake>> {
        let contents = (self.reader.load)(id, plain(toml)).map_err(|detail| vec![Mistake { line: 1, detail }])?;
        Ok(Scenario(Arc::new(Contents { warnings, ..contents })))
    }
}

#[derive(Deserialize)]
struct File<S> {
    name: String,
    #[serde(default)]
    blurb: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    briefing: BTreeMap<SideId, String>,
    map: Map,
    setup: S,
}

fn load<R: Ruleset>(id: ScenarioId, toml: String) -> Result<Contents, String> {
    let unreadable = |error: toml::de::Error| error.message().replace('\n', "; ");
    let mut file = Value::Table(toml.parse().map_err(unreadable)?);
    make_whole(&mut file);
    let File { name, blurb, credit, briefing, map, setup } = file.try_into::<File<R::File>>().map_err(unreadable)?;
    let ground = Ground::new(map);
    let setup = R::set_up(setup, &ground).ok_or("its forces cannot be set out on its map")?;
    let summary = ScenarioSummary {
        id,
        name: name.trim().into(),
        ruleset: R::ID.into(),
        blurb,
        sides: R::Side::ALL.iter().map(|side| side.id()).collect(),
        side_names: R::Side::ALL.iter().map(|side| (side.id(), side.name().into())).collect(),
        options: R::OPTIONS.iter().map(OptionSpec::describe).collect(),
    };
    let piece_notes = R::module().chronicler.piece_notes();
    let details = ScenarioDetails { summary, credit, briefing, formations: R::formations(&setup), piece_notes };
    Ok(Contents {
        module: R::module(),
        toml,
        details,
        board: Arc::new(Board::<R> { ground, setup }),
        warnings: Vec::new(),
    })
}

/// A file may write 6.0 for 6. Whatever takes a fraction also takes a whole number.
fn make_whole(value: &mut Value) {
    match value {
        Value::Float(number) if number.fract() == 0.0 => *value = Value::Integer(*number as i64),
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Table(table) => table.iter_mut().for_each(|(_, part)| make_whole(part)),
        _ => {}
    }
}
