//! Orders as text, by REST and by socket.

use crate::harness::*;

fn typed(game: &Game, seat: &str, text: &str) -> Value {
    json!({"prompt": game.view(seat)["prompt"]["id"], "text": text})
}

fn check(game: &Game, seat: &str, body: &Value) -> Request {
    game.post("/orders/check").token(game.token(seat)).json(body)
}

#[test]
fn text_is_played_and_recorded_as_the_orders_that_it_stands_for() {
    let game = Game::new().set_up();
    let load = json!([{"type": "load", "piece": "4-va", "onto": "train"}]);
    game.orders(CONFEDERATE, &typed(&game, CONFEDERATE, "4-va load train")).ok();
    assert_eq!(game.view(CONFEDERATE)["orders"], load);

    let march = json!([{"type": "move", "piece": "2-ky", "to": "ford", "shape": "column"}]);
    let body = typed(&game, UNION, "2-ky move to ford in column");
    assert_eq!(Socket::open(&game, game.token(UNION)).order("march", &body)["type"], "ack");
    let view = game.view(CONFEDERATE);
    assert_eq!((&view["turn"], &view["pieces"]["2-ky"]["shape"]), (&json!(2), &json!("column")));
    assert!(view["pieces"]["train"]["cargo"].number() > 0, "{view}");

    game.post("/concede").token(game.token(UNION)).ok();
    let record = game.get("/record").ok();
    let inputs: Vec<&Value> = record["steps"].list().iter().map(|step| &step["input"]).collect();
    assert!([load, march].iter().all(|orders| inputs.iter().any(|input| input["orders"] == *orders)), "{inputs:?}");
    assert!(inputs.iter().all(|input| input.get("text").is_none()), "{inputs:?}");
}

#[test]
fn empty_text_replaces_saved_orders_and_both_forms_at_once_are_refused() {
    let game = Game::new().set_up();
    let mut body = typed(&game, CONFEDERATE, "Tolliver’s Brigade hold; Train move.");
    body["ready"] = json!(false);
    game.orders(CONFEDERATE, &body).ok();
    assert_eq!(check(&game, CONFEDERATE, &json!({"prompt": body["prompt"]})).ok()["text"], "tolliver hold\ntrain move");

    body["text"] = json!("");
    game.orders(CONFEDERATE, &body).ok();
    assert_eq!(game.view(CONFEDERATE).get("orders"), None);

    body["orders"] = json!([]);
    let by_socket = Socket::open(&game, game.token(CONFEDERATE)).order("both", &body)["problem"].take();
    for problem in
        [game.orders(CONFEDERATE, &body).refused(422), check(&game, CONFEDERATE, &body).refused(422), by_socket]
    {
        assert_eq!((&problem["code"], &problem["errors"][0]["pointer"]), (&json!("invalid_field"), &json!("/text")));
    }
}

#[test]
fn mistakes_are_told_alike_on_every_path_and_change_nothing() {
    let game = Game::new().set_up();
    let (seq, body) = (game.seq(), typed(&game, CONFEDERATE, "train move\n4-va lod train\n8-ga load train"));
    let problem = game.orders(CONFEDERATE, &body).refused(422);
    let [slip, illegal] = problem["errors"].list() else { panic!("{problem}") };
    assert_eq!(problem["code"], "illegal_orders");
    let detail = r#"Line 2, "4-va lod train": "lod" is not an order. Did you mean "load"?"#;
    assert_eq!(*slip, json!({"pointer": "/text", "detail": detail}));
    assert!(illegal["detail"].text().starts_with("Line 3, ") && illegal["rule"].text().starts_with("houter."));

    let mut by_socket = Socket::open(&game, game.token(CONFEDERATE)).order("slip", &body)["problem"].take();
    by_socket["request_id"] = problem["request_id"].clone();
    assert_eq!(by_socket, problem);
    let checked = check(&game, CONFEDERATE, &body).ok();
    assert_eq!((&checked["errors"], checked.get("text")), (&problem["errors"], None));
    assert_eq!(checked["preview"], check(&game, CONFEDERATE, &typed(&game, CONFEDERATE, "train move")).ok()["preview"]);

    let long = game.orders(CONFEDERATE, &typed(&game, CONFEDERATE, &"x ".repeat(400_000))).refused(422);
    assert!(long["detail"].text().contains("too long"), "{long}");
    game.orders(CONFEDERATE, &json!({"prompt": "orders-0", "text": "nonsense"})).refused(409);
    assert_eq!(game.seq(), seq);
}

#[test]
fn a_repeat_gets_its_first_reply_after_the_game_has_moved_on() {
    let game = Game::new();
    let (key, body) = (fresh_key(), typed(&game, CONFEDERATE, "lyle ammunition canister 1"));
    let first = game.orders(CONFEDERATE, &body).key(&key).ok();
    let game = game.set_up();
    game.post("/concede").token(game.token(UNION)).ok();
    let seq = game.seq();

    assert_eq!(game.orders(CONFEDERATE, &body).key(&key).ok(), first);
    assert_eq!(Socket::open(&game, game.token(CONFEDERATE)).order(&key, &body)["seq"], first["seq"]);
    for other in
        [json!({"prompt": body["prompt"], "text": "lyle ammunition canister 2"}), json!({"prompt": body["prompt"]})]
    {
        assert_eq!(game.orders(CONFEDERATE, &other).key(&key).refused(422)["code"], "idempotency_key_reused");
    }
    assert_eq!(game.seq(), seq);
}

#[test]
fn in_every_game_a_choice_and_a_suggestion_can_be_sent_as_text() {
    for scenario in Server::shared().get("/v1/scenarios").ok()["scenarios"].list() {
        let game = Game::create(Server::shared(), &json!({"scenario": scenario["id"]})).joined();
        let seat = &game.waiting()[0];
        let choices = game.get("/choices").token(game.token(seat)).ok();
        let choice = &choices["pieces"].entries().values().next().unwrap()[0];
        let mut body = typed(&game, seat, choice["example_text"].text());
        body["ready"] = json!(false);
        game.orders(seat, &body).ok();
        assert_eq!(game.view(seat)["orders"], json!([choice["example"]]));

        let suggestion = game.suggestion(seat);
        body["text"] = check(&game, seat, &suggestion).ok()["text"].take();
        game.orders(seat, &body).ok();
        assert_eq!(game.view(seat).get("orders").unwrap_or(&json!([])), &suggestion["orders"]);
    }
}
