//! Players' own scenarios, on a server.

use crate::harness::*;

const AMBUSH: &str = include_str!("../scenarios/examples/ford-at-anse-noire.toml");

fn upload(server: &Server, file: impl Into<Vec<u8>>) -> Request {
    server.post("/v1/scenarios").body("application/toml", file)
}

fn uploaded(request: Request) -> String {
    request.send().expect(201)["id"].text().into()
}

fn listed(request: Request) -> Vec<String> {
    request.ok()["scenarios"].list().iter().map(|each| each["id"].text().into()).collect()
}

#[test]
fn a_scenario_of_every_ruleset_is_exported_edited_uploaded_and_played() {
    let server = Server::shared();
    for built_in in server.get("/v1/scenarios").ok()["scenarios"].list() {
        let toml = run(&["scenario", "export", built_in["id"].text()]).succeeded();
        let toml = toml.replacen(&format!("name = {}", built_in["name"]), "name = \"Zoë's <b>battle</b>\"", 1);
        let reply = upload(server, format!("\u{feff}{}", toml.replace('\n', "\r\n"))).send();
        let (summary, path) = (reply.expect(201), reply.header("Location").unwrap());
        assert_eq!((summary["name"].text(), &summary["sides"]), ("Zoë's <b>battle</b>", &built_in["sides"]));
        assert_eq!(server.get(path).ok()["id"], summary["id"]);
        assert!(server.get(&format!("{path}/picture.svg")).send().body.starts_with("<svg"));

        let game = Game::create(server, &json!({"scenario": summary["id"]})).joined();
        assert_eq!((&game.public_view()["scenario"], game.step().is_some()), (&summary["id"], true));
    }
}

#[test]
fn a_game_outlives_its_upload_and_a_restart_and_its_record_verifies() {
    let database = Database::empty();
    let (mut server, other) = (Server::on(&database, &[]), Server::on(&database, &[]));
    let id = uploaded(upload(&server, AMBUSH));
    let (path, new_game) = (format!("/v1/scenarios/{id}"), json!({"scenario": id}));
    let game = Game::create(&other, &new_game).joined();

    assert_eq!(server.request("DELETE", &path).send().status, 204);
    other.get(&path).refused(404);
    other.post("/v1/games").json(&new_game).refused(422);
    server.crash_and_restart();
    let game = game.via(&server);
    while game.step().is_some() {}
    verify(&game.get("/record").send().body).succeeded();
}

#[test]
fn the_text_of_an_upload_is_gone_once_it_and_its_last_game_are_deleted_in_either_order() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let copies = || database.sql("select id from scenarios").len();
    for is_upload_first in [true, false] {
        let id = uploaded(upload(&server, AMBUSH));
        let games = [(); 2].map(|()| Game::create(&server, &json!({"scenario": id})));
        let deleting = |game: &Game| {
            server.request("DELETE", &format!("/v1/games/{}", game.id)).token(game.created["host_token"].text())
        };
        let mut deletions: Vec<Request> = games.iter().map(deleting).collect();
        deletions.insert(if is_upload_first { 0 } else { 2 }, server.request("DELETE", &format!("/v1/scenarios/{id}")));
        for deletion in deletions {
            assert_eq!((copies(), deletion.send().status), (1, 204));
        }
        assert_eq!(copies(), 0);
    }
}

#[test]
fn each_mistake_in_an_upload_is_pointed_at_by_its_line() {
    let server = Server::shared();
    let problem = upload(server, format!("colour = 1\nauthor = 2\n{AMBUSH}")).refused(422);
    let pointers: Vec<&str> = problem["errors"].list().iter().map(|each| each["pointer"].text()).collect();
    assert_eq!(pointers, ["/lines/1", "/lines/2"]);
    assert!(problem["errors"][1]["detail"].text().contains("author"));

    assert!(upload(server, [0xff, 0xfe, 0, 1]).refused(422)["detail"].text().contains("UTF-8"));
    upload(server, "#".repeat((1 << 20) + 1)).refused(413);
    server.post("/v1/scenarios").json(&json!({"toml": AMBUSH})).refused(415);
    server.get("/v1/scenarios/upload-%00").refused(404);
    server.request("DELETE", "/v1/scenarios/houter-junction").refused(403);
}

#[test]
fn a_repeated_upload_gets_the_first_id() {
    let (server, key) = (Server::shared(), fresh_key());
    let first = uploaded(upload(server, AMBUSH).key(&key));
    assert_eq!(uploaded(upload(server, AMBUSH).key(&key)), first);
    assert_ne!(uploaded(upload(server, AMBUSH)), first);
    assert_eq!(upload(server, format!("{AMBUSH}#")).key(&key).refused(422)["code"], "idempotency_key_reused");
}

#[test]
fn a_key_lists_and_deletes_only_its_own_uploads_and_holds_at_most_200() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let [own, other] = [database.create_key(), database.create_key()];
    let built_in = listed(server.get("/v1/scenarios"));
    let first = uploaded(upload(&server, AMBUSH).token(&*own));
    assert_eq!(listed(server.get("/v1/scenarios").token(&*own)), [built_in.clone(), vec![first.clone()]].concat());
    assert_eq!(listed(server.get("/v1/scenarios").token(&*other)), built_in);
    assert_eq!(listed(server.get("/v1/scenarios")), built_in);

    database
        .sql("insert into uploads select id || n, owner, null, summary, toml from uploads, generate_series(2, 199) n");
    uploaded(upload(&server, AMBUSH).token(&*own));
    upload(&server, AMBUSH).token(&*own).refused(409);
    let delete = || server.request("DELETE", &format!("/v1/scenarios/{first}"));
    delete().refused(401);
    delete().token(&*other).refused(403);
    assert_eq!(delete().token(&*own).send().status, 204);
    uploaded(upload(&server, AMBUSH).token(&*own));
}

#[test]
fn on_an_open_server_only_its_owner_or_the_operator_deletes_an_upload() {
    let database = Database::empty();
    let (server, retry) = (Server::on(&database, &["--open"]), fresh_key());
    let [own, other] = [upload(&server, AMBUSH).key(&retry), upload(&server, AMBUSH)].map(|it| it.send().expect(201));
    assert_eq!(upload(&server, AMBUSH).key(&retry).send().expect(201), own);
    let path = |upload: &Value| format!("/v1/scenarios/{}", upload["id"].text());
    assert_eq!(server.get(&path(&own)).ok().get("owner_token"), None);
    assert!(!database.dump().contains(own["owner_token"].text()));

    let delete = || server.request("DELETE", &path(&own));
    delete().refused(401);
    let game = Game::create(&server, &json!({"scenario": own["id"]}));
    for token in [other["owner_token"].text(), game.host(), &database.create_key()] {
        delete().token(token).refused(403);
    }
    assert_eq!(delete().token(own["owner_token"].text()).send().status, 204);
    database.run(&["upload", "delete", other["id"].text()]).succeeded();
    server.get(&path(&other)).refused(404);
}

#[test]
fn a_convention_plays_a_round_of_an_upload() {
    let server = Server::shared();
    let (id, convention) = (uploaded(upload(server, AMBUSH)), Convention::of(server, 4));
    convention.post("/rounds", &json!({"scenario": id, "draft": true})).send().expect(201);
    let round = convention.post("/rounds/1/start", &json!({})).ok();
    let scenarios = round["tables"].list().iter().map(|table| convention.game(table).public_view()["scenario"].take());
    assert_eq!(scenarios.collect::<Vec<_>>(), [json!(id), json!(id)]);
}
