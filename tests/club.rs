//! Chat, the umpire, the lobby, names and the report.

use crate::harness::*;

fn with_umpire() -> (Game, String) {
    let seats = [CONFEDERATE, UNION, UNION].map(|side| json!({"side": side}));
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats, "umpire": true})).joined();
    let joined = game.join(game.created["umpire"]["invite"].text(), "Uma").ok();
    assert_eq!((joined["seat"].text(), joined.get("side")), ("umpire", None));
    (game, joined["token"].text().into())
}

#[test]
fn side_chat_reaches_nobody_else_by_any_route_even_after_the_end() {
    const SECRET: &str = "Rhubarb at dawn";
    let (game, umpire) = with_umpire();
    let viewers = [game.token("union-2"), &umpire, game.token(CONFEDERATE), game.host()].map(Some);
    let viewers: Vec<_> = viewers.into_iter().chain([None]).collect();
    let sockets: Vec<_> = viewers.iter().map(|viewer| Socket::open(&game, *viewer)).collect();

    let say = |token, text: &str, to: &str| game.post("/chat").token(token).json(&json!({"text": text, "to": to}));
    say(Some(game.token("union-1")), SECRET, "side").ok();
    say(Some(game.token("union-1")), "Good luck", "all").ok();
    say(None, "Boo", "all").refused(401);
    say(Some(game.host()), "Psst", "side").refused(422);
    let last = game.post("/concede").token(game.token(CONFEDERATE)).ok()["seq"].number();

    for (index, (viewer, mut socket)) in viewers.into_iter().zip(sockets).enumerate() {
        socket.catch_up(last);
        let live = socket.frames.concat();
        let resumed = Socket::resume(&game, viewer, Some(0)).frames.concat();
        for told in [live, resumed, json!(game.history(viewer)).to_string()] {
            assert_eq!((told.contains(SECRET), told.contains("Good luck")), (index < 2, true), "viewer {index}");
        }
        for route in ["/record", "/report.html", "/report.md"] {
            let reply = game.get(route).token(viewer).send();
            assert!(reply.status == 200 && !reply.body.contains(SECRET), "{route}");
        }
    }
}

#[test]
fn the_umpire_sees_everything_hosts_and_corrects_in_the_open() {
    let (game, umpire) = with_umpire();
    let game = game.set_up();
    let view = game.get("").token(&*umpire).ok();
    assert_eq!((view["you"]["role"].text(), view["pieces"]["depot"]["cargo"].number()), ("umpire", 55));
    assert!(game.views().iter().all(|view| view["umpire"] == true));
    game.post("/pause").token(&*umpire).ok();

    let correction = json!({"piece": "4-va", "remove": true, "reason": "It fell off the table"});
    for token in [game.host(), game.token(CONFEDERATE)] {
        game.post("/corrections").token(token).json(&correction).refused(403);
    }
    game.post("/corrections").token(&*umpire).json(&correction).ok();
    assert!(game.public_view()["pieces"]["4-va"].get("x").is_none());
    assert!(game.events(None).iter().any(|event| event["said"] == "It fell off the table"));

    let mut socket = Socket::open(&game, &*umpire);
    let invite = game.hosted("/seats/umpire/reissue", &json!({})).ok();
    assert_eq!(socket.close_code(), 4401);
    game.get("").token(&*umpire).refused(401);
    game.join(invite["invite"].text(), "Una").ok();
    game.post("/concede").token(game.token(CONFEDERATE)).ok();
    assert!(game.get("/record").ok()["steps"].list().iter().any(|step| step["input"]["correction"] == correction));

    let plain = Game::new();
    assert!(plain.created.get("umpire").is_none());
    plain.hosted("/seats/umpire/reissue", &json!({})).refused(404);
}

#[test]
fn a_class_of_24_takes_a_seat_each_with_one_code() {
    let seats: Vec<_> = ["american"; 20].iter().chain(&["spanish"; 4]).map(|side| json!({"side": side})).collect();
    let game = Game::create(Server::shared(), &json!({"scenario": "san-juan-hill", "seats": seats, "chat": false}));
    let lobby = game.hosted("/lobby", &json!({})).ok();
    let code = lobby["code"].text();
    assert!(lobby["url"].text().ends_with(&format!("/join#code={code}")) && lobby["qr"].text().starts_with("<svg"));
    let typed = code.to_lowercase().replace('-', " ");
    assert_eq!(Server::shared().post("/v1/lobby").json(&json!({"code": typed})).ok()["game"], game.id);

    let pick = |seat: &str| game.post("/join").json(&json!({"invite": typed, "name": "Pupil", "seat": seat}));
    let ids: Vec<&str> = game.created["seats"].list().iter().map(|seat| seat["id"].text()).collect();
    let replies = race(ids.iter().flat_map(|seat| [pick(seat), pick(seat)]));
    for rivals in replies.chunks(2) {
        let (won, lost) = if rivals[0].status == 200 { (&rivals[0], &rivals[1]) } else { (&rivals[1], &rivals[0]) };
        assert_eq!(lost.problem(409)["code"], "seat_taken");
        let chat = game.post("/chat").token(won.expect(200)["token"].text()).json(&json!({"text": "Hi", "to": "all"}));
        assert_eq!(chat.refused(403)["code"], "chat_off");
    }
    game.join(game.invite(ids[0]), "Too late").refused(409);
}

