//! API keys, which decide who may create games, and the rate limit.

use nix::sys::signal::Signal;

use crate::harness::*;

const PUBLIC_URL: &str = "https://club.example";

fn create(server: &Server) -> Request {
    server.post("/v1/games").json(&json!({"scenario": HOUTER}))
}

fn first_key(server: &Server) -> Option<String> {
    server.printed().lines().find(|line| line.contains("API key"))?.split_once("/new#key=").map(|(_, key)| key.into())
}

#[test]
fn a_public_server_prints_a_first_key_once_and_needs_it() {
    let database = Database::empty();
    let mut server = Server::public(&database, PUBLIC_URL, &[]);
    let key = first_key(&server).unwrap();
    create(&server).refused(401);
    create(&server).token("not-a-key").refused(401);
    server.post("/v1/scenarios").body("application/toml", "format = 1").refused(401);

    let game = Game::from_reply(&server, create(&server).token(&*key).send().expect(201)).joined();
    let (page, fragment) = game.created["seats"][0]["url"].text().split_once('#').unwrap();
    let invite = game.invite(CONFEDERATE);
    assert!(page.starts_with(PUBLIC_URL) && fragment.contains(invite) && !page.contains(invite));
    assert_eq!(game.get("").token(&*key).ok()["pieces"], game.public_view()["pieces"]);
    game.post("/seats/union/reissue").token(&*key).ok();
    create(&server).token(game.host()).send().problem(403);

    server.stop(Signal::SIGTERM);
    assert!(!server.log().contains(&key) && !database.dump().contains(&key));
    let server = Server::public(&database, PUBLIC_URL, &[]);
    assert_eq!(first_key(&server), None);
    create(&server).token(&*key).send().expect(201);
}

#[test]
fn a_server_behind_a_proxy_needs_a_key_though_it_has_no_public_url() {
    let server = Server::on(&Database::empty(), &["--trusted-proxy", "127.0.0.1"]);
    create(&server).refused(401);
    create(&server).token(&*first_key(&server).unwrap()).send().expect(201);
}

#[test]
fn an_open_server_needs_no_key_and_makes_none() {
    let database = Database::empty();
    let server = Server::public(&database, PUBLIC_URL, &["--open"]);
    assert_eq!(first_key(&server), None);
    create(&server).send().expect(201);
}

#[test]
fn keys_are_made_listed_and_revoked_beside_a_running_server() {
    let server = Server::shared();
    let key_command =
        |arguments: &[&str]| Ran::from(sandtable(&["key"]).args(arguments).arg("--data-dir").arg(server.data_dir()));
    let made = key_command(&["create", "league bot"]).succeeded();
    let key = made.strip_suffix('\n').unwrap();
    let game = Game::from_reply(server, create(server).token(key).send().expect(201));
    assert_ne!(Game::new().post("/seats/union/reissue").token(key).send().status, 200, "it hosts only its own");

    let list = key_command(&["list"]).succeeded();
    assert!(list.contains("league bot") && !list.contains(key), "{list}");
    key_command(&["revoke", "nobody"]).failed(&["nobody"]);
    key_command(&["create", "two\nlines"]).failed(&["name"]);

    key_command(&["revoke", "league bot"]).succeeded();
    create(server).token(key).refused(401);
    game.get("").token(key).refused(401);
    game.get("").token(game.host()).ok();
}

#[test]
fn a_revoked_keys_conventions_start_no_table_and_its_hosts_webhooks_stop() {
    let database = Database::empty();
    let server = Server::for_webhooks(&database);
    let key = database.run(&["key", "create", "bot"]).succeeded().trim().to_owned();
    let created = server.post("/v1/conventions").token(&*key).json(&json!({"name": "Open"})).send().expect(201);
    let convention = Convention::from_reply(&server, &created);
    convention.roster("Name\nAda\nBram").ok();
    convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201);

    let game = Game::from_reply(&server, create(&server).token(&*key).send().expect(201)).joined();
    let [hosts, players] = [(); 2].map(|()| Receiver::start());
    let register = |token: &str, to: &Receiver| game.post("/webhooks").token(token).json(&json!({"url": to.url}));
    register(&key, &hosts).send().expect(201);
    register(game.token(UNION), &players).send().expect(201);
    let heard = hosts.until_step(game.step().unwrap()).len();

    database.run(&["key", "revoke", "bot"]).succeeded();
    players.until_step(game.step().unwrap());
    let webhook = game.get("/webhooks").token(game.host()).ok()["webhooks"][0].take();
    assert!(webhook["status"] == "disabled" && webhook["last_error"]["text"].text().contains("revoked"), "{webhook}");
    assert_eq!(hosts.deliveries().len(), heard);
    register(game.host(), &hosts).refused(403);

    convention.post("/rounds/1/end", &json!({})).ok();
    assert!(convention.post("/rounds", &json!({"scenario": HOUTER})).refused(403)["detail"].text().contains("revoked"));
    convention.post("/rounds", &json!({"scenario": HOUTER, "draft": true})).send().expect(201);
    convention.post("/rounds/2/start", &json!({})).refused(403);
}

#[test]
fn a_lost_host_link_is_replaced_by_the_games_key_or_by_a_command() {
    let (server, database) = (Server::shared(), Database::shared());
    let (key, retry) = (database.create_key(), fresh_key());
    let game = Game::from_reply(server, create(server).token(&*key).send().expect(201)).joined();
    let rename = |token: &str| game.request("PATCH", "").token(token).json(&json!({"name": "Friday"}));
    game.post("/host/reissue").refused(401);
    for token in [game.token(UNION), game.host(), &database.create_key()] {
        game.post("/host/reissue").token(token).refused(403);
    }

    let link = game.post("/host/reissue").token(&*key).key(&retry).ok();
    let second = link["host_token"].text();
    assert_eq!(link["url"], format!("{}#host={second}", game.created["watch_url"].text()));
    assert_eq!(game.post("/host/reissue").token(&*key).key(&retry).ok(), link);
    rename(game.host()).refused(401);
    rename(second).ok();

    game.post("/concede").token(game.token(UNION)).ok();
    let link = database.run(&["game", "reissue-host", &game.id, "--public-url", PUBLIC_URL]).succeeded();
    let third = link.trim().strip_prefix(&format!("{PUBLIC_URL}/games/{}#host=", game.id)).unwrap();
    rename(second).refused(401);
    assert_eq!(game.request("DELETE", "").token(third).send().status, 204);
    database.run(&["game", "reissue-host", &game.id]).failed(&["no game", &game.id]);
}

#[test]
fn a_flood_gets_429_and_holds_up_nobody_else_at_the_address() {
    const MAX_REQUESTS: usize = 3000;
    let server = Server::on(Database::shared(), &[]);
    let game = Game::on(&server);
    let flood = || race((0..20).map(|_| game.get("/events?after=3").token(game.token(UNION))));
    let replies = std::iter::repeat_with(flood).flatten();
    let refusal = replies.take(MAX_REQUESTS).find(|reply| reply.status != 200).expect("a refusal");
    refusal.problem(429);
    game.view(CONFEDERATE);
    game.public_view();

    std::thread::sleep(std::time::Duration::from_secs(refusal.header("Retry-After").unwrap().parse().unwrap()));
    game.view(UNION);
}
