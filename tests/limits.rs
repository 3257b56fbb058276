//! The stated limits: each is refused clearly when it is met, and a hall full of players meets none.

use std::net::TcpStream;

use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, WebSocket};

use crate::harness::*;
use crate::monitoring::{metric, refusals};

const FORWARDED: &str = "X-Forwarded-For";

/// An upgrade that says where it came from. Gives the problem if it is refused.
fn upgrade(server: &Server, game: &Game, client: &str) -> Result<WebSocket<TcpStream>, Value> {
    let address = server.url.strip_prefix("http://").unwrap();
    let mut request = format!("ws://{address}/v1/games/{}/ws", game.id).into_client_request().unwrap();
    request.headers_mut().insert(FORWARDED, client.parse().unwrap());
    match tungstenite::client(request, TcpStream::connect(address).unwrap()) {
        Ok((socket, _)) => Ok(socket),
        Err(HandshakeError::Failure(tungstenite::Error::Http(reply))) => {
            assert!(reply.headers().contains_key("Retry-After"), "{reply:?}");
            Err(serde_json::from_slice(reply.body().as_ref().unwrap()).unwrap())
        }
        Err(other) => panic!("{other}"),
    }
}

/// The first 429 among many requests, sent a few at a time.
fn flood(most: usize, request: impl Fn(usize) -> Request) -> Option<Value> {
    let mut replies = (0..most / 10).flat_map(|round| race((0..10).map(|each| request(10 * round + each))));
    replies.find(|reply| reply.status == 429).map(|reply| reply.problem(429))
}

#[test]
fn sockets_are_limited_for_a_token_an_address_and_a_node_until_one_closes() {
    let flags = ["--open", "--trusted-proxy", "127.0.0.1", "--max-sockets", "102", "--max-sockets-per-address", "101"];
    let server = Server::on(Database::shared(), &flags);
    let game = Game::on(&server);
    let mut devices: Vec<_> = (0..100).map(|_| Socket::open(&game, game.token(UNION))).collect();
    let mut extra = Socket::connect(&game);
    extra.send(&json!({"type": "hello", "token": game.token(UNION)}));
    let problem = extra.until(&["error"])["problem"].take();
    assert!(problem["code"] == "too_many_connections" && problem["detail"].text().contains("100"), "{problem}");
    assert_eq!(extra.close_code(), 4408);
    drop(extra);
    let await_sockets = |open| wait_for("a place", || (metric(&server, "sandtable_sockets") == open).then_some(()));
    await_sockets(100.0);

    let _opponent = Socket::open(&game, game.token(CONFEDERATE));
    let problem = upgrade(&server, &game, "127.0.0.1").unwrap_err();
    assert_eq!((problem["status"].number(), problem["code"].text()), (429, "too_many_connections"));
    let _elsewhere = upgrade(&server, &game, "192.0.2.1").unwrap();
    let problem = upgrade(&server, &game, "192.0.2.2").unwrap_err();
    assert_eq!((problem["status"].number(), problem["code"].text()), (503, "server_full"));
    game.view(UNION);

    devices.pop();
    await_sockets(101.0);
    Socket::open(&game, game.token(UNION));
    assert_eq!(refusals(&server), ["address_sockets", "node_sockets", "token_sockets"]);
}

