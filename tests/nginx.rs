//! Two nodes behind a real nginx, with the configuration that is shipped.

use nix::sys::signal::Signal;

use crate::harness::*;

const SITE: &str = include_str!("../deploy/nginx.conf");

/// Follows the game as far as `seq`, and connects again if its node has died. Gives how often that was.
fn follow(socket: &mut Socket, game: &Game, token: &str, seq: u64) -> usize {
    let mut breaks = 0;
    while socket.view["seq"].number() < seq {
        if let Err(ending) = socket.try_until(&["step"]) {
            assert_eq!(ending, Ending::Broken);
            let mut resumed = Socket::resume(game, token, Some(socket.view["seq"].number()));
            resumed.steps.splice(..0, socket.steps.drain(..));
            (*socket, breaks) = (resumed, breaks + 1);
        }
    }
    breaks
}

#[test]
#[ignore = "needs nginx"]
fn a_game_is_played_through_nginx_and_outlives_a_node() {
    let database = Database::empty();
    let mut nodes = [(); 2].map(|()| Server::on(&database, &[]));
    let address = free_address();
    let [first, second] = nodes.each_ref().map(|node| node.url.replace("http://", ""));
    let changes = [("listen 8080", format!("listen {address}")), ("node-1:8080", first), ("node-2:8080", second)];
    let _nginx = Nginx::start(SITE, &changes, address);
    let url = format!("http://{address}");
    let creation = || Request::new("POST", &format!("{url}/v1/games"));
    let game = Game::created_at(&url, creation().json(&json!({"scenario": HOUTER})).send().expect(201)).joined();
    // One after the other, so each goes to a node of its own.
    let mut sockets = [CONFEDERATE, UNION].map(|seat| (seat, Socket::resume(&game, game.token(seat), Some(0))));
    for (seat, socket) in &mut sockets {
        assert_eq!(socket.order(&fresh_key(), &game.suggestion(seat))["type"], "ack");
    }
    let seq = game.step().unwrap();
    sockets.iter_mut().for_each(|(seat, socket)| assert_eq!(*socket.catch_up(seq), game.view(seat)));
    assert_eq!(creation().body("application/json", vec![b' '; 2 << 20]).refused(413)["code"], "too_large");
    assert_eq!(Request::new("GET", &format!("{url}/metrics")).send().status, 404);
    assert!(nodes.iter().all(|node| node.log().contains(&game.id)), "both nodes have served it");

    nodes[0].stop(Signal::SIGKILL);
    (0..4).for_each(|_| assert!(game.step().is_some()));
    let last = game.post("/concede").token(game.token(UNION)).ok()["seq"].number();
    let mut breaks = 0;
    for (seat, socket) in &mut sockets {
        breaks += follow(socket, &game, game.token(seat), last);
        assert_eq!(Vec::from_iter(socket.steps.iter().map(|step| step["seq"].number())), Vec::from_iter(1..=last));
        assert_eq!(socket.view, game.view(seat));
    }
    assert_eq!(breaks, 1, "one socket was on each node");
    verify(&game.get("/record").send().body).succeeded();

    nodes[1].stop(Signal::SIGKILL);
    let reply = game.get("").send();
    assert_eq!((reply.problem(503)["code"].text(), reply.header("Retry-After")), ("unavailable", Some("1")));
    assert_eq!(reply.header("X-Request-Id"), Some(reply.problem(503)["request_id"].text()));
}
