//! A name must have something visible in it, though release 0.1.0 stored some that do not.

use crate::harness::*;

const SCENARIO: &str = include_str!("../scenarios/examples/ford-at-anse-noire.toml");
/// A zero-width space, a Hangul filler, an empty Braille cell, joiners round a space, a variation selector with a tag,
/// and a lone accent.
const BLANK: [&str; 6] = ["\u{200b}", "\u{3164}", "\u{2800}", "\u{200d} \u{2060}", "\u{fe0f}\u{e0041}", "\u{301}"];

fn scenario_called(name: &str) -> String {
    let line = SCENARIO.lines().find(|line| line.starts_with("name = ")).unwrap();
    SCENARIO.replacen(line, &format!("name = \"{name}\""), 1)
}

#[test]
fn a_name_with_nothing_visible_is_refused_everywhere() {
    let server = Server::shared();
    let game = Game::create(server, &json!({"scenario": HOUTER}));
    let convention = Convention::of(server, 2);
    let before = (game.public_view(), convention.view());
    for name in BLANK {
        let named = json!({"name": name});
        let seats = json!([{"side": CONFEDERATE}, {"side": UNION, "name": name}]);
        for (request, pointer) in [
            (server.post("/v1/games").json(&json!({"scenario": HOUTER, "name": name})), "/name"),
            (server.post("/v1/games").json(&json!({"scenario": HOUTER, "seats": seats})), "/seats/1/name"),
            (game.join(game.invite(UNION), name), "/name"),
            (game.request("PATCH", "").token(game.host()).json(&named), "/name"),
            (game.request("PATCH", "/seats/union").token(game.host()).json(&named), "/name"),
            (server.post("/v1/conventions").json(&named), "/name"),
            (convention.post("/players", &named), "/name"),
            (convention.organise("PATCH", "/players/p1").json(&named), "/name"),
            (convention.roster(format!("Name,Club\nAnn,York\n{name},Hull")), "/rows/3"),
            (server.post("/v1/scenarios").body("application/toml", scenario_called(name)), "/lines/"),
        ] {
            let problem = request.refused(422);
            assert!(problem["errors"][0]["pointer"].text().starts_with(pointer), "{name:?}: {problem}");
        }
        Database::shared().run(&["key", "create", name]).failed(&["invisible"]);
    }
    assert_eq!((game.public_view(), convention.view()), before);
}

#[test]
fn invisible_characters_may_be_part_of_a_name() {
    let server = Server::shared();
    for name in ["👩\u{200d}🚀", "علی\u{200c}رضا", "Zoe\u{308}", "?"] {
        assert_eq!(Game::create(server, &json!({"scenario": HOUTER, "name": name})).public_view()["name"], name);
    }
}

#[test]
fn a_scenario_file_with_a_blank_name_still_opens() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, scenario_called(BLANK[0])).unwrap();
    let checked = run(&["scenario", "check", file.path().to_str().unwrap()]);
    assert!(checked.stderr.contains("A server would refuse this upload: line"), "{checked:?}");
    assert!(checked.succeeded().contains("can be played"));
}

/// Release 0.1.0 made this backup. Its upload, its game, that game's seats, its convention and player `p1` all have
/// blank names.
#[test]
fn blank_names_that_were_stored_still_load_and_play() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples");
    let held: Value = serde_json::from_slice(&std::fs::read(format!("{folder}/blank-names.json")).unwrap()).unwrap();
    let database = Database::empty();
    database.run(&["restore", &format!("{folder}/blank-names.backup")]).succeeded();
    let server = Server::on(&database, &[]);

    let game = Game::from_reply(&server, held["game"].clone());
    game.post("/concede").token(held["game"]["seats"][0]["token"].text()).ok();
    assert_eq!(game.public_view()["name"], BLANK[1]);
    verify(&game.get("/record").send().body).succeeded();

    let convention = Convention::from_reply(&server, &held["convention"]);
    convention.post("/rounds", &json!({"scenario": held["upload"]})).send().expect(201);
    let dropped = convention.organise("PATCH", "/players/p1").json(&json!({"dropped": true})).ok();
    assert_eq!((dropped["name"].text(), &dropped["dropped"]), (BLANK[1], &json!(true)));
}
