//! The one value that a game's crate exports, and the list of those that a program is built with.

use std::fmt;
use std::sync::OnceLock;

use sandtable_api::{Level, Order, SeatId, Time};
use serde_json::Value;
use utoipa::ToSchema;

use super::scenario::{Reader, schema_of};
use super::{Game, OrderSchemas, Random, Scenario, ScenarioError, Tactics, Verb};
use crate::chronicle::{Chronicler, Plain};
use crate::prose::all_of;

/// Files compiled into the program, each as its name and its text.
type Files = &'static [(&'static str, &'static str)];

/// A game's rules, computer players, built-in scenarios and art. Make it with [`game_module!`](crate::game_module).
pub struct GameModule {
    pub ruleset: &'static str,
    pub version: u32,
    pub verbs: &'static [Verb],
    pub fixed_plans: &'static [(&'static str, &'static str)],
    /// By id. The rule page is named after the first.
    pub scenarios: Files,
    pub chronicler: &'static dyn Chronicler,
    web: Files,
    pub(super) reader: Reader,
    think: Think,
    order_schemas: fn() -> OrderSchemas,
    make_schema: fn() -> Value,
    schema: OnceLock<Value>,
    built_ins: OnceLock<Vec<Scenario>>,
}

type Think = fn(&Game, &SeatId, Level, Option<&str>, Time, &mut Random) -> Option<Vec<Order>>;

/// A [`GameModule`] with the named files of `scenarios/`, and of the calling crate's `web/`. A [`Chronicler`] is optional.
#[macro_export]
macro_rules! game_module {
    ($ruleset:ty, scenarios = [$($id:literal),+ $(,)?], web = [$($file:literal),+ $(,)?] $(, chronicler = $chronicler:expr)? $(,)?) => {
        $crate::GameModule::new::<$ruleset>(
            &[$(($id, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../scenarios/", $id, ".toml")))),+],
            &[$(($file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $file)))),+],
        )$(.told_by(&$chronicler))?
    };
}

impl GameModule {
    pub const fn new<R: Tactics<Action: ToSchema>>(scenarios: Files, web: Files) -> Self {
        Self {
            ruleset: R::ID,
            version: R::VERSION,
            verbs: R::VERBS,
            fixed_plans: R::FIXED_PLANS,
            scenarios,
            chronicler: &Plain,
            web,
            reader: Reader::of::<R>(),
            think: think::<R>,
            order_schemas: OrderSchemas::of::<R>,
            make_schema: schema_of::<R>,
            schema: OnceLock::new(),
            built_ins: OnceLock::new(),
        }
    }

    pub const fn told_by(mut self, chronicler: &'static dyn Chronicler) -> Self {
        self.chronicler = chronicler;
        self
    }

    pub fn built_ins(&'static self) -> &'static [Scenario] {
        let load = |&(id, toml): &(&str, &str)| {
            self.load(id.into(), toml).unwrap_or_else(|error| panic!("the built-in {id} is broken: {error}"))
        };
        self.built_ins.get_or_init(|| self.scenarios.iter().map(load).collect())
    }

    /// The JSON Schema of its scenario files.
    pub fn schema(&self) -> &Value {
        self.schema.get_or_init(self.make_schema)
    }

    pub fn order_schemas(&self) -> OrderSchemas {
        (self.order_schemas)()
    }

    /// A file of its art or controls.
    pub fn web_file(&self, name: &str) -> Option<&'static str> {
        self.web.iter().find(|(each, _)| *each == name).map(|(_, text)| *text)
    }
}

fn think<R: Tactics>(
    game: &Game,
    seat: &SeatId,
    level: Level,
    fixed_plan: Option<&str>,
    now: Time,
    rng: &mut Random,
) -> Option<Vec<Order>> {
    let table = game.table::<R>(seat, now)?;
    Some(if level == Level::Veteran { R::veteran(&table, fixed_plan, rng) } else { R::recruit(&table, rng) })
}

impl Game {
    /// The orders of the game's own veteran, or else of its recruit, if the seat has something to decide.
    pub fn think(
        &self,
        seat: &SeatId,
        level: Level,
        fixed_plan: Option<&str>,
        now: Time,
        rng: &mut Random,
    ) -> Option<Vec<Order>> {
        (self.scenario.module().think)(self, seat, level, fixed_plan, now, rng)
    }
}

/// The games that a program can play.
#[derive(Clone, Copy)]
pub struct Catalogue(pub &'static [&'static GameModule]);

impl Catalogue {
    pub fn module(self, ruleset: &str) -> Result<&'static GameModule, ScenarioError> {
        let found = self.0.iter().copied().find(|module| module.ruleset == ruleset);
        found.ok_or_else(|| ScenarioError::UnknownRuleset { asked: ruleset.into(), known: self.rulesets() })
    }

    pub fn built_in_ids(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|module| module.scenarios).map(|(id, _)| *id)
    }

    pub fn built_ins(self) -> impl Iterator<Item = &'static Scenario> {
        self.0.iter().flat_map(|module| module.built_ins())
    }

    pub fn built_in(self, id: &str) -> Option<Scenario> {
        let module = self.0.iter().find(|module| module.scenarios.iter().any(|(each, _)| *each == id))?;
        module.built_ins().iter().find(|scenario| *scenario.id() == id).cloned()
    }

    pub(super) fn rulesets(self) -> String {
        all_of(self.0.iter().map(|module| module.ruleset))
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rulesets())
    }
}