#[test]
fn a_key_holds_only_so_many_games_and_tables_until_it_deletes_some() {
    let database = Database::empty();
    let server = Server::on(&database, &["--max-games-per-key", "3"]);
    let [key, other] = [database.create_key(), database.create_key()];
    let create = |key: &str| server.post("/v1/games").token(key).json(&json!({"scenario": HOUTER}));
    let convention = server.post("/v1/conventions").token(&*key).json(&json!({"name": "Trial"})).send().expect(201);
    let convention = Convention::from_reply(&server, &convention);
    convention.roster("Ann\nBea\nCal\nDee").ok();
    let round = || convention.post("/rounds", &json!({"scenario": HOUTER}));

    let [first, _] = [(); 2].map(|()| Game::from_reply(&server, create(&key).send().expect(201)));
    assert_eq!(round().refused(409)["code"], "too_many_games");
    let last = create(&key).key("last").send().expect(201);
    let problem = create(&key).refused(409);
    assert!(problem["code"] == "too_many_games" && problem["detail"].text().contains("3 games"), "{problem}");
    assert_eq!(create(&key).key("last").send().expect(201), last, "a repeat makes no game");
    create(&other).send().expect(201);

    for game in [first, Game::from_reply(&server, last)] {
        assert_eq!(game.request("DELETE", "").token(&*key).send().status, 204);
    }
    round().send().expect(201);
    ["Eve", "Fay"].iter().for_each(|name| _ = convention.post("/players", &json!({"name": name})).send().expect(201));
    let table = json!({"players": [{"id": "p5"}, {"id": "p6"}]});
    assert_eq!(convention.post("/rounds/1/tables", &table).refused(409)["code"], "too_many_games");
    assert_eq!(refusals(&server), ["games"]);
}

