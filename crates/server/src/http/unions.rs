//! Reshapes the OpenAPI document's unions into the form that client generators read without loss: a `oneOf` of named
//! objects, with a discriminator. The JSON on the wire is the same.

use serde_json::{Map, Value, json};

type Schemas = Map<String, Value>;

const PREFIX: &str = "#/components/schemas/";

pub(super) fn reshape(schemas: &mut Schemas) {
    let derived = schemas.clone();
    for (name, schema) in &derived {
        let Some(variants) = variants(schema, &derived) else { continue };
        let mut union = json!({"oneOf": []});
        if let Some(description) = schema.get("description") {
            union["description"] = description.clone();
        }
        let mut members = Vec::new();
        for variant in variants {
            let tag = tag(&variant);
            // An untagged object is known by its first field. Anything else is a named schema already, or a plain value.
            let Some(word) = tag.map(|(_, word)| word).or(variant["required"][0].as_str()) else {
                members.push(variant);
                continue;
            };
            let variant_name = format!("{name}{}", pascal_case(word));
            let reference = format!("{PREFIX}{variant_name}");
            if let Some((field, _)) = tag {
                union["discriminator"]["propertyName"] = field.into();
                union["discriminator"]["mapping"][word] = reference.as_str().into();
            }
            members.push(json!({"$ref": reference}));
            assert!(schemas.insert(variant_name, variant).is_none(), "two schemas are called {reference}");
        }
        union["oneOf"] = members.into();
        schemas.insert(name.clone(), union);
    }
}

/// The alternatives of a schema, if it is a union.
fn variants(schema: &Value, schemas: &Schemas) -> Option<Vec<Value>> {
    if let Some(unions) = schema["anyOf"].as_array() {
        return Some(merge_by_tag(unions, schemas));
    }
    let Some(parts) = schema["allOf"].as_array() else { return schema["oneOf"].as_array().cloned() };
    // A struct with a flattened enum: each variant takes the struct's fields.
    let (unions, structs): (Vec<_>, Vec<_>) =
        parts.iter().map(|part| resolve(part, schemas)).partition(|part| part["oneOf"].is_array());
    let mut variants = list(&unions.first()?["oneOf"]).to_vec();
    for variant in &mut variants {
        for part in &structs {
            for (field, property) in fields(part) {
                variant["properties"][field] = property.clone();
            }
            variant["required"] = [list(&part["required"]), list(&variant["required"])].concat().into();
        }
    }
    Some(variants)
}

/// One variant for each tag, with the fields that any of the unions gives it. A generated client takes the first
/// variant that fits, so with a `move` for each ruleset it would drop the fields that the first one lacks.
fn merge_by_tag(unions: &[Value], schemas: &Schemas) -> Vec<Value> {
    let mut merged: Vec<Value> = Vec::new();
    for union in unions {
        for variant in list(&resolve(union, schemas)["oneOf"]) {
            let description =
                format!("In `{}`: {}", name_of(union), variant["description"].as_str().unwrap_or_default());
            let Some(earlier) = merged.iter_mut().find(|earlier| tag(earlier) == tag(variant)) else {
                let mut first = variant.clone();
                first["description"] = description.into();
                merged.push(first);
                continue;
            };
            earlier["description"] =
                format!("{}\n\n{description}", earlier["description"].as_str().unwrap_or_default()).into();
            let required = list(&earlier["required"]).iter().filter(|field| list(&variant["required"]).contains(field));
            earlier["required"] = required.cloned().collect();
            for (field, property) in fields(variant) {
                let slot = &mut earlier["properties"][field];
                *slot = if slot.is_null() { property.clone() } else { either(slot, property, schemas) };
            }
        }
    }
    merged
}

/// A field that takes the values of both. It has no description, since each of theirs is about one ruleset.
fn either(one: &Value, other: &Value, schemas: &Schemas) -> Value {
    let [one, other] = [one, other].map(|property| {
        let mut property = property.clone();
        property.as_object_mut().and_then(|keywords| keywords.remove("description"));
        property
    });
    if one == other {
        return one;
    }
    let (one, other) = (resolve(&one, schemas), resolve(&other, schemas));
    assert!(one["type"] == "string" && other["type"] == "string", "orders of one type disagree: {one} and {other}");
    match (one["enum"].as_array(), other["enum"].as_array()) {
        (Some(words), Some(more)) => {
            let words: Vec<_> = words.iter().chain(more.iter().filter(|word| !words.contains(word))).collect();
            json!({"type": "string", "enum": words})
        }
        _ => json!({"type": "string"}),
    }
}

/// The field that has only one value, and that value.
fn tag(variant: &Value) -> Option<(&str, &str)> {
    fields(variant).find_map(|(field, property)| match list(&property["enum"]) {
        [word] => Some((field.as_str(), word.as_str()?)),
        _ => None,
    })
}

fn name_of(schema: &Value) -> &str {
    schema["$ref"].as_str().unwrap_or_default().trim_start_matches(PREFIX)
}

fn resolve<'a>(schema: &'a Value, schemas: &'a Schemas) -> &'a Value {
    schemas.get(name_of(schema)).unwrap_or(schema)
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object["properties"].as_object().into_iter().flatten()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn pascal_case(word: &str) -> String {
    word.split('_').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}
