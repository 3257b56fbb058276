//! The cookie by which our pages fetch their tokens back. `browser/storage.spec.js` has the pages' side of it.

use crate::harness::*;

fn sync(server: &Server, keep: &Value, forget: &[&str]) -> Request {
    server.post("/device").json(&json!({"keep": keep, "forget": forget}))
}

/// Keeps a token from one of our own pages, and gives the `Set-Cookie` header and the cookie in it.
fn keep(server: &Server, origin: &str, token: &str) -> (String, String) {
    let request = sync(server, &json!({token: "a note"}), &[]).header("Origin", origin);
    let header = request.header("Sec-Fetch-Site", "same-origin").send().header("Set-Cookie").unwrap().to_owned();
    let cookie = header.split(';').next().unwrap().to_owned();
    (header, cookie)
}

#[test]
fn the_cookie_gives_tokens_back_to_our_own_pages_and_does_nothing_else() {
    let (server, game) = (Server::shared(), Game::new());
    let token = game.token(CONFEDERATE);
    let (header, cookie) = keep(server, &server.url, token);
    assert!(header.ends_with("; Max-Age=34560000; HttpOnly; SameSite=Strict"), "{header}");
    let fetch = |forget| sync(server, &json!({}), forget).header("Cookie", &format!("theme=dark; {cookie}"));
    assert_eq!(fetch(&[]).header("Origin", &server.url).ok()["missing"], json!({token: "a note"}));

    fetch(&[]).refused(403);
    for origin in ["https://elsewhere.example", "http://127.0.0.1:1", "null"] {
        let reply = fetch(&[]).header("Origin", origin).send();
        reply.problem(403);
        assert_eq!(reply.header("Access-Control-Allow-Credentials"), None);
    }
    assert_eq!(game.get("").header("Cookie", &cookie).header("Origin", &server.url).ok(), game.public_view());
    game.post("/concede").header("Cookie", &cookie).header("Origin", &server.url).refused(401);

    let forget = [&token[token.len() - 10..]];
    assert_eq!(fetch(&forget).header("Origin", &server.url).ok()["missing"], json!({}));
    assert_eq!(fetch(&[]).header("Origin", &server.url).ok()["missing"], json!({}));
}

#[test]
fn under_tls_the_cookie_is_for_that_host_alone() {
    let (header, _) = keep(Server::shared(), "https://club.example", Game::new().host());
    assert!(header.starts_with("__Host-sandtable=") && header.ends_with("; Secure; Path=/"), "{header}");
}

#[test]
fn only_real_tokens_are_kept_encrypted_for_fifty_devices_and_until_their_game_goes() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let (game, rows) = (Game::on(&server), || database.sql("select 'a' from device_tokens").len());
    let code = game.hosted("/lobby", &json!({})).ok()["code"].text().replace('-', "");
    let reply = sync(&server, &json!({"st_seat_0": 1, code: 1}), &[]).header("Origin", &server.url).send();
    assert_eq!((reply.status, reply.header("Set-Cookie"), rows()), (200, None, 0));
    sync(&server, &json!({game.host(): "a".repeat(4096)}), &[]).header("Origin", &server.url).refused(422);

    let cookies: Vec<String> = (0..51).map(|_| keep(&server, &server.url, game.host()).1).collect();
    assert_eq!(rows(), 50);
    let (dump, secret) = (database.dump(), cookies[50].split_once('=').unwrap().1);
    for secret in [game.host(), secret] {
        assert!(!dump.contains(secret) && !dump.contains(&hex::encode(secret)));
    }
    assert_eq!(game.request("DELETE", "").token(game.host()).send().status, 204);
    assert_eq!(rows(), 0);
}
