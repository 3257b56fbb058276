//! Fuzzes the reading of scenario files. Whatever passes the check must be played to its end.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;
use sandtable_api::Level;
use sandtable_bots::Simulation;
use sandtable_rules::Scenario;
use toml::{Table, Value};

use crate::Suite;
use crate::cases::{matchup, option_settings, seeds};

const MAX_CHANGES: usize = 8;
/// A change that the check refuses is taken back, and another is tried.
const MAX_TRIES: usize = 16;
const ODD_NUMBERS: [f64; 14] = [0.0, 0.01, 0.5, 1.0, 2.0, 3.0, 12.0, 24.0, 100.0, 240.0, 2000.0, 1e4, -1.0, 4e9];
const ODD_WORDS: [&str; 3] = ["", "x", "É <b>&\""];

fn files(of: &[Scenario]) -> Vec<String> {
    of.iter().map(|scenario| scenario.toml().into()).collect()
}

/// The scenarios on the rule page, in which a change tells more and a game is quick, or else the built-in ones.
fn small(suite: &Suite) -> Vec<String> {
    let on_the_page = suite.scenarios_on_the_page();
    files(if on_the_page.is_empty() { suite.scenarios() } else { &on_the_page })
}

/// Runs `trial` on every file with every seed, and fails with those on which it panicked.
fn try_each(files: &[String], quick: u64, trial: impl Fn(&str, u64) + Sync) {
    let cases: Vec<_> = seeds(quick).flat_map(|seed| files.iter().map(move |file| (file, seed))).collect();
    let fails = |(file, seed): &(&String, u64)| catch_unwind(AssertUnwindSafe(|| trial(file, *seed))).is_err();
    let name = |(file, seed): (&String, u64)| format!("{}, seed {seed}", file.parse::<Table>().unwrap()["name"]);
    let failures: Vec<String> = cases.into_par_iter().with_max_len(1).filter(fails).map(name).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

/// A refusal must name a line that the file has.
fn check(suite: &Suite, file: &[u8]) -> Option<Scenario> {
    let lines = 1..=1 + file.iter().filter(|byte| **byte == b'\n').count();
    let checked = suite.catalogue.check("fuzzed".into(), file).inspect_err(|mistakes| {
        let is_clear = mistakes.iter().all(|each| lines.contains(&each.line) && !each.detail.is_empty());
        assert!(is_clear && !mistakes.is_empty(), "{mistakes:?}");
    });
    checked.ok()
}

fn play(scenario: &Scenario, levels: &[Level], seed: u64) {
    let settings = option_settings(scenario);
    let matchup = matchup(scenario, &settings[seed as usize % settings.len()], levels);
    let played = catch_unwind(AssertUnwindSafe(|| Simulation::new(&matchup, seed)?.play_out()));
    assert!(matches!(played, Ok(Ok(()))), "{levels:?}, seed {seed}: {played:?} in\n{}", scenario.toml());
}

/// Every value within `value`, as the steps that lead to it.
fn paths(value: &Value, path: &[String]) -> Vec<Vec<String>> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Table(table) => table.iter().map(|(key, part)| (key.clone(), part)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, part)| (index.to_string(), part)).collect(),
        _ => Vec::new(),
    };
    let within = |(step, part): (String, &Value)| {
        let path = [path, std::slice::from_ref(&step)].concat();
        paths(part, &path).into_iter().chain([path])
    };
    parts.into_iter().flat_map(within).collect()
}

fn at<'a>(file: &'a mut Value, path: &[String]) -> &'a mut Value {
    path.iter().fold(file, |value, step| match value {
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        table => &mut table[step.as_str()],
    })
}

/// Changes one value. Each key is as likely as any other, or nearly every change would be to a point.
fn change(suite: &Suite, file: &mut Value, rng: &mut ChaCha20Rng) {
    let key = |path: &Vec<String>| path.iter().rfind(|step| step.parse::<usize>().is_err()).cloned();
    let all = paths(file, &[]);
    let keys: std::collections::BTreeSet<_> = all.iter().map(key).collect();
    let chosen = keys.into_iter().choose(rng).unwrap();
    let alike: Vec<&Vec<String>> = all.iter().filter(|path| key(path) == chosen).collect();
    let path = *alike.choose(rng).unwrap();
    let donor = if rng.random_bool(0.8) { *alike.choose(rng).unwrap() } else { all.choose(rng).unwrap() };
    let donor = at(file, donor).clone();
    let (last, above) = path.split_last().unwrap();
    match (rng.random_range(0..10), at(file, above)) {
        (0, Value::Table(table)) => _ = table.remove(last),
        (0 | 1, Value::Array(items)) => _ = items.remove(last.parse().unwrap()),
        (2, _) => *at(file, path) = donor,
        _ => vary(suite, at(file, path), donor, rng),
    }
}

