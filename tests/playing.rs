//! Giving, saving, checking and taking back orders, conceding, and reading the past.

use crate::harness::*;

fn start_the_train() -> Value {
    json!([{"type": "move", "piece": "train"}])
}

#[test]
fn the_catalogue_describes_a_scenario_and_a_game_has_its_map() {
    let server = Server::shared();
    let list = server.get("/v1/scenarios").ok();
    let houter = list["scenarios"].list().iter().find(|scenario| scenario["id"] == HOUTER).unwrap();
    assert_eq!(houter["sides"], json!([CONFEDERATE, UNION]));
    let details = server.get("/v1/scenarios/houter-junction").ok();
    assert!(!details["briefing"][UNION].text().is_empty() && !details["formations"].list().is_empty());
    let map = Game::new().get("/map").ok();
    assert_eq!((map["width"].as_f64(), map["height"].as_f64()), (Some(72.0), Some(48.0)));
}

#[test]
fn both_sides_order_at_once_and_the_turn_is_played_once() {
    let game = Game::new().set_up();
    for turn in 1..=3 {
        let before = game.seq();
        let replies = race([CONFEDERATE, UNION].map(|seat| game.orders(seat, &game.answer(seat, json!([])))));
        let mut seqs: Vec<u64> = replies.iter().map(|reply| reply.expect(200)["seq"].number()).collect();
        seqs.sort();
        assert_eq!(seqs, [before + 1, before + 2]);
        assert_eq!(game.public_view()["turn"], turn + 1);
    }
}

#[test]
fn saved_orders_stand_when_the_answer_has_none() {
    let game = Game::new().set_up();
    let prompt = &game.view(CONFEDERATE)["prompt"]["id"];
    game.orders(CONFEDERATE, &json!({"prompt": prompt, "orders": start_the_train(), "ready": false})).ok();
    assert_eq!(game.view(CONFEDERATE)["orders"], start_the_train());
    assert_eq!(game.waiting(), [CONFEDERATE, UNION]);

    game.orders(CONFEDERATE, &json!({"prompt": prompt})).ok();
    let played = game.orders(UNION, &game.answer(UNION, json!([]))).ok();
    assert!(played["events"].list().iter().any(|event| event["rule"] == "houter.train-start"), "{played}");
    assert_eq!(played["events"], game.history(game.token(UNION)).last().unwrap()["events"]);
}

#[test]
fn an_answer_is_taken_back_until_play_runs_on() {
    let game = Game::new().set_up();
    let undo = |seat| game.post("/undo").token(game.token(seat));
    let answer = game.answer(CONFEDERATE, start_the_train());
    game.orders(CONFEDERATE, &answer).ok();
    assert_eq!(game.view(CONFEDERATE).get("prompt"), None);
    undo(UNION).refused(409);

    undo(CONFEDERATE).ok();
    assert_eq!(game.view(CONFEDERATE)["prompt"]["id"], answer["prompt"]);
    game.orders(CONFEDERATE, &game.answer(CONFEDERATE, json!([]))).ok();
    game.orders(UNION, &game.answer(UNION, json!([]))).ok();
    assert!(!game.events(None).iter().any(|event| event["rule"] == "houter.train-start"));

    let played = game.views();
    undo(CONFEDERATE).refused(409);
    undo(UNION).refused(409);
    assert_eq!(game.views(), played);
}

#[test]
fn every_example_among_the_choices_passes_the_check_which_changes_nothing() {
    let game = Game::new().set_up();
    let (token, before) = (game.token(CONFEDERATE), game.views());
    let choices = game.get("/choices").token(token).ok();
    let check = |order: &Value| {
        game.post("/orders/check").token(token).json(&json!({"prompt": choices["prompt"], "orders": [order]})).ok()
    };
    let menus = [&choices["pieces"]["train"], choices["formations"].entries().values().next().unwrap()];
    for choice in menus.into_iter().flat_map(Json::list) {
        assert_eq!(check(&choice["example"])["errors"], json!([]), "{choice}");
    }
    assert_eq!(check(&json!({"type": "hold", "piece": "nobody"}))["errors"].list().len(), 1);
    assert_eq!(game.views(), before);
}

#[test]
fn conceding_ends_the_game_and_shows_every_secret() {
    let game = Game::new().set_up();
    let late = game.answer(CONFEDERATE, json!([]));
    game.post("/concede").token(game.token(UNION)).ok();
    let end = game.public_view();
    assert_eq!((&end["status"], &end["result"]["winner"]), (&json!("finished"), &json!(CONFEDERATE)));
    assert_eq!(end["pieces"]["depot"]["cargo"], 55);
    assert_eq!(game.get("/record").ok()["dice"], end["dice"]);
    game.orders(CONFEDERATE, &late).refused(409);
    game.post("/concede").token(game.token(CONFEDERATE)).refused(409);
}

#[test]
fn at_gives_what_each_viewer_saw_then() {
    let game = Game::new();
    let mut past = Vec::new();
    for _ in 0..5 {
        game.step();
        past.push(game.views());
    }
    for views in past {
        for (viewer, view) in game.viewers().into_iter().zip(views) {
            assert_eq!(game.get(&format!("?at={}", view["seq"])).token(viewer).ok(), view);
        }
    }
}

#[test]
fn events_come_in_pages_after_a_step() {
    let game = Game::new();
    let history = game.history(None);
    assert_eq!(history.len(), 3, "creation and two joins");
    assert_eq!(game.get("/events?after=0&limit=2").ok(), json!({"steps": history[..2], "more": true}));
    assert_eq!(game.get("/events?after=1&limit=2").ok(), json!({"steps": history[1..], "more": false}));
    assert_eq!(game.get("/events?after=3").ok(), json!({"steps": [], "more": false}));
}

#[test]
fn a_game_without_advice_refuses_suggestions() {
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "advice": false})).joined();
    game.get("/suggestion").token(game.token(CONFEDERATE)).refused(403);
}
