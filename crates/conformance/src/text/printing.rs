//! Every order prints as text that reads back as itself. The orders are drawn from the schema of `Action`, so one
//! that `VERBS` leaves out is found.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable_rules::Scenario;
use sandtable_rules::engine::{Holds, Kind, Language, OrderSchemas, Verb};
use serde_json::{Value, json};

use super::{kind_of, language, order_types, read};
use crate::Suite;

const ORDERS_OF_EACH_TYPE: usize = 150;

/// Makes well-formed orders, and notes each type, field and word that it has used.
struct Drafter<'a> {
    language: &'a Language,
    verbs: &'a [Verb],
    schemas: &'a OrderSchemas,
    rng: ChaCha8Rng,
    used: BTreeSet<String>,
}

impl<'a> Drafter<'a> {
    /// Each field of a type of order, with its schema.
    fn fields(&self, order: &'a Value) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        order["properties"].as_object().unwrap().iter().map(|(field, schema)| (field.as_str(), schema))
    }

    fn resolved(&self, schema: &'a Value) -> (&'a str, &'a Value) {
        let optional = schema["oneOf"].as_array().and_then(|all| all.iter().find(|each| each["type"] != "null"));
        let schema = optional.unwrap_or(schema);
        match schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            Some(name) => (name, self.schemas.all.get(name).unwrap_or(schema)),
            None => (schema["type"].as_str().or(schema["type"][0].as_str()).unwrap(), schema),
        }
    }

    fn everything(&self) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        for order in order_types(self.schemas) {
            for (field, schema) in self.fields(order) {
                let label = format!("{} {field}", kind_of(order));
                let words = self.resolved(schema).1["enum"].as_array().into_iter().flatten();
                all.extend(words.map(|word| format!("{label} {word}")).chain([label.clone()]));
            }
        }
        all
    }

    fn order(&mut self, schema: &'a Value) -> Value {
        let (kind, mut order) = (kind_of(schema), json!({}));
        let subject = if self.rng.random() { "piece" } else { "formation" };
        for (field, value) in self.fields(schema) {
            let is_wanted = match field {
                "piece" | "formation" => field == subject,
                _ => schema["required"].as_array().unwrap().contains(&json!(field)) || self.rng.random(),
            };
            if is_wanted {
                order[field] = self.value(value, self.kinds_for(kind, field));
                self.used.extend([format!("{kind} {field}"), format!("{kind} {field} {}", order[field])]);
            }
        }
        order
    }

    /// The schemas say only that an id is a string.
    fn kinds_for(&self, kind: &str, field: &str) -> &'static [Kind] {
        let verbs = self.verbs.iter().filter(|verb| verb.kind() == kind);
        match verbs.flat_map(|verb| verb.terms).find(|term| term.field == field).map(|term| term.holds) {
            Some(Holds::Name(kinds) | Holds::Spot(kinds) | Holds::Spots(kinds)) => kinds,
            _ if field == "formation" => &[Kind::Formation],
            _ => &[Kind::Piece],
        }
    }

    fn value(&mut self, schema: &'a Value, kinds: &[Kind]) -> Value {
        let (name, schema) = self.resolved(schema);
        match name {
            _ if schema["enum"].is_array() => schema["enum"].as_array().unwrap().choose(&mut self.rng).unwrap().clone(),
            "array" => (0..self.rng.random_range(1..5)).map(|_| self.value(&schema["items"], kinds)).collect(),
            "boolean" => json!(true),
            "integer" if schema["minimum"] == 0 => json!(self.rng.random_range(0..30)),
            "integer" => json!(self.rng.random_range(-50..50)),
            "number" => self.length(),
            "Facing" => json!(self.rng.random_range(0..360)),
            "Length" => self.length(),
            "Destination" if self.rng.random() => self.id(kinds),
            "Point" | "Destination" => json!({"x": self.length(), "y": self.length()}),
            "PieceId" | "FormationId" | "PlaceId" | "SideId" | "Word" => self.id(kinds),
            other => panic!("no value can be made for a {other}"),
        }
    }

    /// Often small and whole, like the numbers in names.
    fn length(&mut self) -> Value {
        let hundredths =
            if self.rng.random() { self.rng.random_range(0..20) * 100 } else { self.rng.random_range(-500..100_000) };
        json!(f64::from(hundredths) / 100.0)
    }

    fn id(&mut self, kinds: &[Kind]) -> Value {
        json!(self.language.ids(kinds).choose(&mut self.rng).unwrap())
    }
}

/// Gives the lines that were printed.
pub fn assert_all_orders_read_back(scenario: &Scenario, seed: u64) -> Vec<String> {
    let (language, module) = (&language(scenario), scenario.module());
    let (verbs, schemas, rng) = (module.verbs, &module.order_schemas(), ChaCha8Rng::seed_from_u64(seed));
    let mut drafter = Drafter { language, verbs, schemas, rng, used: BTreeSet::new() };
    let mut lines = Vec::new();
    for schema in order_types(schemas) {
        for _ in 0..ORDERS_OF_EACH_TYPE {
            let order = drafter.order(schema);
            let line = language.print(&serde_json::from_value(order.clone()).unwrap());
            let line = line.unwrap_or_else(|| panic!("{}, seed {seed}: {order} cannot be printed", scenario.id()));
            assert_eq!(read(language, &line), json!([order]), "{}, seed {seed}: {line}", scenario.id());
            lines.push(line);
        }
    }
    let unused: Vec<_> = drafter.everything().difference(&drafter.used).cloned().collect();
    assert!(unused.is_empty(), "{}, seed {seed}: no order had {unused:?}", scenario.id());
    lines
}

pub fn every_type_field_and_word_of_an_order_prints_plainly_and_reads_back(suite: &Suite) {
    for scenario in suite.scenarios() {
        let lines = assert_all_orders_read_back(scenario, 1);
        assert_eq!(lines.iter().find(|line| line.contains('<')), None, "{}", scenario.id());
    }
}
