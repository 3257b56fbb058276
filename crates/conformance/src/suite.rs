//! What the suite is told of a game, and the files that it reads for it.

use std::fs;
use std::path::{Path, PathBuf};

use sandtable_rules::{Catalogue, GameModule, Scenario};

use crate::{Played, Secret};

/// A game under test. After the first two, each field may be given to [`conformance!`](crate::conformance).
pub struct Suite {
    /// It holds this game alone.
    pub catalogue: Catalogue,
    /// That of the game's crate.
    pub folder: &'static str,
    /// The kinds of piece that others may stand on.
    pub markers: &'static [&'static str],
    /// What not everyone may know. Giving any adds the twin tests.
    pub secrets: &'static [Secret],
    /// The most points in a move's `path`. Giving it adds a test of the limit.
    pub max_path: usize,
    /// The ids of rolls that simulated games seldom reach. The game's own tests must reach them.
    pub rare_rolls: &'static [&'static str],
    /// Likewise, the types of order that simulated games seldom give or offer.
    pub rare_orders: &'static [&'static str],
    /// Ids that the rules give to pieces of their own making. The fuzzer writes them into scenario files.
    pub reserved_ids: &'static [&'static str],
    /// Gives a scenario file ten times its pieces, with an [`Enlarger`](crate::Enlarger). Giving it adds a test.
    pub enlarge: fn(&mut toml::Value),
    /// Asserts whatever else must hold in every game, corrected or not.
    pub invariant: fn(&Played),
    /// Over this many games a side, the veteran must beat `random` more often than it loses. Giving it adds the test.
    pub games_against_random: u64,
}

impl Suite {
    pub const fn new(catalogue: Catalogue, folder: &'static str) -> Self {
        Self {
            catalogue,
            folder,
            markers: &[],
            secrets: &[],
            max_path: 0,
            rare_rolls: &[],
            rare_orders: &[],
            reserved_ids: &[],
            enlarge: |_| {},
            invariant: |_| {},
            games_against_random: 0,
        }
    }

    pub(crate) fn module(&self) -> &'static GameModule {
        self.catalogue.0[0]
    }

    /// The built-in ones.
    pub fn scenarios(&self) -> &'static [Scenario] {
        self.module().built_ins()
    }

    /// Its rule page.
    pub(crate) fn page(&self) -> String {
        read(&format!("docs/rules/{}.md", self.module().scenarios[0].0))
    }

    pub(crate) fn scenarios_on_the_page(&self) -> Vec<Scenario> {
        let page = self.page();
        let blocks = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        blocks.filter(|toml| toml.contains("\nruleset = ")).map(|toml| self.check("on-the-page", toml)).collect()
    }

    /// Its files in `scenarios/examples`.
    pub(crate) fn examples(&self) -> Vec<Scenario> {
        let entries = fs::read_dir(repository().join("scenarios/examples")).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        let files = names.iter().map(|name| (name, read(&format!("scenarios/examples/{name}"))));
        let is_own = |toml: &str| toml.parse::<toml::Table>().unwrap()["ruleset"] == self.module().ruleset.into();
        files.filter(|(_, toml)| is_own(toml)).map(|(name, toml)| self.check(name, &toml)).collect()
    }

    /// Reads a file that must have no mistakes.
    pub(crate) fn check(&self, id: &str, toml: &str) -> Scenario {
        self.catalogue.check(id.into(), toml.as_bytes()).unwrap_or_else(|mistakes| panic!("{id}: {mistakes:#?}"))
    }
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap_or_else(|error| panic!("{path} cannot be read: {error}"))
}
