//! What every route goes through, tried over a real connection.

use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;
use crate::limit::{Account, Cost, Limiter, Limits, Timeouts};
use crate::testing::Database;

/// `headers` has a line end after each. Returns the whole reply.
async fn send(address: SocketAddr, request: &str, headers: &str) -> String {
    exchange(address, &format!("{request} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n{headers}\r\n")).await
}

/// Sends some text and no more, and reads until the server closes the connection.
async fn exchange(address: SocketAddr, text: &str) -> String {
    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(text.as_bytes()).await.unwrap();
    let mut reply = Vec::new();
    tokio::time::timeout(Duration::from_secs(60), stream.read_to_end(&mut reply)).await.unwrap().unwrap();
    String::from_utf8_lossy(&reply).into()
}

#[track_caller]
fn assert_problem(reply: &str, status: u16, code: &str) {
    assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{reply}");
    let id = reply.lines().find_map(|line| line.strip_prefix("x-request-id: ")).unwrap();
    let (id, code) = (format!(r#""request_id":"{id}""#), format!(r#""{code}""#));
    for part in ["content-type: application/problem+json", "access-control-allow-origin: *", &id, &code] {
        assert!(reply.contains(part), "{part} is not in {reply}");
    }
}

#[tokio::test]
async fn a_panic_in_a_handler_is_a_problem_that_does_not_quote_it() {
    async fn broken() {
        panic!("the cargo is on the train");
    }
    let database = Database::start().await;
    let (_, address) = database.serve(|app| guarded(Router::new().route("/broken", get(broken)), app)).await;
    let reply = send(address, "GET /broken", "").await;
    assert_problem(&reply, 500, "internal");
    assert!(!reply.contains("cargo"));
    database.stop().await;
}

#[tokio::test]
async fn the_frameworks_refusals_are_problems_and_the_reference_is_served() {
    let database = Database::start().await;
    let (_, address) = database.serve(router).await;
    for (request, headers, status, code) in [
        ("GET /docs/missing.js", "", 404, "unknown_route"),
        ("GET /docs/..%2F..%2FCargo.toml", "", 404, "unknown_route"),
        ("GET /web/..%2Fpackage.json", "", 404, "unknown_route"),
        ("GET /web/%ff.js", "", 404, "unknown_route"),
        ("GET /rules/chess", "", 404, "unknown_route"),
        ("GET /v1/scenarios/%ff", "", 404, "unknown_route"),
        ("GET /v1/chess", "Accept: text/html\r\n", 404, "unknown_route"),
        ("GET /v1/lobby", "", 405, "wrong_method"),
        ("GET /healthz", "Authorization: Bearer made-up\r\n", 401, "bad_token"),
        ("POST /v1/games", "Content-Length: 9000000000\r\n", 413, "too_large"),
    ] {
        assert_problem(&send(address, request, headers).await, status, code);
    }
    for (request, part) in [
        ("GET /v1/lobby", "allow: POST"),
        ("GET /", "content-security-policy: default-src 'none'"),
        ("GET /docs", r#"<base href="docs/">"#),
        ("GET /docs/", r#"<base href="./">"#),
        ("GET /docs/swagger-initializer.js", r#""validatorUrl": "none""#),
    ] {
        let reply = send(address, request, "").await;
        assert!(reply.contains(part), "{part} is not in {reply}");
    }
    database.stop().await;
}

#[tokio::test]
async fn made_up_tokens_are_counted_against_their_address() {
    const MAX_TRIES: u32 = 1000;
    let database = Database::start().await;
    let (app, address) = database.serve(router).await;
    for scheme in ["Bearer", "Basic"] {
        let mut reply = String::new();
        for number in 0..MAX_TRIES {
            // The allowance refills all the time, so it is emptied before each try.
            while app.limiter.charge(Account::address(address.ip())).is_ok() {}
            reply = send(address, "GET /v1/server", &format!("Authorization: {scheme} made-up-{number}\r\n")).await;
            if !reply.starts_with("HTTP/1.1 401") {
                break;
            }
        }
        assert_problem(&reply, 429, "rate_limited");
        assert!(reply.contains("retry-after: 1"));
    }
    database.stop().await;
}

#[tokio::test]
async fn tokens_that_cannot_be_checked_in_an_outage_are_not_counted() {
    let database = Database::start().await;
    let (app, address) = database.serve(super::router).await;
    database.stop().await;
    for _ in 0..2000 {
        let refusal = app.admit(Some("st_token"), address.ip()).await.err().unwrap();
        assert_eq!(refusal.code, crate::error::Code::Unavailable);
    }
}

#[tokio::test]
async fn each_costly_route_is_refused_when_its_own_budget_is_spent() {
    const MAX_TRIES: u32 = 1000;
    let database = Database::start().await;
    let (app, address) = database.serve(router).await;
    for (cost, name, routes) in [
        (Cost::Preview, "previews", &["/orders/check", "/choices", "/sight"][..]),
        (Cost::Suggestion, "suggestions", &["/suggestion"]),
        (Cost::Picture, "pictures", &["/map.svg", "/board.svg", "/board.png", "/report.html", "/report.md", "/record"]),
    ] {
        for route in routes {
            let method = if *route == "/orders/check" { "POST" } else { "GET" };
            let mut reply = String::new();
            for _ in 0..MAX_TRIES {
                while app.limiter.charge_for(cost, Account::address(address.ip())).is_ok() {}
                reply = send(address, &format!("{method} /v1/games/none{route}"), "").await;
                if !reply.starts_with("HTTP/1.1 404") {
                    break;
                }
            }
            assert_problem(&reply, 429, "rate_limited");
            assert!(reply.contains(name), "{reply}");
        }
    }
    assert_problem(&send(address, "POST /v1/games/none/orders", "").await, 404, "unknown_game");
    database.stop().await;
}

#[tokio::test]
async fn a_request_that_is_too_slow_or_has_too_many_headers_is_refused_and_an_idle_connection_is_closed() {
    let database = Database::start().await;
    let timeouts = Timeouts { headers: Duration::from_secs(1), body: Duration::from_secs(1), ..Timeouts::DEFAULT };
    let (_, address) = database.serve_within(Limiter::new(Limits::DEFAULT, timeouts), router).await;
    let (_, patient) = database.serve(router).await;
    let cookie = |bytes| format!("Cookie: {}\r\n", "c".repeat(bytes));
    let (large, too_large, too_many) = (cookie(63 * 1024), cookie(64 * 1024), cookie(1).repeat(99));
    let (headers, body, silent, idle, large, too_large, too_many) = tokio::join!(
        exchange(address, "GET /healthz HTTP/1.1\r\nHost: he"),
        exchange(address, "POST /v1/games HTTP/1.1\r\nHost: here\r\nContent-Length: 2\r\n\r\n{"),
        exchange(address, ""),
        exchange(address, "GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"),
        send(patient, "GET /healthz", &large),
        send(patient, "GET /healthz", &too_large),
        send(patient, "GET /healthz", &too_many),
    );
    assert_problem(&headers, 408, "too_slow");
    assert_problem(&body, 408, "too_slow");
    assert!(silent.is_empty() && idle.ends_with(r#"{"ok":true}"#), "{silent} {idle}");
    assert_eq!([&large[9..12], &too_large[9..12], &too_many[9..12]], ["200", "431", "431"]);
    database.stop().await;
}

#[tokio::test]
async fn a_connection_too_many_is_told_so_until_one_that_never_reads_is_dropped() {
    let database = Database::start().await;
    let limits = Limits { sockets_per_address: 1, ..Limits::DEFAULT };
    let endless = async || {
        let chunk = Ok::<_, std::convert::Infallible>(&[0_u8; 1 << 16][..]);
        axum::body::Body::from_stream(futures_util::stream::repeat(chunk))
    };
    let occupied = async |timeouts| {
        let routes = |app| guarded(Router::new().route("/all", get(endless)), app);
        let (_, address) = database.serve_within(Limiter::new(limits, timeouts), routes).await;
        let mut deaf = TcpStream::connect(address).await.unwrap();
        deaf.write_all(format!("GET /all HTTP/1.1\r\nHost: {address}\r\n\r\n").as_bytes()).await.unwrap();
        (address, deaf)
    };
    let (address, _deaf) = occupied(Timeouts::DEFAULT).await;
    let reply = send(address, "GET /", "").await;
    assert_problem(&reply, 429, "too_many_connections");
    assert!(reply.contains("retry-after: 5"), "{reply}");

    let (address, _deaf) = occupied(Timeouts { reading: Duration::from_secs(1), ..Timeouts::DEFAULT }).await;
    let served = async {
        while !send(address, "GET /", "").await.starts_with("HTTP/1.1 200") {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), served).await.unwrap();
    database.stop().await;
}