fn vary(suite: &Suite, value: &mut Value, donor: Value, rng: &mut ChaCha20Rng) {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match (value, number) {
        (value, Some(number)) => {
            *value = Value::Float(match rng.random_range(0..3) {
                0 => *ODD_NUMBERS.choose(rng).unwrap(),
                1 => (number * rng.random_range(0.0..3.0_f64)).round(),
                _ => number + f64::from(rng.random_range(-8..=8_i32)),
            });
        }
        (Value::Boolean(flag), _) => *flag = !*flag,
        (Value::Array(items), _) if !items.is_empty() && rng.random_bool(0.5) => {
            let mut copy = items.choose(rng).unwrap().clone();
            if let Some(Value::String(id)) = copy.get_mut("id") {
                id.push('x');
            }
            copy.get_mut("at").into_iter().for_each(|point| shift(point, rng));
            items.push(copy);
        }
        (list @ Value::Array(_), _) => shift(list, rng),
        (word @ Value::String(_), _) if rng.random_bool(0.3) => {
            *word = (*ODD_WORDS.iter().chain(suite.reserved_ids).choose(rng).unwrap()).into()
        }
        (value, _) => *value = donor,
    }
}

/// Moves a point, or each of a list of points.
fn shift(value: &mut Value, rng: &mut ChaCha20Rng) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| shift(item, rng)),
        Value::Integer(whole) => *whole += rng.random_range(-6..=6_i64),
        Value::Float(number) => *number += rng.random_range(-6.0..6.0_f64),
        _ => {}
    }
}

/// As many changes as the check will take.
fn mutant(suite: &Suite, toml: &str, seed: u64) -> Scenario {
    let (mut file, rng) = (Value::Table(toml.parse().unwrap()), &mut ChaCha20Rng::seed_from_u64(seed));
    let mut passed = Vec::new();
    for tried in 0.. {
        if passed.len() == MAX_CHANGES || (tried >= MAX_TRIES && !passed.is_empty()) {
            break;
        }
        let mut changed = file.clone();
        change(suite, &mut changed, rng);
        if changed != file
            && let Some(scenario) = check(suite, toml::to_string(&changed).unwrap().as_bytes())
        {
            file = changed;
            passed.push(scenario);
        }
    }
    passed.pop().unwrap()
}

pub fn whatever_passes_the_check_is_played_to_the_end_at_random(suite: &Suite) {
    let trial = |toml: &str, seed| play(&mutant(suite, toml, seed), &[Level::Random], seed);
    try_each(&[small(suite), files(&suite.examples())].concat(), 6, trial);
    try_each(&files(suite.scenarios()), 1, trial);
}

pub fn whatever_passes_the_check_is_played_to_the_end_by_the_recruit_and_the_veteran(suite: &Suite) {
    try_each(&[small(suite), files(&suite.examples())].concat(), 2, |toml, seed| {
        let levels = if seed % 2 == 0 { [Level::Recruit, Level::Veteran] } else { [Level::Veteran, Level::Recruit] };
        play(&mutant(suite, toml, seed), &levels, seed);
    });
}

pub fn a_file_with_many_mistakes_or_garbled_text_is_refused_by_line_or_else_plays(suite: &Suite) {
    const SCRAPS: [&[u8]; 12] = [b"", b"\n", b"[", b"]", b"{", b"\"", b"=", b",", b".", b"nan", b"\xff", b"\r"];
    try_each(&small(suite), 30, |toml, seed| {
        let (mut file, rng) = (Value::Table(toml.parse().unwrap()), &mut ChaCha20Rng::seed_from_u64(seed));
        (0..12).for_each(|_| change(suite, &mut file, rng));
        let mut garbled = toml.as_bytes().to_vec();
        for _ in 0..3 {
            let start = rng.random_range(0..garbled.len() - 4);
            garbled.splice(start..start + rng.random_range(0..4_usize), SCRAPS.choose(rng).unwrap().iter().copied());
        }
        for scenario in
            [toml::to_string(&file).unwrap().as_bytes(), &garbled].into_iter().filter_map(|file| check(suite, file))
        {
            play(&scenario, &[Level::Random], seed);
        }
    });
}