#[test]
fn running_out_of_pictures_holds_up_no_order_and_no_other_player() {
    let server = Server::on(Database::shared(), &[]);
    let game = Game::on(&server);
    let problem = flood(1000, |_| game.get("/record").token(game.token(CONFEDERATE))).expect("a refusal");
    assert!(problem["code"] == "rate_limited" && problem["detail"].text().contains("pictures"), "{problem}");
    game.orders(CONFEDERATE, &game.suggestion(CONFEDERATE)).ok();
    game.get("/record").token(game.token(UNION)).refused(409);
    assert_eq!(refusals(&server), ["pictures"]);
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_named_proxy() {
    // With no token a suggestion is 401, and counts against an address's burst of 100.
    let ask = |game: &Game, forwarded: String| game.get("/suggestion").header(FORWARDED, &forwarded);
    let server = Server::on(Database::shared(), &["--open", "--trusted-proxy", "192.0.2.0/24"]);
    let game = Game::on(&server);
    assert!(flood(1000, |each| ask(&game, format!("2001:db8:{each}::1"))).is_some());

    let variables = [("DATABASE_URL", &*Database::shared().url), ("SANDTABLE_TRUSTED_PROXY", "192.0.2.1,127.0.0.0/8")];
    let server = Server::start(&["--open"], &variables);
    let game = game.via(&server);
    assert!(flood(1000, |each| ask(&game, format!("2001:db8:{each}::1, 198.51.100.1, 192.0.2.1"))).is_some());
    assert_eq!(flood(150, |each| ask(&game, format!("198.51.100.1, 2001:db8:{each}::1"))), None);
}

#[test]
fn a_limit_or_proxy_that_makes_no_sense_gets_an_example() {
    run(&["serve", "--trusted-proxy", "nginx"]).failed(&["--trusted-proxy", "10.0.0.0/8"]);
    run(&["serve", "--max-sockets", "0"]).failed(&["--max-sockets", "from 1"]);
}

#[test]
fn a_low_limit_on_open_files_is_raised() {
    let folder = tempfile::tempdir().unwrap();
    let printed = folder.path().join("stdout");
    let mut shell = without_settings("sh");
    shell.args(["-c", r#"ulimit -Sn 64; exec "$0" serve --listen 127.0.0.1:0"#, env!("CARGO_BIN_EXE_sandtable")]);
    shell.env("DATABASE_URL", &Database::shared().url).env("SANDTABLE_LOG", "error");
    let mut process = shell.stdout(std::fs::File::create(&printed).unwrap()).spawn().unwrap();
    let answers = std::panic::catch_unwind(|| {
        let address = wait_for("the server", || {
            let text = std::fs::read_to_string(&printed).unwrap();
            Some(text.split_once("http://")?.1.split_once('\n')?.0.to_owned())
        });
        let crowd: Vec<_> = (0..100).map(|_| TcpStream::connect(&address).unwrap()).collect();
        crowd.iter().map(health).filter(|status| status == b"HTTP/1.1 200").count()
    });
    process.kill().and_then(|()| process.wait()).unwrap();
    assert_eq!(answers.unwrap(), 100);
}

fn health(mut stream: &TcpStream) -> [u8; 12] {
    use std::io::{Read, Write};
    let mut status = [0; 12];
    stream.set_read_timeout(Some(WAIT_LIMIT)).unwrap();
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n").unwrap();
    stream.read_exact(&mut status).unwrap();
    status
}

#[test]
fn sixty_players_behind_one_address_meet_no_limit() {
    let server = Server::on(Database::shared(), &[]);
    let convention = Convention::of(&server, 60);
    let round = convention.post("/rounds", &json!({"scenario": HOUTER, "advice": true})).send().expect(201);
    let roster = convention.organise("GET", "/roster").ok();
    let _screens = [convention.dashboard(), convention.dashboard()];
    let invite = |player: &Value| {
        roster["players"].list().iter().find(|each| each["id"] == player["id"]).unwrap()["invite"].text()
    };
    let play_at = |table: &Value| {
        let game = Game::from_reply(&server, json!({"id": table["game"], "seats": []}));
        // For the projector.
        assert_eq!(game.get("/board.svg").send().status, 200);
        let player = |side| table["players"].list().iter().find(|player| player["side"] == side).unwrap();
        [CONFEDERATE, UNION].map(|side| play_as_the_pages_do(&server, &convention, &game, invite(player(side))))
    };
    // A few tables at a time keep an unoptimised server as busy as all thirty would.
    let sockets: Vec<_> = std::thread::scope(|hall| {
        let rows = round["tables"].list().chunks(6).map(|row| hall.spawn(|| row.iter().flat_map(play_at).collect()));
        rows.collect::<Vec<_>>().into_iter().flat_map(|row| -> Vec<_> { row.join().unwrap() }).collect()
    });
    assert!(sockets.len() == 60 && metric(&server, "sandtable_sockets") >= 62.0);
    assert_eq!(refusals(&server), [""; 0]);
}

/// Scans a slip, opens the table and makes one decision, with none of the pauses that a person would make.
fn play_as_the_pages_do(server: &Server, convention: &Convention, game: &Game, invite: &str) -> Socket {
    let token = convention.join(invite).ok()["token"].text().to_owned();
    convention.request("GET", "/me").token(&*token).ok();
    ["/v1/scenarios", "/v1/server", "/v1/server"].iter().for_each(|path| _ = server.get(path).ok());
    let read = |route: &str| game.get(route).token(&*token).ok();
    let send = |route: &str, body: &Value| game.post(route).token(&*token).key(&fresh_key()).json(body).ok();
    ["", "", "/map", "/scenario"].iter().for_each(|route| _ = read(route));
    // A browser sends no token for an image, nor for a socket's upgrade.
    assert_eq!(game.get("/map.svg").send().status, 200);
    let mut socket = Socket::resume(game, &*token, Some(0));

    read("/choices");
    let mut answer = read("/suggestion");
    // A unit is dragged, and each place is previewed.
    for x in 0..4 {
        send("/orders/check", &json!({"prompt": answer["prompt"], "orders": []}));
        read(&format!("/sight?piece=train&x={x}&y=10&facing=90"));
        socket.send(&json!({"type": "point", "x": x, "y": 10, "to": "all"}));
    }
    for is_ready in [false, true] {
        answer["ready"] = json!(is_ready);
        socket.catch_up(send("/orders", &answer)["seq"].number());
    }
    // A phone wakes, and connects again.
    read("/events?after=0&limit=1");
    Socket::resume(game, &*token, Some(0))
}
