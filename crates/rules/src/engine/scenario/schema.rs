//! The JSON Schema of a ruleset's files, made from the types that they are read into. Editors complete keys from it,
//! and `form` checks a file against it.

use std::collections::BTreeMap;

use sandtable_api::Map;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::FORMAT;
use crate::engine::{Ruleset, Side};

const LONGEST_NAME: usize = 80;
const LONGEST_BLURB: usize = 1_000;
const LONGEST_BRIEFING: usize = 10_000;
/// As far as a `Length` goes.
const LARGEST_NUMBER: u32 = 10_000;

pub(in crate::engine) fn schema_of<R: Ruleset>() -> Value {
    let prose = |longest: usize, what: &str| json!({"type": "string", "maxLength": longest, "description": what});
    let briefing = |side: &R::Side| (side.id().to_string(), prose(LONGEST_BRIEFING, &format!("For {}.", side.name())));
    let briefings: BTreeMap<String, Value> = R::Side::ALL.iter().map(briefing).collect();
    let outline = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("A Sandtable scenario for the {} rules", R::ID),
        "type": "object",
        "required": ["format", "ruleset", "name", "map", "setup"],
        "properties": {
            "format": {"type": "integer", "minimum": FORMAT, "maximum": FORMAT, "description": "The version of this layout."},
            "ruleset": {"type": "string", "enum": [R::ID], "description": "The rules that it is played under."},
            "name": {"type": "string", "description": "What the scenario is called."},
            "blurb": prose(LONGEST_BLURB, "What the game is about, in a sentence or two."),
            "credit": prose(LONGEST_BLURB, "Whose game this is."),
            "briefing": {
                "type": "object",
                "description": "What each side is told before play. Both sides can read it.",
                "properties": briefings,
            },
        },
    });
    let mut schema = written_out(outline, &BTreeMap::new());
    schema["properties"]["map"] = of_type::<Map>();
    schema["properties"]["setup"] = of_type::<R::File>();
    schema.sort_all_objects();
    schema
}

fn of_type<T: ToSchema>() -> Value {
    let mut parts = Vec::new();
    T::schemas(&mut parts);
    let mut named: BTreeMap<String, Value> = parts.into_iter().map(|(name, part)| (name, json!(part))).collect();
    let length = json!({"type": "number", "minimum": -i64::from(LARGEST_NUMBER), "maximum": LARGEST_NUMBER});
    // The API sends a point as an object. A file may write that, but a pair is shorter.
    let point = json!({
        "type": ["array", "object"],
        "description": "[x, y]: inches east and south of the north-west corner.",
        "items": length, "minItems": 2, "maxItems": 2,
        "properties": {"x": length, "y": length}, "required": ["x", "y"],
    });
    named.extend([("Length".into(), length), ("Point".into(), point)]);
    written_out(json!(T::schema()), &named)
}

/// A schema with no references in it, nor any null, which TOML does not have.
fn written_out(mut schema: Value, named: &BTreeMap<String, Value>) -> Value {
    let description = schema.get("description").cloned();
    let choice = schema["oneOf"].as_array().and_then(|all| all.iter().find(|each| each["type"] != "null"));
    let target = schema["$ref"].as_str().and_then(|path| named.get(path.rsplit('/').next()?));
    if let Some(meant) = choice.or(target) {
        let mut meant = written_out(meant.clone(), named);
        if let Some(description) = description {
            meant["description"] = description;
        }
        return meant;
    }
    let Some(keywords) = schema.as_object_mut() else { return schema };
    keywords.remove("format");
    if let Some(kind) = keywords.get_mut("type").filter(|kinds| kinds[1] == "null") {
        *kind = kind[0].take();
    }
    if let Some(items) = keywords.get_mut("items") {
        *items = written_out(items.take(), named);
    }
    if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
        for (key, property) in properties {
            *property = written_out(property.take(), named);
            if key == "name" || property.get("minLength").is_some() {
                (property["minLength"], property["maxLength"]) = (json!(1), json!(LONGEST_NAME));
            } else if key == "id" {
                property["maxLength"] = json!(LONGEST_NAME);
            }
        }
        keywords.insert("additionalProperties".into(), json!(false));
    }
    schema
}
