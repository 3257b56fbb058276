//! Reading scenario files.

use sandtable_api::{GameId, Input, Settings, Time, You};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::{Game, Scenario, ScenarioError, Seed};

use super::houter;

fn parse(toml: &str) -> Result<Scenario, ScenarioError> {
    CATALOGUE.check(houter().id().clone(), toml.as_bytes()).map_err(ScenarioError::Mistakes)
}

/// What is said of Houter Junction's file when the first `old` in it becomes `new`.
fn mistake(old: &str, new: &str) -> String {
    assert!(houter().toml().contains(old), "the file has no {old:?}");
    parse(&houter().toml().replacen(old, new, 1)).err().unwrap().to_string()
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let toml = format!("\u{feff}{}", houter().toml().replace('\n', "\r\n"));
    for scenario in [parse(&toml), CATALOGUE.load(houter().id().clone(), &toml)].map(Result::unwrap) {
        assert_eq!((scenario.details(), scenario.toml()), (houter().details(), houter().toml()));
    }
}

#[test]
fn a_newer_format_is_recognised_whatever_its_layout() {
    assert!(matches!(
        CATALOGUE.load("newer".into(), "format = 2\n[rules]\nid = 'houter'"),
        Err(ScenarioError::NewerFormat(2))
    ));
}

#[test]
fn a_mistake_in_a_file_is_named() {
    for (old, new, hint) in [
        ("ruleset = \"houter\"", "ruleset = \"chess\"", "there is no ruleset \"chess\"; this release has"),
        ("name = \"Houter Junction\"", "name = \" \"", "`name` will not do. A name has 1 to 80 characters"),
        ("format = 1", "", "the file has no `format`; add it, as 1"),
        ("format = 1", "format = 0", "`format` is 0; it must be 1"),
        ("format = 1", "format = 1\nauthor = 'A'", "line 2: unknown key \"author\" in the file"),
        ("[briefing]", "[briefing]\nprussia = 'Watch.'", "the keys here are confederate and union"),
        ("\"woods\"", "\"swamp\"", "or \"woods\""),
        ("width = 72", "width = 72,5", "write a decimal with a point"),
        ("width = 2.5", "width = 2,5", "write a decimal with a point"),
        ("[21, 14.5]", "[21, 14,5]", "`at` is a list of 3 values, not 2; write a decimal with a point"),
        ("width = 72", "width = 7", "`width` is 7\"; it must be from 12\""),
    ] {
        let mistake = mistake(old, new);
        assert!(mistake.contains(hint), "{new}: {mistake}");
    }
}

#[test]
fn a_mistake_of_syntax_gives_its_line() {
    assert!(parse("format = 1\n\nruleset = houter\n").err().unwrap().to_string().starts_with("line 3: "));
}

#[test]
fn only_the_listed_scenarios_are_built_in() {
    assert!(CATALOGUE.built_in_ids().all(|id| *CATALOGUE.built_in(id).unwrap().id() == id));
    assert!(CATALOGUE.built_in("waterloo").is_none());
}

#[test]
fn a_stored_scenario_that_fails_todays_checks_still_loads_and_plays() {
    let overlap = ("at = [5, 33]", "at = [8, 33]");
    let faults =
        [overlap, ("Black Watch Centre Company", &"long ".repeat(20)), ("format = 1", "format = 1\nauthor = 'A'")];
    for (old, new) in faults {
        let toml = CATALOGUE.built_in("belmont-island").unwrap().toml().replace(old, new);
        assert!(parse(&toml).is_err(), "{new} passes the checks");
        let (scenario, now) = (CATALOGUE.load("stored".into(), &toml).unwrap(), Time::default());
        let mut game = Game::create(&scenario, &Settings::default(), Seed::from_bytes([1; 32]), now).unwrap().game;
        while let Some(seat) = game.waiting_for().pop() {
            let prompt = game.prompt(&seat).unwrap().id;
            game = game.step(&Input::Orders { seat, prompt, orders: Some(Vec::new()), ready: true }, now).unwrap().game;
        }
        assert!(game.result().is_some(), "{new}");
    }
}

#[test]
fn a_stored_scenario_may_write_a_whole_number_with_a_point() {
    let toml = houter().toml().replace("last = 16", "last = 6.0");
    let (scenario, seed) = (CATALOGUE.load("stored".into(), &toml).unwrap(), Seed::from_bytes([1; 32]));
    let game = Game::create(&scenario, &Settings::default(), seed, Time::default()).unwrap().game;
    assert_eq!(game.view(GameId::default(), &You::Spectator).last_turn, Some(6));
}
