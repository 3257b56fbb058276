//! The game's secrets, and how to make a twin that differs in each.

use sandtable_api::Event;
use sandtable_conformance::Secret;
use serde_json::{Value, json};

const CONFEDERATE: Option<&str> = Some("confederate");
const UNION: Option<&str> = Some("union");

pub(super) const SECRETS: &[Secret] = &[
    Secret { name: "cargo", owner: CONFEDERATE, alter: swap_empty_and_laden, is_revealed_by: shows_cargo },
    Secret {
        name: "the entry plan",
        owner: UNION,
        alter: |saved| saved["state"]["secrets"]["arrivals"].as_array_mut().unwrap().reverse(),
        is_revealed_by: |event| event.kind == "entered",
    },
    Secret {
        name: "Confederate ammunition",
        owner: CONFEDERATE,
        alter: |saved| add_rounds(saved, "confederate"),
        is_revealed_by: |_| false,
    },
    Secret {
        name: "Union ammunition",
        owner: UNION,
        alter: |saved| add_rounds(saved, "union"),
        is_revealed_by: |_| false,
    },
    Secret {
        name: "the rest of a Union move",
        owner: UNION,
        alter: |saved| prolong_marches(saved, "union"),
        is_revealed_by: |event| event.kind == "move",
    },
];

/// A unit or fixture of a saved Houter field.
pub(super) fn saved_piece(field: &Value, id: &str) -> Value {
    let [columns, rows] = ["columns", "rows"].map(|part| field["units"][part].as_array().unwrap());
    let unit = |row: &Value| {
        columns.iter().enumerate().map(|(index, name)| (name.as_str().unwrap(), row[index].clone())).collect::<Value>()
    };
    let piece = rows.iter().find(|row| row[0] == id).map(unit);
    piece.or_else(|| field["fixtures"].get(id).cloned()).unwrap()
}

/// One of Houter's secrets that are kept piece by piece, for the pieces that `is_wanted`.
fn each_kept(saved: &mut Value, secret: &str, is_wanted: impl Fn(&Value) -> bool, alter: impl Fn(&mut Value)) {
    let field = saved["state"]["field"].clone();
    for (id, kept) in saved["state"]["secrets"][secret].as_object_mut().unwrap() {
        if is_wanted(&saved_piece(&field, id)) {
            alter(kept);
        }
    }
}

fn swap_empty_and_laden(saved: &mut Value) {
    let is_hidden = |holder: &Value| match holder["presence"].as_str() {
        Some(presence) => !["captured", "destroyed"].contains(&presence),
        None => holder["kind"] == "depot" && holder["captured"] == false,
    };
    each_kept(saved, "cargo", is_hidden, |cargo| *cargo = json!(if *cargo == 0 { 9 } else { 0 }));
}

/// Dropped cargo is counted in public, so what is loaded from it shows too.
fn shows_cargo(event: &Event) -> bool {
    match event.kind.as_str() {
        "captured" | "destroyed" | "dropped" => event.count.is_some(),
        "loading" => event.target != Some("depot".into()),
        _ => false,
    }
}

/// A gun that has none of a kind is left so, since firing one would rightly show.
fn add_rounds(saved: &mut Value, side: &str) {
    let is_own = |unit: &Value| unit["side"] == side;
    each_kept(saved, "rounds", is_own, |rounds| rounds.as_object_mut().unwrap().values_mut().for_each(double));
    each_kept(saved, "stock", is_own, double);
}

fn double(count: &mut Value) {
    *count = json!(count.as_u64().unwrap() * 2);
}

fn prolong_marches(saved: &mut Value, side: &str) {
    let prolong = |march: &mut Value| march["waypoints"].as_array_mut().unwrap().push(json!({"x": 30, "y": 30}));
    each_kept(saved, "marches", |unit| unit["side"] == side, prolong);
}
