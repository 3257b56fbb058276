//! `docker-compose.yml`, held against the settings that `serve` has.

use crate::harness::*;

const COMPOSE: &str = include_str!("../docker-compose.yml");
/// The image fixes the address, and Compose brings the database.
const NOT_FOR_COMPOSE: [&str; 4] =
    ["SANDTABLE_LISTEN", "SANDTABLE_DATABASE_URL", "SANDTABLE_DATA_DIR", "SANDTABLE_IGNORE_SYSTEM_POSTGRES"];

/// Those that a block of YAML names.
fn variables(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let entries = block.lines().filter_map(|line| line.trim().split_once(':'));
    entries.filter(|(name, _)| name.starts_with("SANDTABLE_")).map(|(name, value)| (name, value.trim()))
}

#[test]
fn compose_passes_on_every_setting_of_serve() {
    let help = run(&["serve", "--help"]).succeeded();
    let words = help.split(|letter: char| !letter.is_ascii_uppercase() && letter != '_');
    let mut settings = Vec::from_iter(words.filter(|word| word.starts_with("SANDTABLE_")));
    settings.retain(|name| !NOT_FOR_COMPOSE.contains(name));
    settings.sort_unstable();
    settings.dedup();

    let (_, shared) = COMPOSE.split_once("environment: &settings").unwrap();
    let mut passed = Vec::from_iter(variables(shared.split_once("ports:").unwrap().0).map(|(name, _)| name));
    passed.sort_unstable();
    assert_eq!(passed, settings);
    // With no value, Compose takes the user's. A value of ours must bring theirs in.
    for (name, value) in variables(COMPOSE) {
        assert!(value.is_empty() || value.contains(&format!("${{{name}:-")), "{name} is fixed at {value}");
    }
}
