//! Joining, claiming and re-issuing seats, and several seats on a side.

use crate::harness::*;

#[test]
fn of_many_who_race_for_one_invite_exactly_one_gets_the_seat() {
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER}));
    let replies = race((0..8).map(|number| game.join(game.invite(UNION), &format!("Player {number}"))));
    let winners: Vec<usize> = (0..replies.len()).filter(|&number| replies[number].status == 200).collect();
    let [winner] = winners[..] else { panic!("{replies:?}") };
    replies.iter().filter(|reply| reply.status != 200).for_each(|reply| drop(reply.problem(409)));

    let view = game.get("").token(replies[winner].expect(200)["token"].text()).ok();
    assert_eq!(view["you"], json!({"role": "player", "seat": UNION, "side": UNION}));
    assert_eq!(view["seats"][UNION]["name"], format!("Player {winner}"));
    assert_eq!(view["seq"], 2);
}

#[test]
fn reading_an_invite_uses_nothing_up() {
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER}));
    let read = |invite: &str| game.post("/invite").json(&json!({"invite": invite}));
    assert_eq!(read(game.invite(UNION)).ok(), json!({"seat": UNION, "side": UNION, "used": false}));
    game.join(game.invite(UNION), "Bea").ok();
    assert_eq!(read(game.invite(UNION)).ok()["used"], true);
    assert_eq!(read(game.host()).refused(401)["code"], "bad_invite");
}

#[test]
fn a_name_is_kept_as_text() {
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER}));
    let name = r#"Zoë "Reb" O'Hara; -- <b>\ 🎲"#;
    game.join(game.invite(UNION), name).ok();
    assert_eq!(game.public_view()["seats"][UNION]["name"], name);
}

#[test]
fn a_claimed_seat_comes_back_with_its_token() {
    let seats = json!([{"side": CONFEDERATE, "name": "Ann", "claim": true}, {"side": UNION}]);
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats}));
    let view = game.view(CONFEDERATE);
    assert_eq!((&view["seats"][CONFEDERATE]["joined"], &view["seats"][UNION]["joined"]), (&json!(true), &json!(false)));
    assert!(game.step().is_some(), "play starts at creation, whoever has joined");
}

#[test]
fn reissuing_voids_the_token_closes_its_sockets_and_is_announced() {
    let game = Game::new();
    let old_token = game.token(UNION);
    let (mut devices, mut enemy) =
        ([(); 2].map(|()| Socket::open(&game, old_token)), Socket::open(&game, game.token(CONFEDERATE)));

    let reissued = game.post("/seats/union/reissue").token(game.host()).ok();
    assert_eq!(devices.each_mut().map(Socket::close_code), [4401, 4401]);
    game.get("").token(old_token).refused(401);
    assert!(enemy.until(&["step"])["events"][0]["text"].text().contains("re-issue"));
    assert_ne!(game.join(game.invite(UNION), "Ann").send().status, 200);

    let token = &game.join(reissued["invite"].text(), "Bea").ok()["token"];
    assert_eq!(game.get("").token(token.text()).ok()["you"]["seat"], UNION);
    game.get("").token(old_token).refused(401);
}

#[test]
fn seats_on_one_side_share_its_view_and_order_only_their_own() {
    let (first, second) = ("confederate-1", "confederate-2");
    let seats = json!([{"side": CONFEDERATE}, {"side": CONFEDERATE}, {"side": UNION}]);
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats})).joined().set_up();
    assert_eq!(game.waiting(), [first, second, UNION]);
    assert_eq!(game.view(first)["pieces"], game.view(second)["pieces"]);

    let choices = game.get("/choices").token(game.token(first)).ok();
    let orders = json!([choices["pieces"].entries().values().next().unwrap()[0]["example"]]);
    game.orders(second, &game.answer(second, orders.clone())).refused(422);
    game.orders(first, &game.answer(first, orders.clone())).ok();
    assert_eq!(game.view(second)["orders"], orders);
    assert_eq!(game.view(UNION).get("orders"), None);

    game.orders(UNION, &game.answer(UNION, json!([]))).ok();
    assert_eq!((game.waiting(), game.public_view()["turn"].number()), (vec![second.into()], 1));
    game.post("/concede").token(game.token(second)).refused(403);
    game.step();
    assert_eq!(game.public_view()["turn"], 2);
}

#[test]
fn the_next_player_concedes_when_the_computer_has_the_first_seat() {
    let [person, computer] = [json!({"side": UNION, "claim": true}), json!({"side": UNION, "computer": "recruit"})];
    let to_computer = ("/seats/union-1/assign", json!({"computer": "recruit"}));
    let second_to_third = ("/seats/union-2/assign", json!({"to_seat": "union-3"}));
    for (first, change, senior, junior) in [
        (&computer, None, "union-2", "union-3"),
        (&person, Some(to_computer), "union-2", "union-3"),
        (&computer, Some(second_to_third), "union-3", "union-2"),
    ] {
        let seats = json!([{"side": CONFEDERATE}, first, person, person]);
        let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats}));
        if let Some((route, body)) = change {
            game.hosted(route, &body).ok();
        }
        let refusal = game.post("/concede").token(game.token(junior)).refused(403);
        assert!(refusal["detail"].text().contains(senior), "{refusal}");
        game.post("/concede").token(game.token(senior)).ok();
        assert_eq!(game.public_view()["result"]["winner"], CONFEDERATE);
        verify(&game.get("/record").ok().to_string()).succeeded();
    }
}

#[test]
fn nobody_concedes_for_a_first_seat_that_is_waiting_for_its_player() {
    let seats = json!([{"side": CONFEDERATE}, {"side": UNION}, {"side": UNION, "claim": true}]);
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats}));
    assert_eq!(game.post("/concede").token(game.token("union-2")).refused(403)["code"], "not_first_seat");
}
