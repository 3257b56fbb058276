//! Tokens open only their own doors, nothing else opens any, and none is written down.

use std::collections::BTreeSet;

use nix::sys::signal::Signal;

use crate::harness::*;

/// Every name and text in the JSON that has the look of an id.
fn ids_in(value: &Value) -> BTreeSet<&str> {
    let found: BTreeSet<&str> = match value {
        Value::Object(fields) => fields.keys().map(String::as_str).chain(fields.values().flat_map(ids_in)).collect(),
        Value::Array(items) => items.iter().flat_map(ids_in).collect(),
        other => other.as_str().into_iter().collect(),
    };
    found.into_iter().filter(|text| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic())).collect()
}

#[test]
fn no_id_in_any_view_of_a_game_opens_anything() {
    let server = Server::shared();
    let game = Game::create(server, &json!({"scenario": HOUTER, "umpire": true}));
    let invites = [game.invite(CONFEDERATE), game.created["umpire"]["invite"].text()];
    let [player, umpire] = invites.map(|invite| game.join(invite, "Ann").ok()["token"].take());
    // So that there is a seat to take, by an invite or by a code.
    game.hosted("/lobby", &json!({})).ok();
    let viewers = [None, Some(game.host()), Some(player.text()), Some(umpire.text())];
    let shown = || json!(viewers.map(|token| json!([game.get("").token(token).ok(), game.history(token)])));

    let before = shown();
    let ids = ids_in(&before);
    assert!(ids.contains(&*game.id) && ids.contains(UNION) && ids.contains("train"));
    for id in ids {
        game.get("").token(id).refused(401);
        game.post("/join").json(&json!({"invite": id, "name": "Bea", "seat": UNION})).refused(401);
        let mut socket = Socket::connect(&game);
        socket.hello(Some(id), None).unwrap();
        assert_eq!(socket.close_code(), 4401, "{id}");
    }
    assert_eq!(shown(), before);
}

#[test]
fn no_id_in_any_view_of_a_convention_opens_anything() {
    let convention = Convention::of(Server::shared(), 3);
    let round = convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201);
    let game = convention.game(&round["tables"][0]);
    let own_page = convention.request("GET", "/me").token(game.token(UNION)).ok();
    let shown = json!([convention.view(), convention.request("GET", "/standings").ok(), own_page]);
    let ids = ids_in(&shown);
    assert!(ids.contains(&*convention.id) && ids.contains(&*game.id) && ids.contains("p3"));
    for id in ids {
        for request in [convention.request("GET", "/me").token(id), convention.join(id), game.get("").token(id)] {
            request.refused(401);
        }
    }
}

#[test]
fn a_secret_of_one_kind_or_game_is_no_use_as_another() {
    let (game, elsewhere) = (Game::create(Server::shared(), &json!({"scenario": HOUTER})), Game::new());
    game.get("").token(game.invite(UNION)).refused(401);
    game.join(game.host(), "Ann").refused(401);
    game.join(elsewhere.invite(UNION), "Ann").refused(401);
    for token in [elsewhere.host(), elsewhere.token(UNION)] {
        for reply in [game.get("").token(token).send(), game.post("/seats/union/reissue").token(token).send()] {
            assert!(matches!(reply.status, 401 | 403), "{reply:?}");
        }
    }
    assert_eq!(game.seq(), 1);
}

#[test]
fn no_secret_reaches_the_logs_or_the_database_in_clear() {
    let database = Database::empty();
    let mut server = Server::start(&[], &[("DATABASE_URL", &database.url), ("SANDTABLE_LOG", "trace")]);
    // With no token, an idempotency key is all that it takes to get the first reply again.
    let key = fresh_key();
    let created = server.post("/v1/games").key(&key).json(&json!({"scenario": HOUTER})).send().expect(201);
    let game = Game::from_reply(&server, created).joined();
    let reissued = game.post("/seats/union/reissue").token(game.host()).key(&key).ok();
    let rejoined = game.join(reissued["invite"].text(), "Bea").key(&key).ok();
    let mut socket = Socket::open(&game, game.token(CONFEDERATE));
    assert_eq!(socket.order("first", &game.suggestion(CONFEDERATE))["type"], "ack");
    game.get("").token(game.token(UNION)).refused(401);
    server.stop(Signal::SIGTERM);

    let (log, rows) = (server.log(), database.dump());
    assert!(log.contains(&game.id) && rows.contains(&game.id), "these are the right places to look");
    let invites = [game.invite(CONFEDERATE), game.invite(UNION), reissued["invite"].text()];
    let tokens = [game.host(), game.token(CONFEDERATE), game.token(UNION), rejoined["token"].text(), &key];
    for secret in invites.into_iter().chain(tokens) {
        // Its end only, in case a prefix were stored apart.
        let end = &secret[secret.len() - 24..];
        for form in [end.into(), hex::encode(end)] {
            assert!(!log.contains(&form) && !rows.contains(&form), "{secret} is written down");
        }
    }
}
