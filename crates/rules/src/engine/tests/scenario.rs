//! Reading scenario files.

use super::houter;
use crate::engine::{Scenario, ScenarioError};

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
        ("format = 1", "", "missing field `format`"),
        ("format = 1", "format = 0", "format 1"),
        ("format = 1", "format = 1\nauthor = 'A'", "unknown field `author`"),
        ("[briefing]", "[briefing]\nprussia = 'Watch.'", "\"prussia\", but the sides are confederate and union"),
        ("\"woods\"", "\"swamp\"", "`woods`"),
        ("width = 72", "width = 7", "each side of the table must be from 12\""),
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
    assert!(Scenario::built_in_ids().all(|id| *Scenario::built_in(id).unwrap().id() == id));
    assert!(Scenario::built_in("waterloo").is_none());
}
