//! Tokens open only their own doors, nothing else opens any, and none is written down.

use std::collections::BTreeSet;

use nix::sys::signal::Signal;

use crate::harness::*;

#[test]
fn no_id_in_a_view_is_a_token_or_an_invite() {
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER}));
    let token = game.join(game.invite(CONFEDERATE), "Ann").ok()["token"].take();
    let view = game.get("").token(token.text()).ok();
    let named = [&view["id"], &view["prompt"]["id"], &view["dice"]["commitment"]].map(Json::text);
    let listed = ["seats", "pieces"].into_iter().flat_map(|field| view[field].entries().keys().map(String::as_str));
    for id in named.into_iter().chain(listed).collect::<BTreeSet<_>>() {
        game.get("").token(id).refused(401);
        game.join(id, "Bea").refused(401);
    }
    assert_eq!(game.get("").token(token.text()).ok(), view);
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
