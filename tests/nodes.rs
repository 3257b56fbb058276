//! Servers on an outside database: one that loses it for a while, and two that share it.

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
