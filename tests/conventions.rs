//! A convention, from its roster to its standings.

use crate::harness::*;

fn pair(convention: &Convention) -> Value {
    convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201)
}

#[test]
fn a_roster_keeps_its_links_however_it_is_saved_and_a_faulty_one_changes_nothing() {
    let convention = Convention::of(Server::shared(), 1);
    let clean = convention.roster("Name,Club\nZoë Day,Leeds\nBo Fox,York\n").ok();
    assert_eq!(
        convention.roster(*b"Spring cup;;\r\n\r\nFIRST NAME;Surname;Club\r\nZo\xeb; Day;Leeds\r\nBo;Fox;York").ok(),
        clean
    );

    let before = convention.view();
    let problem = convention.roster("Name,Club\nAnn,Leeds\n,York\n").refused(422);
    assert_eq!((problem["code"].text(), problem["errors"][0]["pointer"].text()), ("invalid_roster", "/rows/3"));
    convention.organise("PUT", "/roster").json(&json!({"players": []})).refused(415);
    convention.roster(vec![b'a'; (1 << 20) + 1]).refused(413);
    assert_eq!(convention.view(), before);

    let slip = &convention.organise("GET", "/roster?qr=true").ok()["players"][0];
    assert!(
        slip["qr"].text().starts_with("<svg")
            && slip["url"].text().ends_with(&format!("/me#invite={}", slip["invite"].text()))
    );
}

#[test]
fn results_come_from_games_rulings_and_calling_time_and_outlast_a_crash() {
    let mut server = Server::embedded();
    let convention = Convention::of(&server, 7);
    let round = pair(&convention);
    let [conceded, corrected, called] = [0, 1, 2].map(|index| &round["tables"][index]);
    let player = |table: &Value, seat: usize| table["players"][seat]["id"].clone();
    for game in [conceded, corrected].map(|table| convention.game(table)) {
        game.get("/suggestion").token(game.token(CONFEDERATE)).refused(403);
        game.post("/concede").token(game.token(CONFEDERATE)).ok();
    }
    assert_eq!(convention.post("/rounds", &json!({"scenario": HOUTER})).refused(409)["code"], "wrong_stage");

    let record = convention.game(corrected).get("/record").ok();
    let ruling = json!({"winner": player(corrected, 0), "reason": "Pressed by mistake"});
    convention.organise("PUT", "/rounds/1/tables/2/result").json(&ruling).ok();
    assert_eq!(convention.game(corrected).get("/record").ok(), record);
    assert_eq!(convention.post("/rounds/1/end", &json!({})).ok()["status"], "finished");
    assert_eq!(convention.game(called).public_view()["result"]["ending"], "called");

    let before = convention.view();
    server.crash_and_restart();
    let convention = convention.via(&server);
    assert_eq!(convention.view(), before);
    let scores = [conceded, corrected, called].map(|table| [0, 1].map(|seat| convention.points(&player(table, seat))));
    assert_eq!((scores, convention.points(&round["byes"][0])), ([[0, 3], [3, 0], [1, 1]], 3));

    let csv = convention.request("GET", "/standings.csv").send();
    assert_eq!((csv.header("Content-Type"), csv.body.lines().count()), (Some("text/csv; charset=utf-8"), 8));
    assert_ne!(pair(&convention)["byes"], round["byes"]);
}

