//! The OpenAPI document: what the handlers declare, and what is true of every route.

use std::collections::BTreeMap;

use sandtable_api::{Accepted, ClientFrame, ConventionFrame, Problem, ServerFrame, WebhookPayload};
use sandtable_rules::Catalogue;
use sandtable_rules::engine::OrderSchemas;
use serde_json::{Map, Value, json};
use utoipa::openapi::{Content, Ref, RefOr, Response, ResponseBuilder};
use utoipa::{IntoResponses, OpenApi, ToSchema};

use crate::error::PROBLEM_JSON;
use crate::retry::MAX_KEY_LENGTH;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Sandtable",
        description = "A referee for tabletop miniatures wargames. Create a game, join it with an invite, read your \
            view, and answer its prompt with orders. What you may not know is absent, never null. Every error is an \
            RFC 9457 problem document with a stable `code`. Every reply has an `X-Request-Id`, which finds it in the server's log.",
    ),
    tags(
        (name = "scenarios", description = "What can be played."),
        (name = "games", description = "Creating and viewing."),
        (name = "seats", description = "Who plays."),
        (name = "hosting", description = "What a game's host may do. So may its umpire, and its convention's organiser."),
        (name = "play", description = "Orders, by REST or WebSocket."),
        (name = "history", description = "What has happened."),
        (name = "pictures", description = "The table, drawn."),
        (name = "bots", description = "An API key's own games."),
        (name = "webhooks", description = "Steps, sent to an address of yours. The host and each seat have their own."),
        (name = "conventions", description = "Many tables, over several rounds."),
        (name = "organising", description = "What a convention's organiser may do."),
        (name = "service", description = "Health and metrics."),
    ),
    components(schemas(Problem, ClientFrame, ServerFrame, ConventionFrame, WebhookPayload)),
)]
struct Outline;

/// The replies to a host's request that makes a step.
pub(super) struct HostsStep;

impl IntoResponses for HostsStep {
    fn responses() -> BTreeMap<String, RefOr<Response>> {
        let body = Content::new(Some(Ref::from_schema_name(Accepted::name())));
        let step = ResponseBuilder::new().description("The step.").content("application/json", body);
        let conflict = ResponseBuilder::new().description("The game is over, or in no state for this.");
        [("200".into(), step.into()), ("409".into(), conflict.into())].into()
    }
}

pub(super) fn outline() -> utoipa::openapi::OpenApi {
    Outline::openapi()
}

pub(super) fn document(catalogue: Catalogue) -> Value {
    let mut document = json!(super::documented_routes().into_openapi());
    add_orders(&mut document["components"]["schemas"], catalogue);
    let bearer = |description: &str| json!({"type": "http", "scheme": "bearer", "description": description});
    document["components"]["securitySchemes"] = json!({
        "seat_token": bearer("From `join`, or from a claimed seat. Sees its side's secrets and gives its orders. A convention's \
            player token is one at that player's tables."),
        "host_token": bearer("From creating a game. Manages its seats and clock, and sees the public view."),
        "umpire_token": bearer("From `join`, with the umpire's invite. Sees all, hosts, and corrects the table."),
        "organiser_token": bearer("From creating a convention. Runs it, and is the host of its tables."),
        "player_token": bearer("From joining a convention. Finds the player's table."),
        "upload_token": bearer("From uploading a scenario with no API key. Deletes that upload."),
        "api_key": bearer("From `sandtable key create`. Creates games and conventions, and runs those."),
    });
    document["security"] = json!([
        {}, {"seat_token": []}, {"host_token": []}, {"umpire_token": []}, {"organiser_token": []},
        {"player_token": []}, {"api_key": []},
    ]);
    for (path, methods) in entries(&mut document["paths"]) {
        for (method, operation) in entries(methods) {
            add_common_parameters(path, method, operation);
            add_security(operation);
            describe_bytes(operation);
            add_common_errors(path, method, operation);
        }
    }
    forbid_null(&mut document);
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        super::unions::reshape(schemas);
    }
    document.sort_all_objects();
    document
}

/// Makes `Order` the union of every game's.
fn add_orders(schemas: &mut Value, catalogue: Catalogue) {
    let mut orders = Vec::new();
    for OrderSchemas { name, all } in catalogue.0.iter().map(|game| game.order_schemas()) {
        orders.push(json!({"$ref": format!("#/components/schemas/{name}")}));
        for (name, schema) in all {
            let is_free = schemas.get(&name).is_none_or(|other| *other == schema);
            assert!(is_free, "two types are called {name}; rename the game's with `#[schema(as = …)]`");
            schemas[name] = schema;
        }
    }
    let description = "An order of the game's ruleset. It names either a `piece` or a `formation`.";
    schemas["Order"] = json!({"anyOf": orders, "description": description});
}

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flat_map(Map::iter_mut)
}

