//! Servers on an outside database: one that loses it for a while, and two that share it.

use nix::sys::signal::Signal;

use crate::harness::*;

#[test]
fn an_outside_database_is_used_and_its_loss_is_only_an_interruption() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let game = Game::on(&server);
    assert!(database.dump().contains(&game.id) && !server.data_dir().exists());
    let (orders, mut socket) = (game.answer(CONFEDERATE, json!([])), Socket::open(&game, None));

    database.set_reachable(false);
    assert_eq!(server.get("/healthz").send().status, 200);
    for reply in race([server.get("/readyz"), game.orders(CONFEDERATE, &orders).key("once")]) {
        reply.problem(503);
        assert!(reply.header("Retry-After").is_some());
    }

    database.set_reachable(true);
    wait_for("the server to be ready", || (server.get("/readyz").send().status == 200).then_some(()));
    assert_eq!(game.orders(CONFEDERATE, &orders).key("once").ok()["seq"], 4);
    assert_eq!(*socket.catch_up(4), game.public_view());
}

#[test]
fn two_nodes_racing_the_last_order_play_the_turn_once() {
    let other = Server::on(Database::shared(), &["--no-rate-limit"]);
    let here = Game::new().set_up();
    let there = here.via(&other);
    let mut sockets = [&here, &there].map(|node| Socket::open(node, here.token(UNION)));
    for turn in 1..=4 {
        let first = here.orders(CONFEDERATE, &here.answer(CONFEDERATE, json!([]))).ok()["seq"].number();
        assert_eq!(there.seq(), first, "every node reflects every step that has been acknowledged");

        let last = there.answer(UNION, json!([]));
        let mut replies = race([&here, &there].map(|node| node.orders(UNION, &last)));
        replies.sort_by_key(|reply| reply.status);
        assert_eq!(replies[0].expect(200)["seq"], first + 1);
        replies[1].problem(409);

        let view = here.view(UNION);
        assert_eq!((view["seq"].number(), view["turn"].number()), (first + 1, turn + 1));
        assert_eq!(there.view(UNION), view);
        sockets.iter_mut().for_each(|socket| assert_eq!(*socket.catch_up(first + 1), view));
    }
}

#[test]
fn retries_and_reissues_reach_across_nodes() {
    let other = Server::on(Database::shared(), &["--no-rate-limit"]);
    let here = Game::new();
    let there = here.via(&other);

    let orders = here.suggestion(CONFEDERATE);
    let replies = race([&here, &there].map(|node| node.orders(CONFEDERATE, &orders).key("same")));
    assert_eq!(replies[0].expect(200), replies[1].expect(200));
    assert_eq!(here.seq(), 4);

    let mut socket = Socket::open(&there, here.token(UNION));
    here.post("/seats/union/reissue").token(here.host()).ok();
    there.get("").token(here.token(UNION)).refused(401);
    assert_eq!(socket.close_code(), 4401);
}

/// Two nodes on a new database, each through a relay.
fn relayed_nodes() -> ([Server; 2], [Relay; 2]) {
    let database = Database::empty();
    let relays = [(); 2].map(|()| Relay::to(&database));
    (relays.each_ref().map(Relay::start_node), relays)
}

#[test]
fn a_finger_reaches_the_other_node_and_only_those_it_is_meant_for() {
    let ([first, second], relays) = &relayed_nodes();
    relays.iter().for_each(Relay::await_listener);
    let (here, elsewhere) = (Game::on(first), Game::on(second));
    let there = here.via(second);
    let mut pointer = Socket::open(&here, here.token(UNION));
    let mut friend = Socket::open(&there, here.token(UNION));
    let strangers = [Some(here.token(CONFEDERATE)), Some(here.host()), None].map(|token| Socket::open(&there, token));
    let mut outsider = Socket::open(&elsewhere, elsewhere.token(UNION));

    let point = |x: f64, to: &str| json!({"type": "point", "x": x, "y": 2.5, "to": to});
    let assert_next = |socket: &mut Socket, mut expected: Value| {
        expected["seat"] = UNION.into();
        assert_eq!(socket.until(&["point"]), expected);
    };
    for frame in [point(1.5, "side"), point(3.5, "all")] {
        pointer.send(&frame);
        assert_next(&mut friend, frame.clone());
        // Once, and not again by way of the database.
        assert_next(&mut pointer, frame);
    }
    strangers.into_iter().for_each(|mut stranger| assert_next(&mut stranger, point(3.5, "all")));
    outsider.send(&point(5.5, "all"));
    assert_next(&mut outsider, point(5.5, "all"));
}

#[test]
fn a_step_that_a_node_did_not_hear_of_reaches_its_sockets_all_the_same() {
    let ([first, second], [_, relay]) = &relayed_nodes();
    let game = Game::on(first);
    let mut socket = Socket::open(&game.via(second), None);
    let seq = relay.drop_listener(|| game.step().unwrap());
    assert_eq!(*socket.catch_up(seq), game.public_view());
    relay.await_listener();
}

#[test]
fn a_step_whose_node_dies_before_telling_anyone_reaches_the_others_sockets() {
    let ([mut first, second], [relay, _other]) = relayed_nodes();
    let game = Game::on(&first);
    let (there, orders, seq) = (game.via(&second), game.suggestion(CONFEDERATE), game.seq() + 1);
    let mut socket = Socket::open(&there, None);

    relay.arm(Trick::WithholdReply);
    std::thread::scope(|scope| {
        let unanswered = scope.spawn(|| game.orders(CONFEDERATE, &orders).key("once").try_send());
        relay.await_trick();
        first.stop(Signal::SIGKILL);
        unanswered.join().unwrap().unwrap_err();
    });
    // Before any request, which would make the node look.
    socket.catch_up(seq);
    assert_eq!(there.orders(CONFEDERATE, &orders).key("once").ok()["seq"], seq);
    assert_eq!(socket.view, there.public_view());
}

#[test]
fn a_step_whose_commit_is_lost_abandoned_delayed_or_unanswered_happens_once() {
    let relay = Relay::to(&Database::empty());
    let node = relay.start_node();
    let game = Game::on(&node);
    let mut socket = Socket::open(&game, None);
    for trick in [Trick::LoseCommit, Trick::AbandonCommit, Trick::DelayCommit, Trick::LoseReply] {
        let (key, seq) = (fresh_key(), game.seq() + 1);
        let chat = || game.hosted("/chat", &json!({"text": "Is anyone there?", "to": "all"})).key(&key).send();
        relay.arm(trick);
        let reply = wait_for("an answer", || Some(chat()).filter(|reply| reply.status != 503));
        relay.await_trick();
        assert_eq!((reply.expect(200)["seq"].number(), game.seq()), (seq, seq), "{trick:?}");
        assert_eq!(*socket.catch_up(seq), game.public_view(), "{trick:?}");
    }
}
