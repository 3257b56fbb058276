//! What each of a convention's tokens opens, and what becomes of one that is replaced.

use crate::harness::*;

/// Four players, and their two games.
fn in_play(server: &Server) -> (Convention, [Game; 2]) {
    let convention = Convention::of(server, 4);
    let round = convention.start_in_order(2);
    let games = [0, 1].map(|index| convention.game(&round["tables"][index]));
    (convention, games)
}

#[test]
fn only_the_organiser_runs_a_convention_and_sees_no_more_than_anyone() {
    let (convention, [game, next_table]) = in_play(Server::shared());
    let (stranger, invite) = (Convention::of(Server::shared(), 1), convention.invite("p1"));
    let routes = [
        "DELETE ",
        "GET /roster",
        "PUT /roster",
        "POST /roster/preview",
        "POST /players",
        "PATCH /players/p1",
        "POST /players/p2/reissue",
        "POST /rounds",
        "POST /rounds/1/start",
        "POST /rounds/1/end",
        "DELETE /rounds/1",
        "POST /rounds/1/tables",
        "PUT /rounds/1",
        "PUT /rounds/1/tables/1/result",
        "DELETE /rounds/1/tables/1/result",
        "PUT /rounds/1/bye",
        "GET /scenarios",
        "POST /pause",
        "POST /resume",
        "POST /announcements",
    ];
    for (method, route) in routes.map(|route| route.split_once(' ').unwrap()) {
        for (token, status) in
            [(None, 401), (Some(game.token(UNION)), 403), (Some(&*stranger.organiser), 401), (Some(&*invite), 401)]
        {
            convention.request(method, route).token(token).refused(status);
        }
    }
    stranger.join(&invite).refused(401);
    game.get("").token(&*stranger.organiser).refused(401);
    Game::new().get("").token(game.token(UNION)).refused(401);

    assert_eq!(game.view(CONFEDERATE)["pieces"]["depot"]["cargo"], 55);
    for (token, role) in [(game.host(), "host"), (next_table.token(CONFEDERATE), "spectator")] {
        let view = game.get("").token(token).ok();
        assert_eq!((view["you"]["role"].text(), &view["pieces"]), (role, &game.public_view()["pieces"]));
    }
    assert_eq!(game.request("DELETE", "").token(game.host()).refused(409)["code"], "convention_table");
    assert_eq!(convention.organise("DELETE", "/rounds/1").send().status, 204);
    game.get("").refused(404);
}

#[test]
fn a_new_link_voids_the_old_closes_its_sockets_and_is_announced() {
    let (convention, [game, _]) = in_play(Server::shared());
    let (invite, old) = (convention.invite("p1"), game.token(CONFEDERATE));
    let mut socket = Socket::open(&game, old);
    let new = convention.post("/players/p1/reissue", &json!({})).ok();
    assert_eq!(socket.close_code(), 4401);
    convention.join(&invite).refused(401);
    game.get("").token(old).refused(401);
    assert_eq!(game.events(game.token(UNION)).pop().unwrap()["type"], "reissued");

    let token = convention.join(new["invite"].text()).ok()["token"].clone();
    assert_eq!(game.get("").token(token.text()).ok()["you"]["seat"], CONFEDERATE);
}

#[test]
fn a_seat_reissued_at_its_table_is_no_longer_the_players() {
    let (convention, [game, _]) = in_play(Server::shared());
    let mut socket = Socket::open(&game, game.token(CONFEDERATE));
    let invite = game.hosted("/seats/confederate/reissue", &json!({})).ok();
    assert_eq!(socket.close_code(), 4401);
    game.join(invite["invite"].text(), "Stand-in").ok();
    game.get("").token(game.token(CONFEDERATE)).refused(401);
    convention.request("GET", "/me").token(game.token(CONFEDERATE)).ok();
}

#[test]
fn the_api_key_that_created_a_convention_runs_it_and_no_secret_is_stored() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let (own, other) = (database.create_key(), database.create_key());
    let create = || server.post("/v1/conventions").token(&*own).key("once").json(&json!({"name": "Trial"}));
    let created = create().send().expect(201);
    assert_eq!(create().send().expect(201), created);
    let convention = Convention::from_reply(&server, &created);

    let roster = convention.request("PUT", "/roster").token(&*own).body("text/plain", "Ann\nBea").ok();
    assert_eq!(convention.organise("GET", "/roster").ok(), roster);
    convention.request("GET", "/roster").token(&*other).refused(403);
    let game =
        convention.game(&convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201)["tables"][0]);
    game.post("/pause").token(&*own).ok();

    let late = convention.post("/players", &json!({"name": "Cy"})).key("late").send().expect(201);
    let (dump, log) = (database.dump(), server.log());
    for secret in [&*convention.organiser, late["invite"].text(), game.token(UNION)] {
        let digits = secret.rsplit('_').next().unwrap();
        assert!([digits, &hex::encode(digits)].iter().all(|form| !dump.contains(form) && !log.contains(form)));
    }
}
