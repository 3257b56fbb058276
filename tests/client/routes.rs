//! Each route once, and what is refused.

use std::time::Duration;

use sandtable_client::api::{Answer, Assignment, Clock, Correction, Join, OnTimeout, SeatId, Status, You};

use super::*;
use crate::harness::{Proxy, Server, fresh_key, json};

#[test]
fn a_player_reads_joins_and_plays() {
    let client = Client::new(&format!("{}/", Server::shared().url)).unwrap();
    assert!(!ok(client.server()).needs_key);
    let houter = ok(client.scenario(&HOUTER.into()));
    assert!(ok(client.scenarios()).contains(&houter.summary));

    let mut new = both_claimed();
    new.seats.as_mut().unwrap()[0].claim = false;
    let mut table = TestGame { created: ok(client.create(&new)), client };
    let (public, invite) = (table.client.game(table.created.id), table.created.seats[0].invite.clone().unwrap());
    assert_eq!(ok(public.invite(&invite)).seat, CONFEDERATE);
    let (join, key) = (Join { invite, name: "Ann".into(), seat: None }, fresh_key());
    let joined = ok(public.join_keyed(&join, &key));
    assert!(ok(public.join_keyed(&join, &key)) == joined);
    table.created.seats[0].token = Some(joined.token);

    assert_eq!(ok(public.view()).you, You::Spectator);
    assert_eq!(ok(public.scenario()), houter);
    assert!(!ok(public.map()).places.is_empty());
    while ok(public.view()).turn == 0 {
        table.step();
    }
    let seat = table.seat(CONFEDERATE);
    let answer = ok(seat.suggestion(Level::Random));
    assert_eq!(ok(seat.choices()).prompt.as_ref(), Some(&answer.prompt));
    assert_eq!(ok(seat.check(&answer)).errors, []);
    ok(seat.orders(&answer));
    ok(seat.undo());
    assert_eq!(ok(seat.view()).prompt.unwrap().id, answer.prompt);

    assert!(ok(seat.board_png(None)).starts_with(b"\x89PNG"));
    let (first, latest) = (ok(seat.board_svg(Some(Seq::FIRST))), ok(seat.board_svg(None)));
    assert!(first.contains("<svg") && first != latest);
    let last = ok(seat.concede()).seq;
    assert_eq!(ok(public.record()).steps.last().unwrap().seq, last);
}

#[test]
fn a_host_and_an_umpire_manage_a_game() {
    let client = Client::new(&Server::shared().url).unwrap();
    let table = TestGame { created: ok(client.create(&NewGame { umpire: true, ..both_claimed() })), client };
    let (host, union) = (table.host(), SeatId::from(UNION));
    let view = || ok(host.view());

    ok(host.set_clock(Some(&Clock { seconds: 600, on_timeout: OnTimeout::Hold, quiet_hours: None })));
    ok(host.extend(600));
    ok(host.pause());
    assert!(view().status == Status::Paused && view().clock.unwrap().seconds_left > Some(600));
    ok(host.resume());
    ok(host.set_clock(None));
    assert_eq!((view().status, view().clock), (Status::Playing, None));

    ok(host.advance(Some(Seq::FIRST)));
    assert_eq!(failed(host.advance(Some(Seq::FIRST))).problem().unwrap().status, 409);
    ok(host.advance(None));
    assert_eq!(view().turn, 1);

    assert!(!ok(host.open_lobby()).code.is_empty() && view().lobby);
    ok(host.close_lobby());
    ok(host.rename_seat(&union, "Bea"));
    assert_eq!((view().lobby, view().seats[UNION].name.as_deref()), (false, Some("Bea")));
    ok(host.assign(&union, &Assignment::Computer(Level::Random)));
    assert_eq!(view().seats[UNION].computer, Some(Level::Random));

    let invite = ok(host.reissue(&SeatId::umpire())).invite;
    let umpire = host.with_token(&ok(host.join(&Join { invite, name: "Cy".into(), seat: None })).token);
    let correction = Correction { piece: "4-va".into(), remove: true, reason: "Lost".into(), ..Correction::default() };
    assert!(ok(umpire.correct(&correction)).events.iter().any(|event| event.kind == "correction"));
}

#[test]
fn a_refusal_holds_its_problem_and_is_not_retried() {
    let proxy = Proxy::to(Server::shared());
    let seat = TestGame::at(&proxy.url).seat(CONFEDERATE);
    let prompt = ok(seat.view()).prompt.unwrap().id;
    let answer: Answer =
        serde_json::from_value(json!({"prompt": prompt, "orders": [{"type": "deploy", "piece": "nobody"}]})).unwrap();

    let error = failed(seat.orders(&answer));
    let Error::Refused(problem) = &error else { panic!("{error:?}") };
    assert_eq!((problem.status, error.code(), problem.errors.len()), (422, Some("illegal_orders"), 1));
    assert!(error.to_string().contains(&problem.detail) && !error.is_transient());
    assert_eq!(proxy.sent("/orders HTTP"), 1);
}

#[test]
fn an_id_cannot_name_another_route() {
    let table = TestGame::at(&Server::shared().url);
    assert_eq!(failed(table.host().reissue(&"../pause?".into())).code(), Some("unknown_seat"));
    for id in ["", ".", "..", ".\t."] {
        assert!(matches!(failed(table.host().rename_seat(&id.into(), "Bea")), Error::BadArgument(_)), "{id:?}");
    }
}

#[test]
fn a_wrong_address_is_explained() {
    for url in ["", "games.example.org", "ws://127.0.0.1", "http://ann:pw@127.0.0.1", "http://127.0.0.1/?a=b"] {
        assert!(matches!(Client::new(url), Err(Error::BadArgument(_))), "{url}");
    }
    let astray = Client::new(&format!("{}/elsewhere", Server::shared().url)).unwrap();
    assert_eq!(failed(astray.server()).code(), Some("unknown_route"));
}

#[test]
fn no_token_shows_in_debug_output_or_an_error() {
    let proxy = Proxy::to(Server::shared());
    let table = TestGame::at(&proxy.url);
    let token = &table.created.host_token;
    let client = table.client.with_token(token).with_patience(Duration::ZERO);
    let game = client.game(table.created.id);
    let mut shown = format!("{client:?} {game:?} {:?}", ok(game.follow(None)));

    let mut errors = vec![
        Client::new(&format!("{}/new#key={token}", proxy.url)).unwrap_err(),
        failed(game.with_token(&format!("{token}\n")).view()),
        failed(game.with_token(&format!("{token}x")).follow(None)),
        failed(client.create_keyed(&both_claimed(), &format!("{token}é"))),
    ];
    proxy.lose_replies(usize::MAX);
    errors.extend([failed(game.pause()), failed(game.follow(None))]);
    for error in errors {
        shown += &format!(" {error} {error:?}");
    }
    assert!(!shown.contains(token.strip_prefix("st_host_").unwrap()), "{shown}");
}
