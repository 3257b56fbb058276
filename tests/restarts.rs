//! Crashes and clean stops lose nothing, and a retried request happens once.

use nix::sys::signal::Signal;

use crate::harness::*;

#[test]
fn a_game_survives_kill_9_and_retries_get_their_first_replies() {
    let mut server = Server::embedded();
    let key = fresh_key();
    let settings = json!({"scenario": HOUTER, "seats": [{"side": CONFEDERATE, "claim": true}, {"side": UNION}]});
    let create = |server: &Server, settings: &Value| server.post("/v1/games").key(&key).json(settings);
    let reissue = |game: &Game| game.post("/seats/union/reissue").token(game.host()).key("reissue");

    let mut game = Game::from_reply(&server, create(&server, &settings).send().expect(201));
    let invite = reissue(&game).ok()["invite"].take();
    let join = |game: &Game, name| game.join(invite.text(), name).key(&key);
    let joined = join(&game, "Bea").ok();
    game.tokens.insert(UNION.into(), joined["token"].text().into());
    (0..4).for_each(|_| assert!(game.step().is_some()));
    let orders = game.suggestion(CONFEDERATE);
    let ordered = game.orders(CONFEDERATE, &orders).key("orders").ok();
    let (views, history) = (game.views(), game.history(game.token(CONFEDERATE)));

    let old_url = server.url.clone();
    server.crash_and_restart();
    let game = game.via(&server);
    // Before the retries, which would make good anything lost.
    assert_eq!((game.views(), game.history(game.token(CONFEDERATE))), (views.clone(), history));

    let recreated = create(&server, &settings).send().expect(201);
    assert_eq!(recreated.to_string().replace(&server.url, &old_url), game.created.to_string());
    assert_eq!(reissue(&game).ok()["invite"], invite);
    assert_eq!(join(&game, "Bea").ok(), joined);
    assert_eq!(game.orders(CONFEDERATE, &orders).key("orders").ok(), ordered);

    create(&server, &json!({"scenario": HOUTER})).refused(422);
    join(&game, "Cy").refused(422);
    game.orders(CONFEDERATE, &json!({"prompt": orders["prompt"], "ready": false})).key("orders").refused(422);
    assert_eq!(game.views(), views);

    while game.step().is_some() {}
    verify(&game.get("/record").send().body).succeeded();
}

#[test]
fn sigterm_and_ctrl_c_close_sockets_stop_the_database_and_keep_the_games() {
    let mut server = Server::embedded();
    let mut game = Game::on(&server);
    let cluster = server.data_dir().join("postgres/cluster");
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        game.step();
        let (views, mut socket) = (game.views(), Socket::open(&game, None));
        assert!(cluster.join("postmaster.pid").exists());

        assert_eq!(server.stop(signal).code(), Some(0), "{signal}");
        assert_eq!(socket.close_code(), 4408, "which means reconnect");
        assert!(!cluster.join("postmaster.pid").exists());

        server.start_again();
        game = game.via(&server);
        assert_eq!(game.views(), views);
    }
}

#[test]
fn a_retry_that_overtakes_the_first_try_happens_once() {
    let (server, key) = (Server::shared(), fresh_key());
    let creations = race((0..4).map(|_| server.post("/v1/games").key(&key).json(&json!({"scenario": HOUTER}))));
    assert!(creations.iter().all(|reply| reply.expect(201) == creations[0].expect(201)), "{creations:?}");

    let game = Game::from_reply(server, creations[0].expect(201)).joined();
    let (orders, before) = (game.answer(CONFEDERATE, json!([])), game.seq());
    for reply in race((0..4).map(|_| game.orders(CONFEDERATE, &orders).key("same"))) {
        assert_eq!(reply.expect(200)["seq"], before + 1);
    }
    assert_eq!(game.seq(), before + 1);
}

#[test]
fn a_key_belongs_to_one_credential() {
    let game = Game::new().set_up();
    let orders = game.answer(CONFEDERATE, json!([]));
    let [first, second] = [CONFEDERATE, UNION].map(|seat| game.orders(seat, &orders).key("same").ok()["seq"].number());
    assert_eq!(second, first + 1);
}
