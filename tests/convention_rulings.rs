//! The organiser's rulings: what a table is told, taking one back, and byes.

use crate::harness::*;

const RESULT: &str = "/rounds/1/tables/1/result";

fn rule(convention: &Convention, mut ruling: Value) {
    ruling["reason"] = "Did not come.".into();
    convention.organise("PUT", RESULT).json(&ruling).ok();
}

#[test]
fn a_no_shows_winner_is_told_at_once_and_calling_time_makes_it_the_games_result() {
    let convention = Convention::of(Server::shared(), 4);
    let round = convention.start_in_order(2);
    let [game, deserted] = [0, 1].map(|index| convention.game(&round["tables"][index]));
    rule(&convention, json!({"winner": "p1"}));
    rule(&convention, json!({"winner": "p2"}));
    let both_lose = json!({"both_lose": true, "reason": "Neither came."});
    convention.organise("PUT", "/rounds/1/tables/2/result").json(&both_lose).ok();

    let view = game.view(UNION);
    assert_eq!(
        (&view["ruling"]["winner"], &view["waiting_for"], view.get("prompt")),
        (&json!(UNION), &json!([]), None)
    );
    assert!(game.events(game.token(UNION)).pop().unwrap()["text"].text().ends_with("Player 2: Did not come."));
    assert!(view["pieces"]["depot"].get("cargo").is_none() && view["dice"].get("seed").is_none());

    convention.post("/rounds/1/end", &json!({})).ok();
    let end = game.public_view();
    assert_eq!((&end["result"], end.get("ruling")), (&view["ruling"], None));
    assert_eq!(deserted.public_view()["result"]["ending"], "both_lose");
    assert!(!deserted.get("/board.svg").send().body.contains("Drawn"));
    verify(&game.get("/record").send().body).succeeded();
    assert_eq!(convention.organise("DELETE", RESULT).refused(409)["code"], "wrong_stage");
}

#[test]
fn a_no_show_is_taken_back_and_the_game_goes_on_where_it_stopped() {
    let convention = Convention::of(Server::shared(), 2);
    let game = convention.game(&convention.start_in_order(1)["tables"][0]).set_up();
    game.request("PUT", "/clock").token(game.host()).json(&json!({"seconds": 3600, "on_timeout": "forfeit"})).ok();
    let (before, orders) = (game.view(UNION), game.answer(UNION, json!([])));
    rule(&convention, json!({"winner": "p1"}));
    convention.post("/resume", &json!({})).ok();
    game.hosted("/resume", &json!({})).refused(409);
    assert_eq!(game.orders(UNION, &orders).refused(409)["code"], "game_paused");
    assert!(game.public_view()["clock"].get("deadline").is_none());

    for _ in ["first", "repeat"] {
        assert_eq!(convention.organise("DELETE", RESULT).ok()["status"], "playing");
    }
    let after = game.view(UNION);
    assert_eq!((&after["pieces"], after.get("ruling"), convention.points(&json!("p1"))), (&before["pieces"], None, 0));
    assert!(after["clock"]["deadline"].is_string());
    game.orders(UNION, &orders).ok();
    game.post("/concede").token(game.token(CONFEDERATE)).ok();
    assert_eq!(convention.points(&json!("p2")), 3);
    verify(&game.get("/record").send().body).succeeded();

    // A correction of a finished game can be taken back too.
    rule(&convention, json!({}));
    assert_eq!(convention.request("GET", "/rounds/1/tables/1").ok()["result"]["ruled"], true);
    convention.organise("DELETE", RESULT).ok();
    assert_eq!(convention.points(&json!("p2")), 3);
    assert_eq!(convention.request("GET", "/rounds/1/tables/2").refused(404)["code"], "unknown_table");
}

#[test]
fn a_ruling_is_not_taken_back_under_the_next_round_nor_does_that_end_a_pause() {
    let convention = Convention::of(Server::shared(), 4);
    let game = convention.game(&convention.start_in_order(2)["tables"][0]);
    rule(&convention, json!({"winner": "p1"}));
    convention.post("/pause", &json!({})).ok();
    convention.organise("DELETE", RESULT).ok();
    assert_eq!(game.public_view()["status"], "paused");
    convention.post("/resume", &json!({})).ok();
    assert_eq!(game.public_view()["status"], "playing");

    rule(&convention, json!({"winner": "p1"}));
    convention.organise("PUT", "/rounds/1/tables/2/result").json(&json!({"reason": "Agreed."})).ok();
    // Rulings have paused every table, but the hall is not paused.
    let late = ["Eve", "Fay"]
        .map(|name| json!({"id": convention.post("/players", &json!({"name": name})).send().expect(201)["id"]}));
    let round = convention.post("/rounds/1/tables", &json!({"players": late})).send().expect(201);
    assert_eq!(round["tables"][2]["play"]["status"], "playing");

    convention.organise("PUT", "/rounds/1/tables/3/result").json(&json!({"reason": "Agreed."})).ok();
    convention.post("/rounds", &json!({"scenario": HOUTER, "draft": true})).send().expect(201);
    assert!(convention.organise("DELETE", RESULT).refused(409)["detail"].text().contains("Round 2"));
}

#[test]
fn a_bye_is_forfeited_and_given_back() {
    let convention = Convention::of(Server::shared(), 3);
    convention.start_in_order(1);
    let rule_on_bye = |round: u32, forfeit: bool| {
        let ruling = json!({"forfeit": forfeit, "reason": "Never came."});
        convention.organise("PUT", &format!("/rounds/{round}/bye")).json(&ruling)
    };
    rule_on_bye(1, true).ok();
    let own = convention.request("GET", "/me").token(&*convention.token("p3")).ok();
    assert_eq!([&own["standing"]["points"], &own["standing"]["losses"], &own["standing"]["byes"]], [0, 1, 0]);
    assert_eq!(own["now"]["result"]["text"], "Never came.");

    rule(&convention, json!({}));
    let second = convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201);
    assert_ne!(second["byes"], json!(["p3"]), "they have the fewest points, but have had their bye");
    rule_on_bye(1, false).ok();
    assert_eq!(convention.points(&json!("p3")), 3);

    rule_on_bye(2, true).ok();
    let late = convention.post("/players", &json!({"name": "Late"})).send().expect(201);
    let table = json!({"players": [{"id": second["byes"][0]}, {"id": late["id"]}]});
    assert!(convention.post("/rounds/2/tables", &table).send().expect(201).get("bye_result").is_none());
    rule_on_bye(2, true).refused(404);
}
