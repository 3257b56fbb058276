//! How much a step stores, the limits on storage, and reading a very long game.

use jiff::{SignedDuration, Timestamp};
use rand::SeedableRng;
use rand::distr::{Alphanumeric, SampleString};
use rand_chacha::ChaCha8Rng;

use crate::harness::*;

const FORD: &str = include_str!("../scenarios/examples/ford-at-anse-noire.toml");

fn six_players(server: &Server) -> Game {
    let seats = [CONFEDERATE, UNION].map(|side| vec![json!({"side": side, "claim": true}); 3]).concat();
    Game::create(server, &json!({"scenario": HOUTER, "seats": seats})).set_up()
}

/// Random letters, which do not compress.
fn say(game: &Game, seat: &str, letters: usize, seed: u64) -> Request {
    let text = Alphanumeric.sample_string(&mut ChaCha8Rng::seed_from_u64(seed), letters);
    game.post("/chat").token(game.token(seat)).json(&json!({"text": text, "to": "all"}))
}

fn draft(game: &Game, seat: &str) -> Value {
    let mut answer = game.suggestion(seat);
    answer["ready"] = false.into();
    answer
}

/// The largest of a game's rows after a step.
fn largest_step(game: &Game, after: u64) -> u64 {
    let size = "max(pg_column_size(steps.*))::text";
    Database::shared().sql(&format!("select {size} from steps where game_id = '{}' and seq > {after}", game.id))[0]
        .parse()
        .unwrap()
}

#[test]
fn a_line_of_chat_or_a_draft_stores_under_a_kilobyte_and_loads_on_another_node() {
    let game = six_players(Server::shared());
    game.play_until(|view| view["turn"] == 3);
    let (start, mut views) = (game.seq(), Vec::new());
    for seat in game.waiting() {
        game.orders(&seat, &draft(&game, &seat)).ok();
        say(&game, &seat, 500, start).ok();
        views.push((seat.clone(), game.view(&seat)));
    }
    assert!(views.len() >= 5 && largest_step(&game, start) < 1000, "{}", largest_step(&game, start));

    let other = Server::on(Database::shared(), &[]);
    for (seat, view) in views {
        assert_eq!(game.via(&other).get(&format!("?at={}", view["seq"])).token(game.token(&seat)).ok(), view);
    }
    assert_eq!(game.via(&other).play_out(), game.public_view());
    verify(&game.get("/record").send().body).succeeded();
}

#[test]
fn an_unchanged_draft_stores_nothing() {
    let game = Game::new().set_up();
    let (mut answer, first_key) = (draft(&game, CONFEDERATE), fresh_key());
    let saved = game.orders(CONFEDERATE, &answer).key(&first_key).ok();
    let rows = || Database::shared().sql(&format!("select seq::text from retries where game_id = '{}'", game.id));
    let (unchanged, retries) = (json!({"seq": saved["seq"], "events": []}), rows());

    assert_eq!(game.orders(CONFEDERATE, &answer).key(&fresh_key()).ok(), unchanged);
    assert_eq!(game.orders(CONFEDERATE, &json!({"prompt": answer["prompt"], "ready": false})).ok(), unchanged);
    assert_eq!(game.orders(CONFEDERATE, &answer).key(&first_key).ok(), saved, "a repeat still gets the first reply");
    assert_eq!((json!(game.seq()), rows()), (saved["seq"].clone(), retries));

    // This node's cache has the same draft, but another node has replaced it since.
    let other = Server::on(Database::shared(), &[]);
    let empty = json!({"prompt": answer["prompt"], "orders": [], "ready": false});
    game.via(&other).orders(CONFEDERATE, &empty).ok();
    assert_eq!(game.orders(CONFEDERATE, &answer).ok()["seq"], saved["seq"].number() + 2);
    answer["ready"] = true.into();
    assert_eq!(game.orders(CONFEDERATE, &answer).ok()["seq"], saved["seq"].number() + 3);
}

