//! What somebody who writes a scenario for the game relies on: its schema, its keys in the manual, and checks on names.

use std::fs;

use sandtable_api::{GameId, You};
use serde_json::Value;

use crate::Suite;
use crate::cases::opening;
use crate::suite::{read, repository};

/// Loading one runs no checks.
pub fn the_built_in_scenarios_pass_their_checks(suite: &Suite) {
    for (id, toml) in suite.module().scenarios {
        assert_eq!(suite.check(id, toml).warnings(), [], "{id}");
    }
}

pub fn the_committed_schema_is_current(suite: &Suite) {
    let (ruleset, schema) = (suite.module().ruleset, format!("{:#}\n", suite.module().schema()));
    let path = repository().join(format!("scenarios/schemas/{ruleset}.json"));
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(&path, &schema).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|committed| committed == schema);
    assert!(is_current, "run `UPDATE_SCHEMAS=1 cargo test -p sandtable-{ruleset} schema`, and commit the file");
}

pub fn the_manual_names_every_key_and_word_of_a_scenario(suite: &Suite) {
    fn gather(schema: &Value, words: &mut Vec<String>) {
        words.extend(schema["enum"].as_array().into_iter().flatten().map(|word| word.as_str().unwrap().to_string()));
        schema.get("items").into_iter().for_each(|items| gather(items, words));
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            words.push(key.clone());
            gather(property, words);
        }
    }
    let (manual, mut words) = (read("docs/scenarios.md") + &suite.page(), Vec::new());
    gather(suite.module().schema(), &mut words);
    assert!(words.len() > 40, "{words:?}");
    words.retain(|word| !manual.contains(&format!("`{word}`")));
    assert!(words.is_empty(), "the rule page must explain these keys and words, each in backticks: {words:?}");
}

pub fn a_formation_or_a_piece_has_a_name_of_1_to_80_plain_characters(suite: &Suite) {
    for scenario in suite.scenarios() {
        let (id, game) = (scenario.id(), opening(scenario));
        let mut pieces = game.view(GameId::default(), &You::Spectator).pieces.into_values().map(|piece| piece.name);
        let written = |name: &String| scenario.toml().contains(&format!("= \"{name}\""));
        let mut formations = scenario.details().formations.iter().map(|formation| formation.name.clone());
        let names: Vec<String> = formations.find(written).into_iter().chain(pieces.find(written)).collect();
        assert!(!names.is_empty(), "{id} names no formation and no piece");
        for name in names {
            let renamed = |new: &str| {
                suite
                    .module()
                    .check(id.clone(), &scenario.toml().replace(&format!("\"{name}\""), &format!("\"{new}\"")))
            };
            assert!(renamed(&"é".repeat(80)).is_ok(), "{id}: {name}");
            for (bad, hint) in [(&*"é".repeat(81), "this one has 81"), (" ", "has 0"), ("a\\nb", "control characters")]
            {
                let mistake = renamed(bad).err().unwrap_or_else(|| panic!("{id}: {name} can be {bad:?}")).to_string();
                assert!(mistake.contains("` will not do") && mistake.contains(hint), "{id}: {mistake}");
            }
        }
    }
}
