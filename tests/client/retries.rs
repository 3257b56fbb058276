//! Requests that meet a lost reply, a busy server or none.

use std::time::{Duration, Instant};

use sandtable_client::api::{Hearers, Join};

use super::*;
use crate::harness::{Database, Proxy, Server, fresh_key, wait_for};

#[test]
fn a_reply_that_is_lost_after_the_commit_gives_one_step() {
    let proxy = Proxy::to(Server::shared());
    let table = TestGame::at(&proxy.url);
    let seat = table.seat(CONFEDERATE);
    let answer = ok(seat.suggestion(Level::Recruit));

    proxy.lose_replies(2);
    assert_eq!(ok(seat.orders(&answer)).seq, Seq(2));
    // Nothing but its key stops a line of chat from being said twice.
    proxy.lose_replies(2);
    assert_eq!(ok(seat.chat("Good luck", Hearers::All)).seq, Seq(3));

    assert_eq!((proxy.sent("/orders HTTP"), proxy.sent("/chat HTTP")), (3, 3));
    assert_eq!(ok(seat.view()).seq, Seq(3));
}

#[test]
fn a_lost_reply_does_not_lose_the_seat() {
    let proxy = Proxy::to(Server::shared());
    let client = Client::new(&proxy.url).unwrap();
    let created = ok(client.create(&NewGame { scenario: HOUTER.into(), ..NewGame::default() }));
    let join = Join { invite: created.seats[0].invite.clone().unwrap(), name: "Ann".into(), seat: None };

    proxy.lose_replies(1);
    let joined = ok(client.game(created.id).join(&join));
    assert_eq!(proxy.sent("/join HTTP"), 2);
    assert!(ok(client.game(created.id).with_token(&joined.token).view()).prompt.is_some());
}

#[test]
fn a_change_that_has_no_key_is_not_sent_twice() {
    let proxy = Proxy::to(Server::shared());
    let host = TestGame::at(&proxy.url).host();
    proxy.lose_replies(1);
    assert!(matches!(failed(host.rename("Friday")), Error::Unreachable(_)));
    let view = ok(host.view());
    assert_eq!((view.seq, view.name.as_deref(), proxy.sent("PATCH ")), (Seq(2), Some("Friday"), 1));
}

#[test]
fn a_repeat_with_the_callers_key_gets_the_first_reply() {
    let (url, key) = (&Server::shared().url, fresh_key());
    let created = ok(Client::new(url).unwrap().create_keyed(&both_claimed(), &key));
    let client = Client::new(url).unwrap();
    assert!(ok(client.create_keyed(&both_claimed(), &key)) == created);
    let another = NewGame { umpire: true, ..both_claimed() };
    assert_eq!(failed(client.create_keyed(&another, &key)).code(), Some("idempotency_key_reused"));

    let seat = TestGame { client, created }.seat(CONFEDERATE);
    let answer = ok(seat.suggestion(Level::Recruit));
    assert_eq!(ok(seat.orders_keyed(&answer, "first")), ok(seat.orders_keyed(&answer, "first")));
}

#[test]
fn patience_runs_out() {
    let proxy = Proxy::to(Server::shared());
    let client = Client::new(&proxy.url).unwrap();
    proxy.lose_replies(usize::MAX);

    assert!(failed(client.with_patience(Duration::ZERO).server()).is_transient());
    assert_eq!(proxy.sent("GET "), 1);
    assert!(matches!(failed(client.with_patience(Duration::from_millis(300)).server()), Error::Unreachable(_)));
    // Pauses of at least 50 and 100 ms fit, and a third of at least 200 does not.
    assert!((3..=4).contains(&proxy.sent("GET ")), "{} requests", proxy.sent("GET "));
}

#[test]
fn a_request_that_gets_no_answer_is_sent_again() {
    let proxy = Proxy::to(Server::shared());
    let table = TestGame::at(&proxy.url);
    proxy.silence();
    let hasty = table.via(table.client.with_timeout(Duration::from_secs(1)));
    assert_eq!(ok(hasty.host().pause()).seq, Seq(2));
}

#[test]
fn a_busy_server_and_an_absent_database_are_waited_for() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let proxy = Proxy::to(&server);
    let table = TestGame::at(&proxy.url);

    // A token may ask for only two records a second, after its burst. The one that is refused is repeated.
    let deadline = Instant::now() + WAIT_LIMIT;
    let waited = loop {
        let started = Instant::now();
        assert!(started < deadline, "the rate limit was never reached");
        assert_eq!(failed(table.host().record()).problem().map(|problem| problem.status), Some(409));
        if proxy.received("HTTP/1.1 429") > 0 {
            break started.elapsed();
        }
    };
    assert!(waited >= Duration::from_secs(1), "Retry-After is at least a second, and it waited {waited:?}");

    database.set_reachable(false);
    let host = table.host();
    let pausing = RUNTIME.spawn(async move { host.pause().await });
    wait_for("a 503", || (proxy.received("HTTP/1.1 503") > 0).then_some(()));
    database.set_reachable(true);
    assert_eq!(finish(pausing).unwrap().unwrap().seq, Seq(2));
    assert_eq!(ok(table.host().view()).seq, Seq(2));
}
