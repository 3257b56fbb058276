//! Clocks that really run out, are paused, and outlast the server.

use std::thread::sleep;

use jiff::{SignedDuration, Timestamp};
use nix::sys::signal::Signal;

use crate::harness::*;

/// Gives the deadline that it set, which may have passed already.
fn set_clock(game: &Game, seconds: u32, on_timeout: &str) -> Timestamp {
    let clock = json!({"seconds": seconds, "on_timeout": on_timeout});
    let seq = game.request("PUT", "/clock").token(game.host()).json(&clock).ok()["seq"].number();
    view_at(game, UNION, seq)["clock"]["deadline"].time()
}

/// The first step with an event of this type, once there is one.
fn step_with(game: &Game, kind: &str) -> Value {
    let has_it = |step: &Value| step["events"].list().iter().any(|event| event["type"] == kind);
    wait_for(kind, || game.history(None).into_iter().find(has_it))
}

fn view_at(game: &Game, seat: &str, seq: u64) -> Value {
    game.get(&format!("?at={seq}")).token(game.token(seat)).ok()
}

#[test]
fn hold_sends_the_saved_orders_at_the_deadline_and_not_before() {
    let game = Game::new().set_up();
    let mut orders = game.answer(CONFEDERATE, json!([{"type": "move", "piece": "train"}]));
    orders["ready"] = false.into();
    game.orders(CONFEDERATE, &orders).ok();
    set_clock(&game, 1, "hold");

    let step = step_with(&game, "timeout");
    let [before, after] = [1, 0].map(|back| view_at(&game, CONFEDERATE, step["seq"].number() - back));
    assert!(step["at"].time() >= before["prompt"]["deadline"].time());
    assert_eq!((before["turn"].number(), after["turn"].number()), (1, 2));
    assert_ne!(before["pieces"]["train"], after["pieces"]["train"]);
    game.request("DELETE", "").token(game.host()).send();
}

#[test]
fn the_computer_answers_for_the_late_and_the_record_holds() {
    let clock = StoppedClock::new();
    let server = Server::on(&clock.database, &["--no-rate-limit"]);
    let game = Game::on(&server).set_up();
    clock.set(set_clock(&game, 3600, "computer"), &server);
    let seq = step_with(&game, "timeout")["seq"].number();
    game.post("/concede").token(game.token(UNION)).ok();

    let record = game.get("/record").ok();
    let stand_ins = &record["steps"][usize::try_from(seq).unwrap() - 1]["input"]["stand_ins"];
    assert!([CONFEDERATE, UNION].iter().all(|seat| !stand_ins[seat].list().is_empty()), "{stand_ins}");
    assert!(game.public_view()["seats"][UNION].get("computer").is_none());
    verify(&record.to_string()).succeeded();
}

#[test]
fn a_clock_given_at_creation_starts_with_the_last_to_join_and_a_late_side_forfeits() {
    let game =
        Game::create(Server::shared(), &json!({"scenario": HOUTER, "clock": {"seconds": 1, "on_timeout": "forfeit"}}));
    game.join(game.invite(CONFEDERATE), "Ann").ok();
    assert_eq!(game.public_view()["clock"], json!({"seconds": 1, "on_timeout": "forfeit"}));
    game.join(game.invite(UNION), "Bea").ok();
    step_with(&game, "result");
    let result = &game.public_view()["result"];
    assert_eq!((result["winner"].text(), result["ending"].text()), (UNION, "forfeit"));
}