#[test]
fn one_token_leads_to_a_players_table_in_every_round() {
    let convention = Convention::of(Server::shared(), 2);
    let token = convention.token("p1");
    let me = || convention.request("GET", "/me").token(&*token).ok();
    assert!(me().get("now").is_none());

    let draft = convention.post("/rounds", &json!({"scenario": HOUTER, "draft": true})).send().expect(201);
    assert!(draft["tables"][0].get("game").is_none() && me().get("now").is_none());
    let first = convention.game(&convention.post("/rounds/1/start", &json!({})).ok()["tables"][0]);
    let first_side = me()["now"]["side"].clone();
    assert_eq!(first.get("").token(&*token).ok()["you"]["side"], first_side);

    // A no-show's game is paused by the ruling, and ended by the next round.
    convention.organise("PUT", "/rounds/1/tables/1/result").json(&json!({"winner": "p1", "reason": "No-show"})).ok();
    assert_eq!(first.public_view()["status"], "paused");
    let second = convention.game(&pair(&convention)["tables"][0]);
    assert_eq!((first.public_view()["status"].text(), me()["now"]["game"].text()), ("finished", &*second.id));
    assert_eq!(first.public_view()["result"]["winner"], first_side);
    let view = second.get("").token(&*token).ok();
    assert!(view["you"]["role"] == "player" && view["you"]["side"] != first_side);
    assert_eq!(view["convention"], json!({"id": convention.id, "round": 2, "table": 1}));
    assert_eq!(me()["standing"]["points"], 3);
}

#[test]
fn a_latecomer_can_be_seated_against_the_bye() {
    let convention = Convention::of(Server::shared(), 3);
    let bye = pair(&convention)["byes"][0].clone();
    let late = convention.post("/players", &json!({"name": "Late"})).send().expect(201);
    convention.post("/pause", &json!({})).ok();
    let round =
        convention.post("/rounds/1/tables", &json!({"players": [{"id": bye}, {"id": late["id"]}]})).send().expect(201);
    assert_eq!((&round["byes"], convention.points(&bye)), (&json!([]), 0));
    assert_eq!(convention.game(&round["tables"][1]).public_view()["status"], "paused");
    convention.post("/resume", &json!({})).ok();
    assert_eq!(convention.game(&round["tables"][1]).set_up().public_view()["turn"], 1);
}

#[test]
fn a_round_that_cannot_be_played_is_refused_even_as_a_draft() {
    let convention = Convention::of(Server::shared(), 2);
    for (field, value, pointer) in [
        ("scenario", json!("chess"), "/scenario"),
        ("scenario", json!("last-stand-hill"), "/scenario"),
        ("pairing", json!("dutch"), "/pairing"),
        ("options", json!({"fog": true}), "/options"),
        ("clock", json!({"seconds": 0, "on_timeout": "hold"}), "/clock/seconds"),
    ] {
        let mut body = json!({"scenario": HOUTER, "draft": true});
        body[field] = value;
        assert_eq!(convention.post("/rounds", &body).refused(422)["errors"][0]["pointer"], pointer);
    }
    convention.post("/rounds/one/start", &json!({})).refused(404);
    assert_eq!(convention.view()["rounds"], json!([]));
}

#[test]
fn a_draft_is_replaced_whole_or_not_at_all() {
    let convention = Convention::of(Server::shared(), 3);
    convention.post("/rounds", &json!({"scenario": HOUTER, "draft": true})).send().expect(201);
    let replace = |first: &str, second: &str| {
        let pairing = json!([{"players": [{"id": first}, {"id": second}]}]);
        convention.organise("PUT", "/rounds/1").json(&json!({"scenario": HOUTER, "pairing": pairing}))
    };
    let draft = replace("p1", "p3").ok();
    assert_eq!((draft["status"].text(), &draft["byes"]), ("draft", &json!(["p2"])));
    replace("p1", "p1").refused(422);
    assert_eq!(convention.view()["rounds"], json!([draft]));

    let started = convention.post("/rounds/1/start", &json!({})).ok();
    assert_eq!(replace("p1", "p2").refused(409)["code"], "wrong_stage");
    assert_eq!(convention.view()["rounds"], json!([started]));
}

#[test]
fn a_rename_reaches_the_table_and_outlasts_the_old_roster() {
    let convention = Convention::of(Server::shared(), 2);
    let game = convention.game(&convention.start_in_order(1)["tables"][0]);
    let names = || [CONFEDERATE, UNION].map(|seat| game.public_view()["seats"][seat]["name"].take());
    game.request("PATCH", "/seats/union").token(game.host()).json(&json!({"name": "Stand-in"})).ok();
    convention.organise("PATCH", "/players/p1").json(&json!({"name": "Ann"})).ok();
    assert_eq!(names(), ["Ann", "Stand-in"]);

    let roster = convention.organise("GET", "/roster").ok();
    assert_eq!(convention.roster("Name\nPlayer 1\nPlayer 2").ok(), roster);
    convention.roster("Name\nANN\nPlayer 2").ok();
    assert_eq!(names(), ["ANN", "Stand-in"]);
}

