//! A convention's own copies of uploaded scenarios.

use crate::harness::*;

const AMBUSH: &str = include_str!("../scenarios/examples/ford-at-anse-noire.toml");

fn upload(server: &Server, key: &str) -> Value {
    server.post("/v1/scenarios").token(key).body("application/toml", AMBUSH).send().expect(201)["id"].take()
}

fn delete_upload(server: &Server, key: &str, id: &Value) {
    assert_eq!(server.request("DELETE", &format!("/v1/scenarios/{}", id.text())).token(key).send().status, 204);
}

/// Against the bye of round 1. Gives the scenario of their game.
fn seat_a_latecomer(convention: &Convention) -> Value {
    let late = convention.post("/players", &json!({"name": "Late"})).send().expect(201);
    let table = json!({"players": [{"id": convention.view()["rounds"][0]["byes"][0]}, {"id": late["id"]}]});
    let round = convention.post("/rounds/1/tables", &table).send().expect(201);
    convention.game(&round["tables"][1]).public_view()["scenario"].take()
}

#[test]
fn deleting_an_upload_harms_no_draft_round_or_latecomer() {
    let database = Database::empty();
    let server = Server::on(&database, &["--open"]);
    let (convention, key) = (Convention::of(&server, 3), database.create_key());
    let id = upload(&server, &key);
    let draft = json!({"scenario": id, "draft": true});
    convention.post("/rounds", &draft).send().expect(201);
    delete_upload(&server, &key, &id);

    convention.post("/rounds/1/start", &json!({})).ok();
    assert_eq!(seat_a_latecomer(&convention), id);
    assert_eq!(convention.organise("DELETE", "/rounds/1").send().status, 204);
    convention.post("/rounds", &draft).send().expect(201);
    convention.organise("PUT", "/rounds/1").json(&draft).ok();
    Convention::of(&server, 2).post("/rounds", &draft).refused(422);

    // A copy that no round uses makes way for the next, and the last goes with the convention.
    let other = upload(&server, &key);
    convention.organise("PUT", "/rounds/1").json(&json!({"scenario": other})).ok();
    delete_upload(&server, &key, &other);
    let copies = convention.organise("GET", "/scenarios").ok();
    assert_eq!(Vec::from_iter(copies["scenarios"].list().iter().map(|each| &each["id"])), [&other]);
    assert_eq!(convention.organise("DELETE", "").send().status, 204);
    assert!(!database.dump().contains("upload-"));
}

/// Release 0.1.0 made the backup. Each of its conventions has three players and one round of an upload: a draft, and a
/// round that was under way when its upload was deleted.
#[test]
fn conventions_from_the_first_release_get_their_copies() {
    let stored: Value = include_str!("stored/conventions-0.1.0.json").parse().unwrap();
    let database = Database::empty();
    let backup = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/conventions-0.1.0.backup");
    database.run(&["restore", backup]).succeeded();
    let server = Server::on(&database, &[]);
    delete_upload(&server, stored["api_key"].text(), &stored["draft"]["scenario"]);

    let [draft, started] = ["draft", "started"].map(|name| Convention::from_reply(&server, &stored[name]));
    draft.post("/rounds/1/start", &json!({})).ok();
    assert_eq!(seat_a_latecomer(&draft), stored["draft"]["scenario"]);
    assert_eq!(seat_a_latecomer(&started), stored["started"]["scenario"]);
}
