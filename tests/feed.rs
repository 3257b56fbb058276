//! What an API key reads of its own games: the list, the feed and metadata.

use std::thread;

use crate::harness::*;

fn create(server: &Server, key: &str, metadata: &Value) -> Game {
    let seats = [CONFEDERATE, UNION].map(|side| json!({"side": side, "claim": true}));
    let body = json!({"scenario": HOUTER, "seats": seats, "metadata": metadata});
    Game::from_reply(server, server.post("/v1/games").token(key).json(&body).send().expect(201))
}

fn say(game: &Game) -> u64 {
    game.hosted("/chat", &json!({"text": "Hello", "to": "all"})).ok()["seq"].number()
}

struct Follower<'a> {
    key: &'a str,
    cursor: String,
}

impl Follower<'_> {
    fn read(&mut self, server: &Server, query: &str) -> Vec<Value> {
        let page = server.get(&format!("/v1/feed?after={}&{query}", self.cursor)).token(self.key).ok();
        self.cursor = page["cursor"].text().into();
        page["steps"].list().to_vec()
    }
}

fn places(steps: &[Value]) -> Vec<(&str, u64)> {
    steps.iter().map(|step| (step["game"].text(), step["seq"].number())).collect()
}

#[test]
fn a_step_that_commits_late_is_not_left_behind_the_cursor() {
    let database = Database::empty();
    let (server, key) = (Server::on(&database, &[]), database.create_key());
    let [slow, quick] = [(); 2].map(|()| create(&server, &key, &json!({})));
    let mut follower = Follower { key: &key, cursor: "now".into() };
    assert!(follower.read(&server, "").is_empty());
    database.sql(&format!(
        "CREATE TABLE gate AS SELECT 1 AS shut;
         CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
             WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.02); END LOOP; RETURN NULL;
         END $$;
         CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON steps INITIALLY DEFERRED
             FOR EACH ROW WHEN (NEW.game_id = '{}') EXECUTE FUNCTION dawdle()",
        slow.id
    ));
    thread::scope(|scope| {
        scope.spawn(|| say(&slow));
        let sleepers = "SELECT 'x' FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
        wait_for("the slow commit", || database.sql(sleepers).pop());
        say(&quick);
        assert_eq!(places(&follower.read(&server, "wait=0")), [(&*quick.id, 2)]);
        database.sql("DELETE FROM gate");
    });
    assert_eq!(places(&follower.read(&server, "wait=0")), [(&*slow.id, 2)]);
}

#[test]
fn followers_on_two_nodes_get_every_public_step_once_while_games_race() {
    let (nodes, key) = ([Server::shared(), &Server::on(Database::shared(), &[])], Database::shared().create_key());
    let games = [0, 1, 0, 1].map(|node| create(nodes[node], &key, &json!({})));
    create(nodes[0], &Database::shared().create_key(), &json!({}));
    let follow = |node: &Server| {
        let (mut follower, mut steps) = (Follower { key: &key, cursor: String::new() }, Vec::new());
        wait_for("every step", || {
            steps.extend(follower.read(node, "limit=3&wait=1"));
            (steps.len() >= 4 * 11).then_some(())
        });
        assert!(follower.read(node, "wait=0").is_empty());
        steps
    };
    let [first, second] = thread::scope(|scope| {
        let followers = nodes.map(|node| scope.spawn(move || follow(node)));
        for game in &games {
            scope.spawn(|| (0..5).for_each(|_| _ = (game.step(), say(game))));
        }
        followers.map(|follower| follower.join().unwrap())
    });
    assert_eq!(first, second);
    for game in &games {
        let own = first.iter().filter(|step| step["game"] == game.id);
        let told = own.clone().map(|step| json!({"seq": step["seq"], "at": step["at"], "events": step["events"]}));
        assert_eq!(Vec::from_iter(told), game.history(None));
        let (last, view) = (own.clone().next_back().unwrap(), game.public_view());
        assert_eq!((&last["turn"], &last["waiting_for"]), (&view["turn"], &view["waiting_for"]));
    }
}

