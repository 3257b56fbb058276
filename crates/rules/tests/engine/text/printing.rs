//! Every order prints as text that reads back as itself. The orders are drawn from the OpenAPI file, so one that a
//! ruleset has not described is found out.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable_api::{Order, Time};
use serde_json::{Value, json};

use super::{Desk, houter_with};
use crate::engine::{Holds, Kind, Scenario};

const ORDERS_OF_EACH_TYPE: usize = 150;

/// Makes well-formed orders, and notes each type, field and word that it has used.
struct Drafter<'a> {
    desk: &'a Desk,
    schemas: &'a Value,
    rng: ChaCha8Rng,
    used: BTreeSet<String>,
}

impl<'a> Drafter<'a> {
    fn types(&self) -> Vec<&'a Value> {
        let name = format!("{}order", self.desk.game.scenario().details().summary.ruleset);
        let (_, schema) =
            self.schemas.as_object().unwrap().iter().find(|(each, _)| each.to_lowercase() == name).unwrap();
        schema["oneOf"].as_array().unwrap().iter().map(|variant| self.resolved(variant).1).collect()
    }

    /// Each field of a type of order, with its schema.
    fn fields(&self, order: &'a Value) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        order["properties"].as_object().unwrap().iter().map(|(field, schema)| (field.as_str(), schema))
    }

    fn resolved(&self, schema: &'a Value) -> (&'a str, &'a Value) {
        match schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            Some(name) => (name, &self.schemas[name]),
            None => (schema["type"].as_str().unwrap(), schema),
        }
    }

    fn everything(&self) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        for order in self.types() {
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
        let verbs = self.desk.language.verbs.iter().filter(|verb| verb.kind() == kind);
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
        let things = self.desk.language.names.all().map(|(_, thing)| thing);
        let things: Vec<_> = things.filter(|thing| kinds.contains(&thing.kind)).collect();
        json!(things.choose(&mut self.rng).unwrap().id)
    }
}

fn kind_of(schema: &Value) -> &str {
    schema["properties"]["type"]["enum"][0].as_str().unwrap()
}

/// Gives the lines that were printed.
fn assert_all_orders_read_back(scenario: &Scenario, seed: u64) -> Vec<String> {
    let openapi: Value = serde_json::from_str(include_str!("../../../../../../openapi/openapi.json")).unwrap();
    let (desk, schemas) = (&Desk::of(scenario), &openapi["components"]["schemas"]);
    let mut drafter = Drafter { desk, schemas, rng: ChaCha8Rng::seed_from_u64(seed), used: BTreeSet::new() };
    let mut lines = Vec::new();
    for schema in drafter.types() {
        for _ in 0..ORDERS_OF_EACH_TYPE {
            let order = drafter.order(schema);
            let line = desk.language.print(&serde_json::from_value(order.clone()).unwrap());
            let line = line.unwrap_or_else(|| panic!("{}, seed {seed}: {order} cannot be printed", scenario.id()));
            assert_eq!(desk.read(&line), json!([order]), "{}, seed {seed}: {line}", scenario.id());
            lines.push(line);
        }
    }
    let unused: Vec<_> = drafter.everything().difference(&drafter.used).cloned().collect();
    assert!(unused.is_empty(), "{}, seed {seed}: no order had {unused:?}", scenario.id());
    lines
}

#[test]
fn every_type_field_and_word_of_every_game_prints_plainly_and_reads_back() {
    for (seed, id) in (1..).zip(Scenario::built_in_ids()) {
        let lines = assert_all_orders_read_back(&Scenario::built_in(id).unwrap(), seed);
        assert_eq!(lines.iter().find(|line| line.contains('<')), None, "{id}, seed {seed}");
    }
}

#[test]
fn so_they_do_where_ids_look_like_anything_but_ids() {
    let scenario = houter_with(&[
        (r#""4-va""#, r#""move""#),
        (r#""27-va""#, r#""8-ga move""#),
        (r#""15-al""#, r#""8-GA""#),
        (r#""13-ms""#, r#""8ga""#),
        (r#""6-la""#, r#""a;b\nc""#),
        (r#""1-tx""#, r#""<3-ar>""#),
        (r#""lyle""#, r#""piece""#),
        (r#""crane""#, r#""shot""#),
        (r#""dabney""#, r#""1. 砲兵%20""#),
        (r#""pruitt""#, r#""formation""#),
        (r#"id = "ford""#, r#"id = "in line""#),
        (r#"id = "hill""#, r#"id = "12""#),
        (r#"id = "wood""#, r#"id = "to""#),
        (r#"id = "pines""#, r#"id = "ford facing""#),
        (r#"id = "cedars""#, r#"id = "the""#),
        (r#"id = "orchard""#, r#"id = "ford""#),
    ]);
    assert!(assert_all_orders_read_back(&scenario, 1).iter().any(|line| line.contains("<a%3Bb%0Ac>")));
}

#[test]
fn the_longest_path_that_any_game_allows_fits_in_an_order() {
    let path = vec![json!({"x": -9999.99, "y": -9999.99}); 64];
    let (desk, order) = (Desk::in_houter(), json!({"type": "move", "piece": "4-va", "path": path, "to": "ford"}));
    let line = desk.language.print(&serde_json::from_value(order.clone()).unwrap()).unwrap();
    assert_eq!(desk.read(&line), json!([order]));
}

#[test]
fn a_check_prints_orders_tidily_and_only_if_all_can_be_read_back() {
    let Desk { game, seat, .. } = Desk::in_houter();
    let printed = |orders: Value| {
        let orders: Vec<Order> = serde_json::from_value(orders).unwrap();
        game.check(&seat, &game.prompt(&seat).unwrap().id, Some(&orders), Time::default()).unwrap().text
    };
    let untidy = json!({"type": "move", "formation": "pruitt", "to": [30.004, 12], "shape": "line", "facing": null});
    let illegal = json!({"type": "load", "piece": "8-ga", "onto": "train"});
    assert_eq!(printed(json!([untidy, illegal])).unwrap(), "pruitt move to (30, 12) in line\n8-ga load train");
    assert_eq!(printed(json!([])).unwrap(), "");
    assert_eq!(printed(json!([untidy, {"type": "fly", "piece": "8-ga"}])), None);
    assert_eq!(printed(json!([{"type": "hold", "piece": "nobody"}])), None);
}