#[test]
fn a_flood_of_chat_stops_short_of_a_games_limit_and_the_game_is_played_out_and_read_whole() {
    let mut server = Server::on(Database::shared(), &["--no-rate-limit", "--max-game-mb", "1"]);
    let game = Game::create(&server, &json!({"scenario": "belmont-island"})).joined();
    let seat = game.waiting().remove(0);
    let mut replies = (0..2000).map(|seed| say(&game, &seat, 500, seed).send());
    let problem = replies.find(|reply| reply.status != 200).unwrap().problem(409);
    assert!(problem["code"] == "storage_full" && problem["detail"].text().contains("--max-game-mb"), "{problem}");
    assert!((750..1000).contains(&game.seq()), "three quarters of a megabyte, at under a kilobyte a line");

    server.crash_and_restart();
    let game = game.via(&server);
    game.orders(&seat, &draft(&game, &seat)).refused(409);
    game.play_until(|view| view["turn"] == 3);
    Database::shared().sql(&format!("update heads set bytes = 1000000 where game_id = '{}'", game.id));
    let seat = game.waiting().remove(0);
    assert_eq!(game.orders(&seat, &game.suggestion(&seat)).refused(409)["code"], "storage_full");
    game.post("/concede").token(game.token(&seat)).ok();

    let record = game.get("/record").send();
    assert_eq!(record.header("Content-Length"), None, "it is sent as it is read");
    assert_eq!(record.expect(200)["steps"].list().len() as u64, game.seq());
    verify(&record.body).succeeded();
    let page = game.get("/events?limit=1000").ok();
    assert!(page["more"] == true && page["steps"].list().len() < 750);
    assert_eq!(game.history(None).len() as u64, game.seq());
    let reports = race((0..10).map(|_| game.get("/report.md")));
    assert!(reports.iter().all(|report| report.body == reports[0].body && report.body.contains("Turn 2")));
}

#[test]
fn callers_with_no_key_share_one_limit_which_holds_up_no_key_and_no_game_in_play() {
    let database = Database::empty();
    let server = Server::on(&database, &["--open", "--no-rate-limit", "--max-keyless-mb", "1"]);
    let (game, convention) = (Game::on(&server), Convention::of(&server, 2));
    let creations = || {
        [
            server.post("/v1/games").json(&json!({"scenario": HOUTER})),
            server.post("/v1/scenarios").body("application/toml", FORD),
            server.post("/v1/conventions").json(&json!({"name": "Open"})),
        ]
    };
    let large = server.post("/v1/scenarios").body("application/toml", format!("{FORD}#{}", "a".repeat(750_000)));
    let large = large.send().expect(201);

    let others = [
        convention.post("/rounds", &json!({"scenario": HOUTER})),
        say(&game, UNION, 10, 1),
        game.hosted("/chat", &json!({"text": "Hello", "to": "all"})),
        game.hosted("/pause", &json!({})),
    ];
    for request in creations().into_iter().chain(others) {
        let problem = request.refused(409);
        assert!(problem["code"] == "storage_full" && problem["detail"].text().contains("no API key"), "{problem}");
    }
    game.step().unwrap();
    server.post("/device").header("Origin", &server.url).json(&json!({"keep": {game.host(): []}, "forget": []})).ok();
    assert_eq!(database.sql("select 'a' from device_tokens").len(), 0);
    let key = database.create_key();
    creations().into_iter().for_each(|request| _ = request.token(&*key).send().expect(201));

    database.run(&["upload", "delete", large["id"].text()]).succeeded();
    wait_for("the room to be noticed", || (say(&game, UNION, 10, 1).send().status == 200).then_some(()));
    creations().into_iter().for_each(|request| _ = request.send().expect(201));
}

#[test]
fn nobody_loses_on_time_because_storage_was_full() {
    let clock = StoppedClock::new();
    let (server, hour) = (Server::on(&clock.database, &["--max-keyless-mb", "1"]), SignedDuration::from_hours(1));
    let settings = json!({"scenario": HOUTER, "clock": {"seconds": 3600, "on_timeout": "forfeit"}});
    let game = Game::create(&server, &settings).joined();
    let deadline = || game.public_view()["clock"]["deadline"].text().parse::<Timestamp>().unwrap();
    let first = deadline();
    let large = server.post("/v1/scenarios").body("application/toml", format!("{FORD}#{}", "a".repeat(1_000_000)));
    let large = large.send().expect(201);
    assert_eq!(game.orders(CONFEDERATE, &game.answer(CONFEDERATE, json!([]))).refused(409)["code"], "storage_full");

    clock.database.run(&["upload", "delete", large["id"].text()]).succeeded();
    wait_for("the room to be noticed", || (say(&game, UNION, 10, 1).send().status == 200).then_some(()));
    let seq = game.seq();
    clock.set(first + hour, &server);
    wait_for("the timer", || (game.seq() > seq).then_some(()));
    assert_eq!(game.public_view()["status"], "playing");
    assert!(deadline() >= first + 2 * hour, "the decision has its whole hour again");

    clock.set(deadline() + hour, &server);
    assert_eq!(wait_for("the forfeit", || game.public_view().get("result").cloned())["winner"], UNION);
    verify(&game.get("/record").send().body).succeeded();
}
