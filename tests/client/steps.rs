//! The stream of a game's steps, over sockets that break.

use std::time::Duration;

use nix::sys::signal::Signal;
use sandtable_client::Steps;
use sandtable_client::api::{Hearers, Step};

use super::*;
use crate::harness::{Database, Proxy, Server};

const OPENED: &str = "HTTP/1.1 101";

#[track_caller]
fn next(steps: &mut Steps) -> Step {
    ok(steps.next()).expect("the game is not over")
}

/// Listens for a while, and then cancels the call.
#[track_caller]
fn hears_nothing(steps: &mut Steps) {
    let heard = finish(async { tokio::time::timeout(Duration::from_millis(20), steps.next()).await });
    assert!(heard.is_err(), "{heard:?}");
}

fn through(proxy: &Proxy, table: &TestGame) -> TestGame {
    table.via(Client::new(&proxy.url).unwrap())
}

#[test]
fn a_socket_that_is_cut_at_every_step_gives_the_same_events_and_view() {
    let (table, proxy) = (TestGame::at(&Server::shared().url), Proxy::to(Server::shared()));
    let seat = table.seat(CONFEDERATE);
    let mut whole = ok(seat.follow(None));
    let mut broken = ok(through(&proxy, &table).seat(CONFEDERATE).follow(None));

    const CUTS: usize = 12;
    for cut in 1..=CUTS {
        proxy.cut();
        let seq = if cut < CUTS { table.step() } else { ok(seat.concede()).seq };
        let step = next(&mut whole);
        assert_eq!(step.seq, seq);
        assert_eq!(next(&mut broken), step);
        assert_eq!(whole.view(), &ok(seat.view_at(seq)));
        assert_eq!(broken.view(), whole.view());
    }
    assert_eq!(proxy.received(OPENED), CUTS + 1);
    assert!(whole.view().turn > 2 && whole.view().result.is_some());
    assert_eq!((ok(whole.next()), ok(broken.next())), (None, None));
}

#[test]
fn missed_steps_come_first_and_later_ones_patch_the_view() {
    let table = TestGame::at(&Server::shared().url);
    let (seat, _, last) = (table.seat(UNION), table.step(), table.step());
    let mut steps = ok(seat.follow(Some(Seq::FIRST)));
    assert_eq!(steps.view().seq, last);

    table.step();
    assert_eq!([(); 3].map(|()| next(&mut steps)).to_vec(), ok(seat.events(Seq::FIRST)));
    assert_eq!(steps.view(), &ok(seat.view()));
    assert_eq!(failed(seat.follow(Some(Seq(99)))).code(), Some("invalid_field"));
}

#[test]
fn a_silent_socket_is_replaced_and_a_quiet_one_is_kept() {
    let (table, proxy) = (TestGame::at(&Server::shared().url), Proxy::to(Server::shared()));
    let hasty = Client::new(&proxy.url).unwrap().with_timeout(Duration::from_secs(1));
    let mut steps = ok(table.via(hasty).seat(UNION).follow(None));
    let opened = proxy.received(OPENED);

    // Over twice the timeout, in calls that are each cancelled.
    (0..110).for_each(|_| hears_nothing(&mut steps));
    assert_eq!(proxy.received(OPENED), opened);

    proxy.silence();
    let seq = table.step();
    assert_eq!(next(&mut steps).seq, seq);
    assert!(proxy.received(OPENED) > opened);
}

#[test]
fn streams_and_requests_carry_on_through_a_restart() {
    let database = Database::empty();
    let mut server = Server::on(&database, &["--no-rate-limit"]);
    let proxy = Proxy::to(&server);
    let table = TestGame::at(&proxy.url);
    let mut steps = ok(table.seat(UNION).follow(None));
    let mut impatient = ok(table.via(table.client.with_patience(Duration::ZERO)).seat(UNION).follow(None));

    // A clean stop closes the sockets with 4408, and a kill says nothing.
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let hearing = RUNTIME.spawn(async move { (steps.next().await, steps) });
        server.stop(signal);
        let host = table.host();
        let saying = RUNTIME.spawn(async move { host.chat("Still there?", Hearers::All).await });
        assert!(failed(impatient.next()).is_transient());
        server.start_again();
        proxy.point_at(&server);

        let said = finish(saying).unwrap().unwrap();
        let heard;
        (heard, steps) = finish(hearing).unwrap();
        let heard = heard.unwrap().unwrap();
        assert_eq!((heard.seq, &heard.events), (said.seq, &said.events));
        assert_eq!(next(&mut impatient), heard);
    }
    assert_eq!(steps.view(), &ok(table.seat(UNION).view()));
    assert_eq!(steps.view().seq, Seq(3));
}

#[test]
fn a_void_token_ends_the_stream_whether_or_not_it_is_connected() {
    let (table, proxy) = (TestGame::at(&Server::shared().url), Proxy::to(Server::shared()));
    let seat = through(&proxy, &table).seat(UNION);
    let mut away = ok(seat.follow(None));
    proxy.cut();
    let mut connected = ok(seat.follow(None));

    ok(table.host().reissue(&UNION.into()));
    let error = failed(connected.next());
    assert_eq!((error.code(), error.is_transient(), proxy.sent("/ws HTTP")), (Some("bad_token"), false, 2));
    assert_eq!(failed(away.next()).code(), Some("bad_token"));
    assert_eq!(proxy.sent("/ws HTTP"), 3);
}

#[test]
fn a_deleted_game_ends_the_stream() {
    let table = TestGame::at(&Server::shared().url);
    let mut steps = ok(table.client.game(table.created.id).follow(None));
    ok(table.host().delete());
    assert_eq!(failed(steps.next()).code(), Some("unknown_game"));
}
