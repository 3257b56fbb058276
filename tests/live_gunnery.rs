//! Santiago's live gunnery, in which the server keeps ten real seconds.

use jiff::{SignedDuration, Timestamp};

use crate::harness::*;

fn time(value: &Value) -> Timestamp {
    value.text().parse().unwrap()
}

/// The server's database is on this machine, so its clock is ours.
fn sleep_until(moment: Timestamp) {
    const MARGIN: SignedDuration = SignedDuration::from_millis(100);
    std::thread::sleep((moment.duration_since(Timestamp::now()) + MARGIN).try_into().unwrap_or_default());
}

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

#[test]
fn a_period_of_fire_outlasts_a_crash_and_closes_by_itself() {
    let database = Database::empty();
    let mut server = Server::on(&database, &["--no-rate-limit"]);
    let game = Game::create(&server, &json!({"scenario": "santiago", "options": {"gunnery": "live"}})).joined();
    let (seat, prompt) = first_period(&game);
    let (opens_at, closes_at) = (time(&prompt["opens_at"]), time(&prompt["closes_at"]));
    assert_eq!(closes_at.duration_since(opens_at), SignedDuration::from_secs(10));

    let mut socket = Socket::open(&game, game.token(&seat));
    let early = socket.order("early", &json!({"prompt": prompt["id"], "orders": []}));
    assert_eq!(early["problem"]["status"], 409, "{early}");

    sleep_until(opens_at);
    let choices = game.get("/choices").token(game.token(&seat)).ok();
    let mut menus = choices["pieces"].entries().values().flat_map(Json::list);
    let fire = &menus.find(|choice| choice["type"] == "fire").unwrap()["example"];
    let (ship, shot) = (fire["piece"].text(), json!({"prompt": prompt["id"], "orders": [fire]}));
    let pellets = |socket: &Socket| socket.view["pieces"][ship]["pellets"].number();
    let full = pellets(&socket);
    let first = socket.order("first", &shot);
    assert_eq!((&first["type"], pellets(&socket)), (&json!("ack"), full - 1), "{first}");
    let unloaded = socket.order("unloaded", &shot);
    assert_eq!(unloaded["problem"]["status"], 422, "{unloaded}");

    server.crash_and_restart();
    let game = game.via(&server);
    let mut resumed = Socket::open(&game, game.token(&seat));
    assert_eq!(resumed.view, socket.view);
    assert_eq!(resumed.order("first", &shot), first);
    sleep_until(time(&resumed.view["pieces"][ship]["loaded_at"]));
    let second = resumed.order("second", &shot);
    assert_eq!((&second["type"], pellets(&resumed)), (&json!("ack"), full - 2), "{second}");

    // Nobody asks: the restarted server has to end the period unprompted.
    assert!(time(&resumed.until(&["step"])["at"]) >= closes_at);
    assert_ne!(resumed.view["prompt"]["id"], prompt["id"]);
    assert_eq!(resumed.order("late", &shot)["problem"]["status"], 409);
}