#[test]
fn a_poll_is_held_until_another_node_takes_a_step() {
    let (other, key) = (Server::on(Database::shared(), &[]), Database::shared().create_key());
    let game = create(&other, &key, &json!({}));
    let mut follower = Follower { key: &key, cursor: "now".into() };
    follower.read(&other, "");
    thread::scope(|scope| {
        let poll = scope.spawn(|| follower.read(Server::shared(), "wait=25"));
        thread::sleep(std::time::Duration::from_millis(500));
        say(&game);
        assert_eq!(places(&poll.join().unwrap()), [(&*game.id, 2)]);
    });
}

#[test]
fn a_cursor_outlasts_a_crash_and_a_deleted_game() {
    let database = Database::empty();
    let (mut server, key) = (Server::on(&database, &[]), database.create_key());
    let [kept, deleted] = [(); 2].map(|()| create(&server, &key, &json!({})));
    let mut follower = Follower { key: &key, cursor: String::new() };
    assert_eq!(places(&follower.read(&server, "limit=1")), [(&*kept.id, 1)]);
    say(&deleted);
    say(&kept);
    assert_eq!(deleted.request("DELETE", "").token(&*key).send().status, 204);
    server.crash_and_restart();
    assert_eq!(places(&follower.read(&server, "")), [(&*kept.id, 2)]);

    for query in ["after=x", "after=-1", "after=999", "wait=26", "limit=0", "limit=101"] {
        assert_eq!(server.get(&format!("/v1/feed?{query}")).token(&*key).refused(422)["code"], "invalid_query");
    }
    for route in ["/v1/feed", "/v1/games"] {
        server.get(route).refused(401);
        server.get(route).token(kept.host()).refused(403);
    }
}

#[test]
fn a_key_lists_its_own_games_by_status_a_page_at_a_time() {
    let (server, key) = (Server::shared(), Database::shared().create_key());
    let games = [0, 1, 2, 3].map(|table| create(server, &key, &json!({"table": table})));
    Game::new();
    games[1].post("/pause").token(&*key).ok();
    games[2].post("/concede").token(games[2].token(UNION)).ok();
    let list = |query: &str| server.get(&format!("/v1/games?{query}")).token(&*key).ok();
    let tables =
        |page: &Value| Vec::from_iter(page["games"].list().iter().map(|game| game["metadata"]["table"].number()));

    assert_eq!(tables(&list("")), [0, 1, 2, 3]);
    assert_eq!(tables(&list("status=paused")), [1]);
    assert_eq!(list("status=finished")["games"][0]["result"]["winner"], CONFEDERATE);
    let first = list("status=playing&limit=1");
    let second = list(&format!("status=playing&limit=1&cursor={}", first["cursor"].text()));
    assert_eq!((tables(&first), tables(&second), second.get("cursor")), (vec![0], vec![3], None));
    assert_eq!(first["games"][0]["id"], games[0].id);
    server.get("/v1/games?status=lost").token(&*key).refused(422);
}

#[test]
fn metadata_is_the_keys_alone_and_is_no_step() {
    let (server, [key, other]) = (Server::shared(), [(); 2].map(|()| Database::shared().create_key()));
    let notes = json!({"channel": "private-note", "odd": ["\u{0}'é", null, u64::MAX]});
    let game = create(server, &key, &notes);
    assert_eq!(game.get("/metadata").token(&*key).ok(), notes);
    game.get("/metadata").refused(401);
    for token in [game.host(), game.token(UNION), &other] {
        game.get("/metadata").token(token).refused(403);
        game.request("PUT", "/metadata").token(token).json(&json!({})).refused(403);
    }
    game.post("/concede").token(game.token(UNION)).ok();
    assert!(!game.get("/record").send().body.contains("private-note"));

    let put = |body: &Value| game.request("PUT", "/metadata").token(&*key).json(body);
    put(&json!({"posted": 2})).ok();
    put(&json!({"long": "x".repeat(16 * 1024)})).refused(422);
    put(&json!([1])).refused(422);
    assert_eq!((game.get("/metadata").token(&*key).ok(), game.seq()), (json!({"posted": 2}), 2));
    server.post("/v1/games").json(&json!({"scenario": HOUTER, "metadata": notes})).refused(422);
}
