//! API keys, which decide who may create games, and the rate limit.

use nix::sys::signal::Signal;

use crate::harness::*;

const PUBLIC_URL: &str = "https://club.example";

fn create(server: &Server) -> Request {
    server.post("/v1/games").json(&json!({"scenario": HOUTER}))
}

/// A server that is behind a public URL prints only that, so the test has to choose its port.
fn public_server(database: &Database, flags: &[&str]) -> Server {
    let address = free_address().to_string();
    let mut server = Server::on(database, &[&["--listen", &address, "--public-url", PUBLIC_URL], flags].concat());
    assert_eq!(server.url, PUBLIC_URL);
    server.url = format!("http://{address}");
    server
}

fn first_key(server: &Server) -> Option<String> {
    server.printed().lines().find(|line| line.contains("API key"))?.split_once("/new#key=").map(|(_, key)| key.into())
}

#[test]
fn a_public_server_prints_a_first_key_once_and_needs_it() {
    let database = Database::empty();
    let mut server = public_server(&database, &[]);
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
    let server = public_server(&database, &[]);
    assert_eq!(first_key(&server), None);
    create(&server).token(&*key).send().expect(201);
}

#[test]
fn an_open_server_needs_no_key_and_makes_none() {
    let database = Database::empty();
    let server = public_server(&database, &["--open"]);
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
fn a_flood_gets_429_and_holds_up_nobody_else_at_the_address() {
    const MOST_REQUESTS: usize = 3000;
    let server = Server::on(Database::shared(), &[]);
    let game = Game::on(&server);
    let flood = || race((0..20).map(|_| game.get("/events?after=3").token(game.token(UNION))));
    let replies = std::iter::repeat_with(flood).flatten();
    let refusal = replies.take(MOST_REQUESTS).find(|reply| reply.status != 200).expect("a refusal");
    refusal.problem(429);
    game.view(CONFEDERATE);
    game.public_view();

    std::thread::sleep(std::time::Duration::from_secs(refusal.header("Retry-After").unwrap().parse().unwrap()));
    game.view(UNION);
}