#[test]
fn the_dashboard_follows_every_table_from_another_node_and_shows_no_secret() {
    let other = Server::on(Database::shared(), &["--no-rate-limit"]);
    let convention = Convention::of(Server::shared(), 4);
    let round = pair(&convention);
    let games = [0, 1].map(|index| convention.game(&round["tables"][index]));
    let mut dashboard = convention.via(&other).dashboard();

    games[1].orders(CONFEDERATE, &games[1].answer(CONFEDERATE, json!([]))).ok();
    let frame = dashboard.until(&["table"]);
    assert_eq!((&frame["number"], &frame["play"]["waiting_for"]), (&json!(2), &json!([UNION])));
    assert_eq!(frame["play"]["waiting_since"], games[1].history(None)[1]["at"]);

    games[0].hosted("/pause", &json!({})).ok();
    for (route, status) in [("/pause", "paused"), ("/resume", "playing")] {
        convention.post(route, &json!({})).ok();
        assert!(games.iter().all(|game| game.public_view()["status"] == status));
    }
    convention.post("/announcements", &json!({"text": "Lunch at one"})).ok();
    assert!(games.iter().all(|game| game.events(None).pop().unwrap()["said"] == "Lunch at one"));
    while !dashboard.view["log"].to_string().contains("Lunch at one") {
        dashboard.until(&["view"]);
    }
    for shown in [dashboard.frames.concat(), convention.organise("GET", "").send().body] {
        assert!(["cargo", "score", "\"st_"].iter().all(|secret| !shown.contains(secret)), "{shown}");
    }

    assert_eq!(convention.organise("DELETE", "").send().status, 204);
    assert_eq!(dashboard.close_code(), 4401);
    games[0].get("").refused(404);
    convention.via(&other).request("GET", "").refused(404);
}

#[test]
fn a_repeat_on_any_node_gets_the_first_reply_and_has_no_second_effect() {
    let other = Server::on(Database::shared(), &["--no-rate-limit"]);
    let key = fresh_key();
    let create = |server: &Server| server.post("/v1/conventions").json(&json!({"name": "Trial"})).key(&key);
    // Each node puts its own address in links.
    let agree = |replies: &[Reply]| {
        assert!(replies[0].status < 300, "{replies:?}");
        assert_eq!(replies[0].body, replies[1].body.replace(&other.url, &Server::shared().url));
    };
    let created = race([create(Server::shared()), create(&other)]);
    agree(&created);
    let here = Convention::from_reply(Server::shared(), &created[0].expect(201));
    here.roster("Ann\nBea\nCy").ok();

    let requests = [
        ("/players", json!({"name": "Di"})),
        ("/rounds", json!({"scenario": HOUTER})),
        ("/players/p1/reissue", json!({})),
        ("/announcements", json!({"text": "Once"})),
        ("/pause", json!({})),
    ];
    let mut first_replies = Vec::new();
    for (route, body) in &requests {
        let replies = race([&here, &here.via(&other)].map(|node| node.post(route, body).key("same")));
        agree(&replies);
        first_replies.push(replies[0].body.clone());
    }
    let after = here.post("/resume", &json!({})).ok();
    let repeats: Vec<_> = requests.iter().map(|(route, body)| here.post(route, body).key("same").send().body).collect();
    assert_eq!((repeats, &here.view()), (first_replies, &after));
    here.post("/players", &json!({"name": "Ed"})).key("same").refused(422);

    let events = here.game(&after["rounds"][0]["tables"][0]).events(None);
    assert_eq!(events.iter().filter(|event| event["type"] == "announcement").count(), 1);
}