#[test]
fn the_last_order_racing_the_deadline_on_two_nodes_plays_the_turn_once() {
    let other = Server::on(Database::shared(), &["--no-rate-limit"]);
    let race_by = |millis: i64| {
        let game = Game::new().set_up();
        game.orders(CONFEDERATE, &game.answer(CONFEDERATE, json!([]))).ok();
        let last = game.answer(UNION, json!([]));
        let due = set_clock(&game, 1, "hold") + SignedDuration::from_millis(millis);
        sleep(Timestamp::now().duration_until(due).try_into().unwrap_or_default());
        let replies = race([&game, &game.via(&other)].map(|node| node.orders(UNION, &last)));
        // On a busy machine the clock may have played the whole game by now.
        let stopped = game.request("DELETE", "/clock").token(game.host()).send();
        assert!(stopped.status == 200 || stopped.problem(409)["code"] == "game_over");

        assert!(replies.iter().all(|reply| [200, 409].contains(&reply.status)), "{replies:?}");
        let history = game.history(None);
        let ends_turn_one = |step: &&Value| {
            let turn = |seq| view_at(&game, UNION, seq)["turn"].number();
            turn(step["seq"].number() - 1) == 1 && turn(step["seq"].number()) != 1
        };
        let [ending] = history[1..].iter().filter(ends_turn_one).collect::<Vec<_>>()[..] else { panic!("{history:?}") };
        let by_timeout = ending["events"][0]["type"] == "timeout";
        for timeout in history.iter().filter(|step| step["events"][0]["type"] == "timeout") {
            let before = view_at(&game, UNION, timeout["seq"].number() - 1);
            assert!(before["clock"]["deadline"].time() <= timeout["at"].time(), "a time-out came early: {history:?}");
        }
        assert_eq!(view_at(&game, UNION, ending["seq"].number())["turn"], 2);
        assert_eq!(replies.iter().filter(|reply| reply.status == 200).count(), usize::from(!by_timeout));
        game.request("DELETE", "").token(game.host()).send();
    };
    std::thread::scope(|scope| [-40, -5, 0, 5, 40].map(|millis| scope.spawn(move || race_by(millis))).len());
}

#[test]
fn a_pause_holds_back_orders_and_the_computer_until_play_resumes() {
    let game = Game::new().set_up();
    set_clock(&game, 3600, "hold");
    let (orders, mut socket) = (game.answer(UNION, json!([])), Socket::open(&game, game.token(UNION)));
    game.post("/pause").token(game.token(UNION)).refused(403);
    assert_eq!(game.hosted("/pause", &json!({})).key("once").ok(), game.hosted("/pause", &json!({})).key("once").ok());
    game.hosted("/seats/confederate/assign", &json!({"computer": "random"})).ok();
    assert_eq!(game.orders(UNION, &orders).refused(409)["code"], "game_paused");

    let left = game.public_view()["clock"]["seconds_left"].number();
    let seq = game.hosted("/extend", &json!({"seconds": 60})).ok()["seq"].number();
    assert_eq!(socket.catch_up(seq)["clock"]["seconds_left"], left + 60);
    assert_eq!((socket.view["status"].text(), game.waiting().len()), ("paused", 2));

    assert_eq!(game.hosted("/resume", &json!({})).ok()["seq"], seq + 1);
    wait_for("the computer", || (game.waiting() == [UNION]).then_some(()));
    let seq = game.hosted("/advance", &json!({})).ok()["seq"].number();
    assert_eq!(*socket.catch_up(seq), view_at(&game, UNION, seq));
    assert_eq!(socket.view["turn"], 2);
    assert_eq!(game.hosted("/advance", &json!({"seq": seq - 1})).refused(409)["code"], "stale_prompt");
}

#[test]
fn a_clock_survives_a_crash_and_the_time_that_the_server_was_down_is_not_charged() {
    let clock = StoppedClock::new();
    let mut server = Server::on(&clock.database, &["--no-rate-limit"]);
    let [slow, quick, paused] = [(); 3].map(|()| Game::on(&server));
    let allowances = [(&slow, 24 * 3600), (&quick, 600)];
    let [_, quick_deadline] = allowances.map(|(game, seconds)| set_clock(game, seconds, "forfeit"));
    set_clock(&paused, 3600, "forfeit");
    paused.hosted("/pause", &json!({})).ok();
    let paused_before = paused.public_view();
    server.stop(Signal::SIGKILL);
    let restarted = quick_deadline + SignedDuration::from_hours(2);
    clock.set_while_down(restarted);
    server.start_again();

    // The quick game's deadline passed while the server was down. It gets its time again, and then does run out.
    let [_, deadline] = allowances.map(|(game, seconds)| {
        let game = game.via(&server);
        assert_eq!(step_with(&game, "outage")["at"].time(), restarted);
        let deadline = game.public_view()["clock"]["deadline"].time();
        assert_eq!(deadline.duration_since(restarted), SignedDuration::from_secs(seconds.into()));
        deadline
    });
    assert_eq!(paused.via(&server).public_view(), paused_before);
    clock.set(deadline, &server);
    assert!(step_with(&quick.via(&server), "timeout")["at"].time() >= deadline);
}
