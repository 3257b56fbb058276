//! The WebSocket: resuming, ordering, and surviving bad frames.

use crate::harness::*;

#[test]
fn patches_keep_up_with_get_in_the_opening_of_every_scenario() {
    let server = Server::shared();
    for scenario in server.get("/v1/scenarios").ok()["scenarios"].list() {
        let mut settings = json!({"scenario": scenario["id"]});
        // Claimed, because a game's opening rolls may end it before anyone could join.
        settings["seats"] = scenario["sides"].list().iter().map(|side| json!({"side": side, "claim": true})).collect();
        let game = Game::create(server, &settings);
        let mut sockets: Vec<Socket> = game.viewers().into_iter().map(|viewer| Socket::open(&game, viewer)).collect();
        for seq in std::iter::from_fn(|| game.step()).take(4) {
            for (socket, view) in sockets.iter_mut().zip(game.views()) {
                assert_eq!(*socket.catch_up(seq), view, "{}", scenario["id"]);
            }
        }
    }
}

#[test]
fn a_socket_cut_at_any_step_resumes_with_what_an_unbroken_one_saw() {
    let game = Game::new();
    let viewers = [None, Some(game.token(CONFEDERATE)), Some(game.token(UNION))];
    let mut unbroken = viewers.map(|viewer| Socket::resume(&game, viewer, Some(0)));
    let last = (0..6).filter_map(|_| game.step()).max().unwrap();

    for (viewer, unbroken) in viewers.into_iter().zip(&mut unbroken) {
        unbroken.catch_up(last);
        assert_eq!(unbroken.steps, game.history(viewer));
        for after in 0..=last {
            let resumed = Socket::resume(&game, viewer, Some(after));
            assert_eq!(resumed.steps, unbroken.steps[after as usize..], "after {after}");
            assert_eq!(resumed.view, unbroken.view, "after {after}");
        }
    }
}

#[test]
fn a_socket_that_reconnects_while_play_goes_on_misses_nothing() {
    let game = Game::new();
    let (token, last) = (game.token(UNION), game.seq() + 8);
    let mut steps = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| while game.step() < Some(last) {});
        while (steps.len() as u64) < last {
            let after = steps.len() as u64;
            let mut socket = Socket::resume(&game, token, Some(after));
            socket.catch_up(after + 1);
            steps.append(&mut socket.steps);
        }
    });
    assert_eq!(steps, game.history(token));
}

#[test]
fn an_ack_follows_its_step_and_a_repeat_has_no_second_effect() {
    let game = Game::new();
    let mut socket = Socket::open(&game, game.token(CONFEDERATE));
    let (orders, seq) = (game.suggestion(CONFEDERATE), game.seq() + 1);
    for _ in 0..2 {
        assert_eq!(socket.order("first", &orders), json!({"type": "ack", "key": "first", "seq": seq}));
        assert_eq!((socket.view["seq"].number(), game.seq()), (seq, seq));
    }
    let late = socket.order("second", &orders);
    assert_eq!((&late["key"], &late["problem"]["status"]), (&json!("second"), &json!(409)));
}

#[test]
fn a_bad_frame_gets_an_error_and_leaves_the_socket_open() {
    let game = Game::new();
    let mut socket = Socket::open(&game, game.token(CONFEDERATE));
    for frame in ["nonsense", "[]", r#"{"type": "dance"}"#, r#"{"type": "orders"}"#] {
        socket.send(&frame);
        assert!(!socket.until(&["error"])["problem"]["detail"].text().is_empty());
    }
    let illegal = socket.order("illegal", &game.answer(CONFEDERATE, json!([{"type": "hold", "piece": "nobody"}])));
    assert_eq!(illegal["problem"]["status"], 422);
    assert_eq!(socket.order("legal", &game.answer(CONFEDERATE, json!([])))["type"], "ack");
}

#[test]
fn only_a_seat_orders_by_socket() {
    let game = Game::new();
    let orders = game.answer(CONFEDERATE, json!([]));
    for (viewer, status) in [(None, 401), (Some(game.host()), 403)] {
        assert_eq!(Socket::open(&game, viewer).order(&fresh_key(), &orders)["problem"]["status"], status);
    }
}

#[test]
fn a_hello_with_a_bad_token_is_closed_and_shown_nothing() {
    let mut socket = Socket::connect(&Game::new());
    socket.send(&json!({"type": "hello", "token": "not-a-token", "after": 0}));
    assert_eq!(socket.until(&["error"])["problem"]["status"], 401);
    assert_eq!(socket.close_code(), 4401);
    assert_eq!(socket.frames.len(), 1);
}
