//! What a page of another site may do through its visitor's browser. Each request has the headers that a browser sends.

use crate::harness::*;

const FORD: &str = include_str!("../scenarios/examples/ford-at-anse-noire.toml");
const ELSEWHERE: &str = "https://elsewhere.example";

type Headers<'a> = &'a [(&'a str, &'a str)];

fn with(request: Request, headers: Headers) -> Request {
    headers.iter().fold(request, |request, (name, value)| request.header(name, value))
}

/// The statuses of creating a game, an upload and a convention, and of reading the metrics.
fn statuses(server: &Server, headers: Headers) -> [u16; 4] {
    let requests = [
        server.post("/v1/games").json(&json!({"scenario": HOUTER})),
        server.post("/v1/scenarios").body("text/plain", FORD),
        server.post("/v1/conventions").json(&json!({"name": "Open"})),
        server.get("/metrics"),
    ];
    requests.map(|request| with(request, headers).send().status)
}

#[track_caller]
fn check(server: &Server, allowed: &[Headers], refused: &[Headers]) {
    for headers in allowed {
        assert_eq!(statuses(server, headers), [201, 201, 201, 200], "{headers:?}");
    }
    for headers in refused {
        assert_eq!(statuses(server, headers), [403; 4], "{headers:?}");
    }
}

#[test]
fn with_no_key_the_default_server_creates_only_for_its_own_pages_and_for_programs() {
    let server = Server::shared();
    let allowed: &[Headers] = &[
        &[],
        &[("Origin", &server.url)],
        &[("Origin", &server.url), ("Sec-Fetch-Site", "same-origin")],
        &[("Host", "localhost:9000"), ("Origin", "http://localhost:9000")],
        &[("Host", "[::1]:9000"), ("Origin", "http://[::1]:9000")],
    ];
    let refused: &[Headers] = &[
        &[("Origin", ELSEWHERE)],
        &[("Origin", "null")],
        &[("Origin", "http://127.0.0.1:1")],
        &[("Origin", "http://127.0.0.1:1"), ("Sec-Fetch-Site", "same-site")],
        &[("Sec-Fetch-Site", "cross-site")],
        // A site that has pointed its own name at this machine.
        &[("Host", "elsewhere.example")],
        &[("Host", "elsewhere.example"), ("Origin", "http://elsewhere.example")],
        &[("Host", "localhost.elsewhere.example"), ("Origin", "http://localhost.elsewhere.example")],
    ];
    check(server, allowed, refused);

    let upload = server.post("/v1/scenarios").body("application/toml", FORD).send();
    let delete = || server.request("DELETE", upload.header("Location").unwrap());
    refused.iter().for_each(|headers| _ = with(delete(), headers).refused(403));
    assert_eq!(delete().send().status, 204);
}

#[test]
fn an_open_server_is_open_to_its_own_pages_under_any_of_its_names_and_not_to_other_sites() {
    let server = Server::public(Database::shared(), "http://club.example/games", &["--open"]);
    let allowed: &[Headers] = &[
        &[("Host", "node-1.example")],
        &[("Origin", "http://club.example")],
        &[("Host", "192.0.2.1:8080"), ("Origin", "http://192.0.2.1:8080")],
        &[("Host", "laptop.local"), ("Origin", "http://laptop.local")],
        &[("Origin", "https://www.club.example"), ("Sec-Fetch-Site", "same-origin")],
    ];
    let refused: &[Headers] = &[
        &[("Host", "club.example"), ("Origin", ELSEWHERE)],
        &[("Host", "club.example"), ("Origin", "http://club.example:81")],
        &[("Host", "elsewhere.example"), ("Origin", "http://elsewhere.example")],
    ];
    check(&server, allowed, refused);
}

#[test]
fn any_site_may_watch_and_may_call_with_a_key_token_invite_or_lobby_code() {
    let (server, key) = (Server::shared(), format!("Bearer {}", Database::shared().create_key()));
    let foreign = [("Origin", ELSEWHERE), ("Sec-Fetch-Site", "cross-site")];
    check(server, &[&[foreign[0], foreign[1], ("Authorization", &key)]], &[]);

    let game = Game::create(server, &json!({"scenario": HOUTER}));
    let call = |request| with(request, &foreign).ok();
    call(game.get(""));
    let token = call(game.join(game.invite(UNION), "Bea"))["token"].take();
    call(game.post("/chat").token(token.text()).json(&json!({"text": "Hello", "to": "all"})));
    let code = call(game.hosted("/lobby", &json!({})))["code"].take();
    call(server.post("/v1/lobby").json(&json!({"code": code})));
    call(game.post("/join").json(&json!({"invite": code, "name": "Ann", "seat": CONFEDERATE})));
}
