//! The log and the metrics: what they tell an operator, and what they never hold.

use nix::sys::signal::Signal;

use crate::harness::discord::Discord;
use crate::harness::*;

/// One series of `/metrics`, by its name and labels. One that is absent is 0.
pub(crate) fn metric(server: &Server, series: &str) -> f64 {
    let text = server.get("/metrics").send().body;
    text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok()).unwrap_or(0.0)
}

/// The limits that have been met, in alphabetical order.
pub(crate) fn refusals(server: &Server) -> Vec<String> {
    let text = server.get("/metrics").send().body;
    let counts = text.lines().filter_map(|line| line.strip_prefix(r#"sandtable_limit_refusals_total{limit=""#));
    let counts: Vec<_> = counts.map(|rest| rest.split_once(r#""} "#).unwrap()).collect();
    assert!(counts.len() > 10, "every limit is listed from the start: {text}");
    let mut met: Vec<String> =
        counts.iter().filter(|(_, count)| *count != "0").map(|(name, _)| (*name).into()).collect();
    met.sort();
    met
}

#[test]
fn requests_sockets_problems_and_webhooks_are_counted() {
    let (database, receiver) = (Database::empty(), Receiver::start());
    let server = Server::for_webhooks(&database);
    let game = Game::on(&server);
    game.hosted("/webhooks", &json!({"url": receiver.url})).send().expect(201);
    receiver.until_step(game.step().unwrap());
    receiver.answer(500);
    game.step();
    let mut socket = Socket::open(&game, None);
    for text in ["[".repeat(65), " ".repeat((1 << 20) + 1)] {
        socket.send(&text);
        socket.until(&["error"]);
    }
    server.get("/no/such/route").refused(404);
    game.request("BREW", "/map").refused(405);
    let deliveries =
        |outcome| metric(&server, &format!(r#"sandtable_webhook_deliveries_total{{outcome="{outcome}"}}"#));
    wait_for("a failed delivery", || (deliveries("failed") >= 1.0).then_some(()));

    assert_eq!(deliveries("delivered"), 1.0);
    for (series, count) in [
        (r#"sandtable_requests_total{method="POST",route="/v1/games/{id}/orders",status="200"}"#, 2.0),
        (r#"sandtable_requests_total{method="GET",route="unknown",status="404"}"#, 1.0),
        (r#"sandtable_requests_total{method="other",route="/v1/games/{id}/map",status="405"}"#, 1.0),
        (r#"sandtable_request_seconds_bucket{route="/v1/games/{id}/join",le="30"}"#, 2.0),
        (r#"sandtable_problems_total{code="too_deep"}"#, 1.0),
        ("sandtable_sockets", 1.0),
    ] {
        assert_eq!(metric(&server, series), count, "{series}");
    }
    assert!(metric(&server, "sandtable_webhook_seconds_count") >= 2.0);
    assert_eq!(refusals(&server), ["nesting", "size"]);
    let reply = server.get("/metrics").send();
    assert!(reply.header("Content-Type").unwrap().starts_with("text/plain; version=0.0.4"));
    assert!(reply.body.contains("# HELP sandtable_sockets") && !reply.body.contains(&game.id), "{}", reply.body);
}

#[test]
fn a_reply_its_problem_and_its_lines_in_the_log_share_an_id() {
    let database = Database::empty();
    let variables = [("DATABASE_URL", &*database.url), ("SANDTABLE_LOG", "warn,sandtable=debug")];
    let server = Server::start(&["--log-format", "json"], &variables);
    let game = Game::on(&server);
    let said_of = |id: &str| -> Vec<String> {
        let log = server.log();
        let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line["span"]["request_id"] == id).map(|line| line["message"].text().into()).collect()
    };

    let taken = game.orders(CONFEDERATE, &game.suggestion(CONFEDERATE)).header("X-Request-Id", "mine").send();
    let taken = taken.header("X-Request-Id").unwrap();
    assert_ne!(taken, "mine");
    assert!(said_of(taken).contains(&"answered".into()), "{}", server.log());
    for (status, request) in [
        (401, game.get("").token("made-up")),
        (404, server.get("/v1/nothing")),
        (404, server.get("/web/nothing.js")),
        (405, game.request("PUT", "/orders")),
        (422, game.get("/events?after=-1")),
    ] {
        let reply = request.send();
        let id = reply.header("X-Request-Id").unwrap();
        assert_eq!(reply.problem(status)["request_id"], id);
        assert_eq!(said_of(id), ["answered"]);
    }

    let mut socket = Socket::open(&game, game.token(UNION));
    let refused = socket.order("stale", &json!({"prompt": "none"}))["problem"]["request_id"].take();
    game.post("/seats/union/reissue").token(game.host()).ok();
    assert_eq!(socket.until(&["error"])["problem"]["request_id"], refused);
    assert_eq!(said_of(refused.text()), ["answered", "closing a socket"]);
}

#[test]
fn a_warning_has_its_requests_id_when_nothing_less_is_logged() {
    let database = Database::empty();
    let server = Server::start(&[], &[("DATABASE_URL", &database.url), ("SANDTABLE_LOG", "warn")]);
    let game = Game::on(&server);
    database.sql("alter table webhooks rename to mislaid");
    let problem = game.get("/webhooks").token(game.host()).refused(500);
    let is_it = |line: &str| line.contains("internal error") && line.contains(problem["request_id"].text());
    assert!(server.log().lines().any(is_it), "{}", server.log());
}

#[test]
fn no_secret_of_any_kind_reaches_the_fullest_log_or_the_metrics() {
    let (database, receiver, discord) = (Database::empty(), Receiver::start(), Discord::start());
    let [password, key_password, hook_path, retry_key] = [(); 4].map(|()| fresh_key());
    let url = format!("{}&sslpassword={key_password}", database.url.replacen('@', &format!(":{password}@"), 1));
    let variables = [("DATABASE_URL", &*url), ("SANDTABLE_LOG", "trace")];
    let mut server = Server::start(&["--allow-private-webhooks", "--no-rate-limit"], &variables);
    let key = Ran::from(sandtable(&["key", "create", "bot"]).env("DATABASE_URL", &url)).succeeded().trim().to_owned();
    let mut secrets = vec![password, key_password, hook_path.clone(), retry_key.clone(), key.clone()];
    let mut keep = |secret: &Value| {
        secrets.push(secret.text().into());
        secret.text().to_owned()
    };

    let settings = json!({"scenario": HOUTER, "umpire": true});
    let created = server.post("/v1/games").token(&*key).key(&retry_key).json(&settings).send().expect(201);
    let mut game = Game::from_reply(&server, created.clone());
    keep(&created["host_token"]);
    let code = keep(&game.hosted("/lobby", &json!({})).ok()["code"]);
    server.post("/v1/lobby").json(&json!({"code": code})).ok();
    let invite = keep(&created["umpire"]["invite"]);
    keep(&game.join(&invite, "Una").ok()["token"]);
    game = game.joined();
    for seat in created["seats"].list() {
        keep(&seat["invite"]);
        keep(&json!(game.token(seat["id"].text())));
    }
    let channel = discord.channel().webhook_url();
    keep(&json!(channel.rsplit('/').next()));
    receiver.answer(500);
    for hook in [json!({"url": format!("{}/{hook_path}", receiver.url)}), json!({"url": channel, "format": "discord"})]
    {
        keep(&game.hosted("/webhooks", &hook).send().expect(201)["secret"]);
    }
    let mut socket = Socket::open(&game, game.token(CONFEDERATE));
    assert_eq!(socket.order(&retry_key, &game.suggestion(CONFEDERATE))["type"], "ack");
    wait_for("a failed delivery", || server.log().contains("a delivery failed").then_some(()));
    keep(&game.post("/seats/union/reissue").token(game.host()).ok()["invite"]);
    game.post("/concede").token(game.token(CONFEDERATE)).ok();
    keep(&game.get("/record").ok()["dice"]["seed"]);
    let convention = Convention::of(&server, 2);
    for secret in [convention.organiser.clone(), convention.invite("p1"), convention.token("p1")] {
        keep(&json!(secret));
    }

    secrets.iter().for_each(|secret| misplace(&server, &game, secret));
    database.sql("alter table webhooks rename to mislaid");
    game.hosted("/webhooks", &json!({"url": channel})).refused(500);
    let metrics = server.get("/metrics").send().body;
    server.stop(Signal::SIGTERM);
    let log = server.log();
    assert!(log.contains(&game.id) && log.contains("TRACE") && metrics.contains("/v1/lobby"), "it is the right text");
    for secret in secrets {
        // Its end only, in case a prefix were written apart.
        let end = &secret[secret.len().saturating_sub(20)..];
        for form in [end.into(), end.replace('-', ""), hex::encode(end), format!("{:?}", end.as_bytes())] {
            let form = form.trim_matches(['[', ']']);
            let line = log.lines().chain(metrics.lines()).find(|line| line.contains(form));
            assert_eq!(line, None, "{secret} is written down");
        }
    }
}

/// Sends a secret to every place where it does not belong.
fn misplace(server: &Server, game: &Game, secret: &str) {
    for request in [
        server.get(&format!("/v1/games/{secret}")),
        server.get(&format!("/{secret}/page")),
        game.get(&format!("/ws?token={secret}")),
        game.get("").header("Authorization", secret),
        game.post("/orders").token(secret).json(&json!({secret: secret})),
        game.post("/join").key(secret).body("application/json", secret),
        game.join(secret, "Late"),
        game.request(&secret.replace(['/', '='], ""), ""),
    ] {
        let reply = request.send();
        assert!((400..500).contains(&reply.status), "{reply:?}");
    }
    let mut socket = Socket::connect(game);
    socket.send(&json!({"type": "hello", "token": secret, "after": 999}));
    socket.until(&["error"]);
}
