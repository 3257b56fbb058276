//! Bad requests. Each gets the status that the interface promises and a problem document, and changes nothing.

use crate::harness::*;

const JSON: &str = "application/json";
const MEBIBYTE: usize = 1 << 20;

#[track_caller]
fn assert_refused(cases: Vec<(u16, &str, Request)>) {
    for (status, what, request) in cases {
        let reply = request.send();
        assert_eq!(reply.status, status, "{what}: {reply:?}");
        reply.problem(status);
    }
}

#[test]
fn a_game_that_cannot_be_made() {
    let post = || Server::shared().post("/v1/games");
    let with = |field: &str, value: Value| post().json(&json!({"scenario": HOUTER, field: value}));
    assert_refused(vec![
        (400, "broken JSON", post().body(JSON, "{")),
        (400, "not UTF-8", post().body(JSON, [b'"', 0xff, b'"'])),
        (415, "a form", post().body("application/x-www-form-urlencoded", "scenario=houter-junction")),
        (413, "over 1 MiB", with("name", json!("a".repeat(MEBIBYTE)))),
        (422, "no scenario", post().json(&json!({}))),
        (422, "an unknown scenario", post().json(&json!({"scenario": "waterloo"}))),
        (422, "an unknown field", with("colour", json!("grey"))),
        (422, "an unknown option", with("options", json!({"fog": true}))),
        (422, "a name of 81 characters", with("name", json!("é".repeat(81)))),
        (422, "a name with a NUL", with("name", json!("a\0b"))),
        (422, "a side with no seat", with("seats", json!([{"side": UNION}]))),
        (422, "an unknown side", with("seats", json!([{"side": CONFEDERATE}, {"side": UNION}, {"side": "french"}]))),
        (422, "a short key with no token", with("name", json!("Ours")).key(&"k".repeat(31))),
        (401, "a bad token", with("name", json!("Ours")).token("not-a-token")),
    ]);
    with("name", json!("é".repeat(80))).key(&fresh_key()[..32]).send().expect(201);
}

#[test]
fn no_such_thing() {
    let (server, game) = (Server::shared(), Game::new());
    assert_refused(vec![
        (404, "route", server.get("/v1/nothing")),
        (404, "scenario", server.get("/v1/scenarios/waterloo")),
        (404, "game", server.get(&format!("/v1/games/{}", uuid::Uuid::new_v4()))),
        (404, "game, by an id of the wrong form", server.get("/v1/games/%00")),
        (404, "seat", game.post("/seats/french/reissue").token(game.host())),
        (404, "step", game.get("?at=4")),
        (405, "method", game.request("PUT", "/orders")),
    ]);
}

#[test]
fn a_request_that_a_game_in_play_cannot_take() {
    let game = Game::new();
    let stale = game.answer(CONFEDERATE, json!([]));
    let game = game.set_up();
    let good = game.answer(UNION, json!([]));
    game.orders(CONFEDERATE, &good).ok();
    let (before, union) = (game.views(), game.token(UNION));
    let order = |order: Value| game.orders(UNION, &json!({"prompt": good["prompt"], "orders": [order]}));
    assert_refused(vec![
        (400, "broken JSON", game.post("/orders").token(union).body(JSON, "{")),
        (415, "plain text", game.post("/orders").token(union).body("text/plain", good.to_string())),
        (401, "orders with no token", game.post("/orders").json(&good)),
        (401, "choices with no token", game.get("/choices")),
        (401, "a view with a bad token", game.get("").token("not-a-token")),
        (401, "events with a bad token", game.get("/events").token("not-a-token")),
        (401, "a token that is not a bearer's", game.get("").header("Authorization", &format!("Basic {union}"))),
        (403, "the host's orders", game.post("/orders").token(game.host()).json(&good)),
        (403, "the host's suggestion", game.get("/suggestion").token(game.host())),
        (403, "the host conceding", game.post("/concede").token(game.host())),
        (403, "a player re-issuing", game.post("/seats/confederate/reissue").token(union)),
        (409, "a used invite", game.join(game.invite(UNION), "Late")),
        (409, "an old prompt", game.orders(UNION, &stale)),
        (409, "a second answer", game.orders(CONFEDERATE, &good)),
        (409, "a suggestion with no prompt", game.get("/suggestion").token(game.token(CONFEDERATE))),
        (409, "the record before the end", game.get("/record").token(game.host())),
        (413, "over 1 MiB", order(json!("a".repeat(MEBIBYTE)))),
        (422, "no prompt", game.orders(UNION, &json!({"orders": []}))),
        (422, "an unknown field", game.orders(UNION, &json!({"prompt": good["prompt"], "order": []}))),
        (422, "an order that is no object", order(json!(7))),
        (422, "an unknown order", order(json!({"type": "fly", "piece": "train"}))),
        (422, "an order for the enemy", order(json!({"type": "move", "piece": "train"}))),
        (422, "a point at no real place", order(json!({"type": "move", "piece": "train", "to": [1e300, -1e300]}))),
        (422, "an unknown level", game.get("/suggestion?level=napoleon").token(union)),
        (422, "a step that is no number", game.get("/events?after=-1")),
    ]);
    assert_eq!(game.views(), before);
    game.orders(UNION, &good).ok();
}

#[test]
fn orders_are_taken_all_or_none_and_each_illegal_one_is_pointed_out() {
    let game = Game::new().set_up();
    let before = game.views();
    let orders = json!([
        {"type": "hold", "piece": "nobody"},
        {"type": "move", "piece": "train"},
        {"type": "load", "piece": "depot", "onto": "train"},
    ]);
    let problem = game.orders(CONFEDERATE, &game.answer(CONFEDERATE, orders)).refused(422);
    let [unknown, illegal] = problem["errors"].list() else { panic!("{problem}") };
    assert!(unknown["pointer"].text().starts_with("/orders/0") && unknown["detail"].text().contains("nobody"));
    assert!(illegal["pointer"].text().starts_with("/orders/2"), "{illegal}");

    let mending = game.answer(CONFEDERATE, json!([{"type": "repair", "piece": "train"}]));
    assert_eq!(game.orders(CONFEDERATE, &mending).refused(422)["errors"][0]["rule"], "houter.repair-rails");
    assert_eq!(game.views(), before);
}

#[test]
fn a_bad_name_does_not_use_up_the_invite() {
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER}));
    for name in ["", "two\nlines", &"a".repeat(81)] {
        game.join(game.invite(UNION), name).refused(422);
    }
    game.join(game.invite(UNION), "Bea").ok();
}