/// Some tags say who may call their routes.
fn add_security(operation: &mut Value) {
    let (schemes, refusal): (&[&str], _) = match operation["tags"][0].as_str() {
        Some("hosting") => {
            (&["host_token", "umpire_token", "organiser_token", "api_key"], "The caller is not the host.")
        }
        Some("organising") => (&["organiser_token", "api_key"], "The caller is not the organiser."),
        Some("bots") => (&["api_key"], "The token is not an API key, or not the one that created the game."),
        Some("webhooks") => (
            &["seat_token", "host_token", "umpire_token", "organiser_token", "api_key"],
            "The caller is a spectator, or asks for a seat's secrets without a seat.",
        ),
        _ => return,
    };
    operation["security"] = schemes.iter().map(|scheme| json!({*scheme: []})).collect();
    operation["responses"]["403"] = json!({"description": refusal});
}

/// Generators leave out a route whose body has no media type that they know, and a reply that has no schema.
fn describe_bytes(operation: &mut Value) {
    let bytes = json!({"schema": {"type": "string", "format": "binary"}});
    let body = operation.pointer_mut("/requestBody/content");
    if let Some(file) = body.filter(|content| content.get("application/json").is_none()) {
        file["application/octet-stream"] = bytes.clone();
    }
    if let Some(picture) = operation.pointer_mut("/responses/200/content/image~1png") {
        *picture = bytes;
    }
}

fn add_common_parameters(path: &str, method: &str, operation: &mut Value) {
    let subject = ["game", "convention"].into_iter().find(|each| path.starts_with(&format!("/v1/{each}s/{{id}}")));
    let id = subject.map(|subject| {
        json!({
            "name": "id", "in": "path", "required": true, "description": format!("The {subject}'s id."),
            "schema": {"type": "string", "format": "uuid"},
        })
    });
    let key = (method == "post").then(|| {
        json!({
            "name": "Idempotency-Key", "in": "header", "required": false,
            "description": "A repeat with the same key, token and body has no second effect, and gets the first reply. \
                With no token it needs 32 characters or more.",
            "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH, "pattern": "^[ -~]+$"},
        })
    });
    let own = operation["parameters"].as_array().cloned().unwrap_or_default();
    operation["parameters"] = id.into_iter().chain(own).chain(key).collect();
}

fn add_common_errors(path: &str, method: &str, operation: &mut Value) {
    let has_body = matches!(method, "post" | "put" | "patch");
    let has_query = operation["parameters"].as_array().is_some_and(|all| all.iter().any(|each| each["in"] == "query"));
    let common = [
        ("400", has_body, "The body is not JSON, or nests too deeply."),
        ("401", true, "A token is needed, or the one sent is unknown or void."),
        ("404", path.contains('{'), "There is no such thing."),
        ("408", has_body, "The body came too slowly."),
        ("413", has_body, "The body is over 1 MiB."),
        ("415", has_body, "The body is not labelled `application/json`."),
        ("422", has_body || has_query, "A field, parameter or idempotency key is wrong."),
        ("429", true, "Too many requests, sockets or connections."),
        ("500", true, "The server failed. The game is as it was."),
        ("503", true, "The database is away, the server is full, or a later release saved the game."),
    ];
    let responses = &mut operation["responses"];
    for (status, applies, description) in common {
        if applies && responses.get(status).is_none() {
            responses[status] = json!({"description": description});
        }
    }
    for (status, response) in entries(responses).filter(|(status, _)| status.starts_with(['4', '5'])) {
        response["content"] = json!({PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/Problem"}}});
        if matches!(status.as_str(), "429" | "503") {
            response["headers"] =
                json!({"Retry-After": {"description": "The seconds to wait.", "schema": {"type": "integer"}}});
        }
    }
}

/// utoipa lets every `Option` be null, but ours are left out instead.
fn forbid_null(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(forbid_null),
        Value::Object(schema) => {
            if let Some(Value::Array(types)) = schema.get_mut("type") {
                types.retain(|name| name != "null");
                if let [only] = types.as_mut_slice() {
                    schema["type"] = only.take();
                }
            }
            if let Some(Value::Array(choices)) = schema.get_mut("oneOf") {
                choices.retain(|choice| choice["type"] != "null");
                if let [Value::Object(only)] = choices.as_mut_slice() {
                    let only = std::mem::take(only);
                    schema.remove("oneOf");
                    schema.extend(only);
                }
            }
            schema.values_mut().for_each(forbid_null);
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use sandtable_catalogue::CATALOGUE;

    use super::*;

    #[test]
    fn the_committed_openapi_file_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../openapi/openapi.json");
        let current = format!("{:#}\n", document(CATALOGUE));
        if std::env::var_os("UPDATE_OPENAPI").is_some() {
            std::fs::write(path, &current).unwrap();
        }
        let is_current = std::fs::read_to_string(path).unwrap() == current;
        assert!(is_current, "run `UPDATE_OPENAPI=1 cargo test -p sandtable-server openapi`, and commit the change");
    }

    #[test]
    fn no_schema_allows_null_and_every_reference_leads_somewhere() {
        let document = document(CATALOGUE);
        let text = document.to_string();
        assert!(!text.contains(r#""null""#) && !text.contains(":null"));
        let references: Vec<_> =
            text.split(r##""$ref":"#"##).skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert!(references.contains(&"/components/schemas/View"));
        for reference in references {
            assert!(document.pointer(reference).is_some(), "{reference}");
        }
    }
}
