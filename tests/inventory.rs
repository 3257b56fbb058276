//! The operator's commands that list and delete games, uploads and conventions.

use crate::harness::*;

const FORD: &str = include_str!("../scenarios/examples/ford-at-anse-noire.toml");

fn listed(database: &Database, arguments: &[&str]) -> Vec<String> {
    database.run(arguments).succeeded().lines().map(|line| line.split('\t').next().unwrap().into()).collect()
}

#[test]
fn games_are_listed_and_deleted_by_id_age_and_owner_beside_a_running_server() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let key = database.run(&["key", "create", "club bot"]).succeeded();
    let keyed = server.post("/v1/games").token(key.trim()).json(&json!({"scenario": "santiago"})).send().expect(201);
    let (keyed, [finished, idle, revived]) = (Game::from_reply(&server, keyed), [(); 3].map(|()| Game::on(&server)));
    finished.post("/concede").token(finished.token(UNION)).ok();
    database.sql("update steps set at = at - interval '40 days'");
    revived.step();

    let line = database.run(&["game", "list", "--key", "club bot"]).succeeded();
    let fields: Vec<&str> = line.trim().split('\t').collect();
    assert_eq!([fields[0], fields[3], fields[4]], [&keyed.id, "club bot", "playing santiago"]);
    assert!(fields[2].parse::<u32>().unwrap() > 1000);
    assert_eq!(listed(&database, &["game", "list", "--finished"]), [&*finished.id]);
    assert_eq!(listed(&database, &["game", "list", "--older-than", "41"]), [""; 0]);

    let old = ["game", "delete", "--older-than", "30", "--keyless"];
    database.run(&old).failed(&["2 games", "--yes"]);
    database.run(&["game", "delete", &idle.id, "mistyped"]).failed(&["mistyped"]);
    database.run(&["game", "delete", "--key", "nobody", "--yes"]).failed(&["nobody"]);
    assert_eq!(database.run(&["game", "delete", "--yes"]).status, Some(2));
    assert_eq!(listed(&database, &["game", "list"]).len(), 4);

    let mut socket = Socket::open(&idle, idle.token(UNION));
    assert!(database.run(&[&old[..], &["--yes"]].concat()).succeeded().starts_with("Deleted 2 games"));
    assert_eq!(socket.close_code(), 4401);
    idle.get("").refused(404);
    database.run(&["game", "delete", &keyed.id]).succeeded();
    assert_eq!(listed(&database, &["game", "list"]), [&*revived.id]);
}

#[test]
fn a_revoked_keys_uploads_and_an_idle_convention_are_deleted() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let key = database.run(&["key", "create", "gone"]).succeeded();
    let upload = || server.post("/v1/scenarios").body("application/toml", FORD);
    let [keyed, keyless] =
        [upload().token(key.trim()), upload()].map(|it| it.send().expect(201)["id"].text().to_owned());
    database.run(&["key", "revoke", "gone"]).succeeded();
    assert!(database.run(&["upload", "list", &keyed]).succeeded().ends_with("\tgone\tThe Ford at Anse Noire\n"));
    database.run(&["upload", "delete", "--key", "gone", "--yes"]).succeeded();
    assert_eq!(listed(&database, &["upload", "list"]), [&*keyless]);

    let [idle, busy] = [(); 2].map(|()| Convention::of(&server, 4));
    database.sql("update conventions set created_at = now() - interval '40 days'");
    let table = busy.post("/rounds", &json!({"scenario": keyless})).send().expect(201)["tables"][0]["game"].take();
    assert_eq!(listed(&database, &["upload", "list", "--finished"]), [""; 0]);
    database.run(&["game", "delete", table.text()]).failed(&["convention"]);
    database.run(&["convention", "delete", "--older-than", "30", "--yes"]).succeeded();
    idle.request("GET", "").refused(404);
    assert!(database.run(&["convention", "list"]).succeeded().ends_with("\t-\ttables: 2\n"));
    database.run(&["convention", "delete", &busy.id]).succeeded();
    server.get(&format!("/v1/games/{}", table.text())).refused(404);
}