#[test]
fn a_lobbys_code_opens_only_free_seats_and_only_until_it_is_replaced() {
    let seats = json!([{"side": CONFEDERATE, "computer": "random"}, {"side": UNION}]);
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats, "umpire": true}));
    let open = |key| game.hosted("/lobby", &json!({})).key(key).ok()["code"].text().to_owned();
    let pick = |code: &str, seat: &str| game.post("/join").json(&json!({"invite": code, "name": "Cy", "seat": seat}));
    let first = open("first");
    assert_eq!(open("first"), first);
    pick(&first, CONFEDERATE).refused(409);
    pick(&first, "umpire").refused(422);
    pick(game.invite(UNION), CONFEDERATE).refused(422);
    game.join(&first, "Cy").refused(422);
    game.get("").token(&*first.replace('-', "")).refused(401);
    Game::new().post("/join").json(&json!({"invite": first, "name": "Cy", "seat": UNION})).refused(401);

    let second = open("second");
    pick(&first, UNION).refused(401);
    game.request("DELETE", "/lobby").token(game.host()).ok();
    pick(&second, UNION).refused(401);
    let third = open("third");
    pick(&third, UNION).ok();
    game.hosted("/seats/union/reissue", &json!({})).ok();
    pick(&third, UNION).refused(401);
    assert_ne!(game.public_view()["lobby"], true);
}

#[test]
fn a_latecomer_takes_the_computers_seat_with_a_lobbys_code() {
    let seats = json!([{"side": CONFEDERATE}, {"side": UNION, "claim": true}, {"side": UNION, "computer": "random"}]);
    let game = Game::create(Server::shared(), &json!({"scenario": HOUTER, "seats": seats}));
    let pick = |seat: &str| {
        let code = game.hosted("/lobby", &json!({})).ok()["code"].take();
        game.post("/join").json(&json!({"invite": code, "name": "Late", "seat": seat}))
    };
    for seat in [CONFEDERATE, "union-1", "union-2"] {
        game.hosted(&format!("/seats/{seat}/assign"), &json!({"computer": "recruit"})).ok();
    }
    // One is still its player's, and the other was never meant for a person.
    for seat in ["union-1", "union-2"] {
        assert_eq!(pick(seat).refused(409)["code"], "seat_taken");
        game.hosted(&format!("/seats/{seat}/reissue"), &json!({})).ok();
    }
    for seat in ["union-1", "union-2", CONFEDERATE] {
        let token = pick(seat).ok()["token"].take();
        let view = game.get("").token(token.text()).ok();
        assert_eq!((view["you"]["seat"].text(), view["seats"][seat].get("computer")), (seat, None));
        pick(seat).refused(409);
    }
}

#[test]
fn only_the_host_renames() {
    let game = Game::new();
    let rename = |route, token| game.request("PATCH", route).token(token).json(&json!({"name": "Thursday"}));
    rename("", game.token(UNION)).refused(403);
    rename("/seats/nobody", game.host()).refused(404);
    rename("", game.host()).ok();
    rename("/seats/union", game.host()).ok();
    let view = game.public_view();
    assert_eq!([&view["name"], &view["seats"][UNION]["name"]], ["Thursday"; 2]);
}

#[test]
fn a_report_waits_for_the_end_and_keeps_names_as_text() {
    let game = Game::new().set_up();
    game.request("PATCH", "/seats/union").token(game.host()).json(&json!({"name": "<script>Bea"})).ok();
    game.step();
    game.step();
    let routes = [("/report.html", "text/html; charset=utf-8"), ("/report.md", "text/markdown; charset=utf-8")];
    routes.iter().for_each(|(route, _)| assert_eq!(game.get(route).refused(409)["code"], "game_not_over"));

    game.post("/concede").token(game.token(UNION)).ok();
    for (route, media) in routes {
        let reply = game.get(route).send();
        assert_eq!((reply.status, reply.header("Content-Type")), (200, Some(media)));
        assert!(["Turn 1", "Bea", "55"].iter().all(|part| reply.body.contains(part)), "{route}");
        assert!(!reply.body.replace("\\<", "").contains("<script>"), "{route}");
    }
}
