//! Santiago's live gunnery, in which the server keeps a period of ten seconds.

use jiff::{SignedDuration, Timestamp};

use crate::harness::*;

/// Follows advice until a side may fire, and gives its seat and prompt.
fn first_period(game: &Game) -> (String, Value) {
    loop {
        let seat = game.waiting().remove(0);
        let prompt = game.view(&seat)["prompt"].take();
        if prompt["repeats"] == true {
            return (seat, prompt);
        }
        game.step();
    }
}

/// A step is never dated before the one that it follows, so with the clock put back, time stands at the last step.
fn hold_time(clock: &StoppedClock, server: &Server, last_step: Timestamp) {
    clock.set(last_step - SignedDuration::from_hours(1), server);
}

/// Sends a shot as soon after `moment` as the machine allows. One that is too late is sent again.
fn fire_at(clock: &StoppedClock, server: &Server, moment: Timestamp, mut send: impl FnMut() -> Value) -> Value {
    wait_for("a shot within the period", || {
        clock.set(moment, server);
        Some(send()).filter(|reply| reply["problem"]["code"] != "wrong_time")
    })
}

/// Gives nothing if the first shot was so slow that it left no time for a second.
fn play_a_period(clock: &StoppedClock, server: &mut Server) -> Option<()> {
    let game = Game::create(server, &json!({"scenario": "santiago", "options": {"gunnery": "live"}})).joined();
    hold_time(clock, server, game.history(None)[0]["at"].time());
    let (seat, prompt) = first_period(&game);
    let (opens_at, closes_at) = (prompt["opens_at"].time(), prompt["closes_at"].time());
    assert_eq!(closes_at.duration_since(opens_at), SignedDuration::from_secs(10));

    let mut socket = Socket::open(&game, game.token(&seat));
    let early = socket.order("early", &json!({"prompt": prompt["id"], "orders": []}));
    assert_eq!(early["problem"]["status"], 409, "{early}");

    let fire = wait_for("a choice to fire", || {
        clock.set(opens_at, server);
        let choices = game.get("/choices").token(game.token(&seat)).ok();
        let mut menus = choices["pieces"].as_object()?.values().flat_map(Json::list);
        Some(menus.find(|choice| choice["type"] == "fire")?["example"].clone())
    });
    let (ship, shot) = (fire["piece"].text(), json!({"prompt": prompt["id"], "orders": [fire]}));
    let pellets = |socket: &Socket| socket.view["pieces"][ship]["pellets"].number();
    let full = pellets(&socket);
    let first = fire_at(clock, server, opens_at, || socket.order("first", &shot));
    assert_eq!((&first["type"], pellets(&socket)), (&json!("ack"), full - 1), "{first}");
    let loaded_at = socket.view["pieces"][ship]["loaded_at"].time();
    if closes_at.duration_since(loaded_at) < SignedDuration::from_secs(3) {
        return None;
    }
    hold_time(clock, server, opens_at);
    let unloaded = socket.order("unloaded", &shot);
    assert_eq!(unloaded["problem"]["status"], 422, "{unloaded}");

    server.crash_and_restart();
    let game = game.via(server);
    let mut resumed = Socket::open(&game, game.token(&seat));
    assert_eq!(resumed.view, socket.view);
    assert_eq!(resumed.order("first", &shot), first);
    let second = fire_at(clock, server, loaded_at, || resumed.order("second", &shot));
    assert_eq!((&second["type"], pellets(&resumed)), (&json!("ack"), full - 2), "{second}");

    // Nobody asks: the restarted server has to end the period unprompted.
    clock.set(closes_at, server);
    assert!(resumed.until(&["step"])["at"].time() >= closes_at);
    assert_ne!(resumed.view["prompt"]["id"], prompt["id"]);
    assert_eq!(resumed.order("late", &shot)["problem"]["status"], 409);
    Some(())
}

#[test]
fn a_period_of_fire_outlasts_a_crash_and_closes_by_itself() {
    let clock = StoppedClock::new();
    let mut server = Server::on(&clock.database, &["--no-rate-limit"]);
    wait_for("a period with time for two shots", || play_a_period(&clock, &mut server));
}
