//! Seats that the computer plays, from the start or for someone who has left.

use crate::harness::*;

fn wait_until(game: &Game, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    wait_for(what, || Some(game.public_view()).filter(&holds))
}

fn assign(game: &Game, seat: &str, to: Value) -> Request {
    game.post(&format!("/seats/{seat}/assign")).token(game.host()).json(&to)
}

#[test]
fn a_computer_seat_has_no_invite_and_answers_by_itself() {
    let seats = json!([{"side": CONFEDERATE, "computer": "recruit"}, {"side": UNION, "claim": true}]);
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats}));
    assert_eq!(game.created["seats"][0], json!({"id": CONFEDERATE, "side": CONFEDERATE}));
    for turn in 0..3 {
        wait_until(&game, "the computer", |view| view["turn"] == turn && view["waiting_for"] == json!([UNION]));
        game.step();
    }
    assert!(game.events(None).iter().any(|event| event["type"] == "loading"), "it gives real orders");
}

#[test]
fn a_game_of_computers_plays_itself_out_through_a_crash() {
    let mut server = Server::embedded();
    let seats = json!([{"side": "british", "computer": "recruit"}, {"side": "french", "computer": "random"}]);
    let game = Game::create(&server, &json!({"scenario": "belmont-island", "seats": seats}));
    wait_until(&game, "a few steps", |view| view["seq"].number() > 2);
    server.crash_and_restart();
    wait_until(&game.via(&server), "the end", |view| view["status"] == "finished");
}

#[test]
fn the_computer_stands_in_for_a_player_until_the_seat_is_handed_back() {
    let game = Game::new().set_up();
    let hold = game.answer(UNION, json!([]));
    game.post("/seats/union/assign").token(game.token(UNION)).json(&json!({"computer": "recruit"})).refused(403);
    assign(&game, UNION, json!({"computer": "general"})).refused(422);
    assign(&game, UNION, json!({"computer": "recruit", "to_seat": UNION})).refused(422);

    assign(&game, UNION, json!({"computer": "recruit"})).ok();
    wait_until(&game, "the computer", |view| view["waiting_for"] == json!([CONFEDERATE]));
    assert_eq!(game.orders(UNION, &hold).refused(409)["code"], "computer_seat");
    assert_eq!(game.post("/concede").token(game.token(UNION)).refused(409)["code"], "computer_seat");

    assign(&game, UNION, json!({"to_seat": UNION})).ok();
    game.post("/undo").token(game.token(UNION)).ok();
    game.orders(UNION, &hold).ok();
}

#[test]
fn the_computer_fires_shot_by_shot_in_a_live_period() {
    let seats = json!([{"side": "spanish", "computer": "random"}, {"side": "american", "computer": "random"}]);
    let settings = json!({"scenario": "santiago", "options": {"gunnery": "live"}, "seats": seats});
    let game = Game::create(Server::shared(), &settings);
    let has_fired = |step: &&Value| step["events"].list().iter().any(|event| event.get("aim").is_some());
    wait_for("two volleys", || (game.history(None).iter().filter(has_fired).count() >= 2).then_some(()));
    assert_eq!(game.request("DELETE", "").token(game.host()).send().status, 204);
}
