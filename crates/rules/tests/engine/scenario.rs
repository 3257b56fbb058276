//! Reading scenario files.

use sandtable_api::{GameId, Settings, Time, You};

use super::houter;
use crate::engine::{Game, Scenario, ScenarioError, Seed};

fn parse(toml: &str) -> Result<Scenario, ScenarioError> {
    Scenario::parse(houter().id().clone(), toml)
}

/// What is said of Houter Junction's file when the first `old` in it becomes `new`.
fn mistake(old: &str, new: &str) -> String {
    assert!(houter().toml().contains(old), "the file has no {old:?}");
    parse(&houter().toml().replacen(old, new, 1)).err().unwrap().to_string()
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let scenario = parse(&format!("\u{feff}{}", houter().toml().replace('\n', "\r\n"))).unwrap();
    assert_eq!((scenario.details(), scenario.toml()), (houter().details(), houter().toml()));
}

#[test]
fn a_newer_format_is_recognised_whatever_its_layout() {
    assert!(matches!(parse("format = 2\n[rules]\nid = 'houter'"), Err(ScenarioError::NewerFormat(2))));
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
fn in_every_game_a_formation_or_a_piece_has_a_name_of_1_to_80_plain_characters() {
    for id in Scenario::built_in_ids() {
        let scenario = Scenario::built_in(id).unwrap();
        let game =
            Game::create(&scenario, &Settings::default(), Seed::from_bytes([1; 32]), Time::default()).unwrap().game;
        let mut pieces = game.view(GameId::default(), &You::Spectator).pieces.into_values().map(|piece| piece.name);
        let written = |name: &String| scenario.toml().contains(&format!("= \"{name}\""));
        let mut formations = scenario.details().formations.iter().map(|formation| formation.name.clone());
        for name in [formations.find(written).unwrap(), pieces.find(written).unwrap()] {
            let renamed = |new: &str| parse(&scenario.toml().replace(&format!("\"{name}\""), &format!("\"{new}\"")));
            assert!(renamed(&"é".repeat(80)).is_ok(), "{id}: {name}");
            for (bad, hint) in [(&*"é".repeat(81), "this one has 81"), (" ", "has 0"), ("a\\nb", "control characters")]
            {
                let mistake = renamed(bad).err().unwrap_or_else(|| panic!("{id}: {name} can be {bad:?}")).to_string();
                assert!(mistake.contains("` will not do") && mistake.contains(hint), "{id}: {mistake}");
            }
        }
    }
}

#[test]
fn a_mistake_of_syntax_gives_its_line() {
    assert!(parse("format = 1\n\nruleset = houter\n").err().unwrap().to_string().starts_with("line 3: "));
}

#[test]
fn only_the_listed_scenarios_are_built_in() {
    assert!(Scenario::built_in_ids().all(|id| *Scenario::built_in(id).unwrap().id() == id));
    assert!(Scenario::built_in("waterloo").is_none());
}
