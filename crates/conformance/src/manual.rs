//! Holds a game to its page in `docs/rules`: every roll happens, and every rule has a test.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use sandtable_api::{Event, Level};
use walkdir::WalkDir;

use crate::Suite;
use crate::cases::{Played, examine_games, matchup, option_settings, seeds};
use crate::suite::repository;

/// A row of a page's Rolls table.
struct Roll {
    /// Their number and sides, where the page fixes them and does not describe them in words.
    dice: Option<(usize, u32)>,
    outcomes: Vec<String>,
}

pub(crate) fn in_backticks(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('`').skip(1).step_by(2))
}

/// By rule id.
fn rolls_table(page: &str) -> BTreeMap<String, Roll> {
    let is_heading = |line: &&str| line.starts_with('#');
    let section = page.lines().skip_while(|line| !(is_heading(line) && line.ends_with("# Rolls"))).skip(1);
    let mut rolls = BTreeMap::new();
    for row in section.take_while(|line| !is_heading(line)) {
        let [_, rules, dice, outcomes, ..] = row.split('|').collect::<Vec<_>>()[..] else { continue };
        for rule in in_backticks(rules).filter(|rule| rule.contains('.')) {
            let outcomes = in_backticks(outcomes).filter(|word| *word != "needs").map(String::from).collect();
            rolls.insert(rule.into(), Roll { dice: fixed_dice(dice), outcomes });
        }
    }
    assert!(!rolls.is_empty(), "the page has no table under the heading Rolls");
    rolls
}

/// Reads "D6" or "2D6", which a comma and a remark may follow.
fn fixed_dice(cell: &str) -> Option<(usize, u32)> {
    let (count, sides) = cell.split(',').next()?.trim().split_once('D')?;
    Some((if count.is_empty() { 1 } else { count.parse().ok()? }, sides.parse().ok()?))
}

fn rolls_made(played: &Played) -> impl Iterator<Item = (&str, &Event)> {
    let rolls = played.record.steps.iter().flat_map(|step| &step.events).filter(|event| event.kind == "roll");
    rolls.map(|roll| (roll.rule.as_ref().unwrap().as_str(), roll))
}

pub(crate) fn rolls_are_as_the_page_says(suite: &Suite, played: &Played) {
    let table = rolls_table(&suite.page());
    for (rule, roll) in rolls_made(played) {
        let Some(Roll { dice, outcomes }) = table.get(rule) else { continue };
        let outcome = roll.outcome.as_ref().unwrap().to_string();
        assert!(outcomes.contains(&outcome), "{rule} gives {outcome:?}, but its page allows only {outcomes:?}");
        let (count, sides) = (roll.dice.len(), roll.sides.unwrap());
        assert!(dice.is_none_or(|dice| dice == (count, sides)), "{rule} rolls {count}D{sides}, unlike its page");
    }
}

pub fn every_roll_on_a_page_happens_in_simulated_games(suite: &Suite) {
    use Level::{Random, Recruit};
    const MAX_SEEDS: u64 = 30;
    for scenario in suite.scenarios() {
        let mut unseen: BTreeSet<String> = rolls_table(&suite.page()).into_keys().collect();
        unseen.retain(|rule| !suite.rare_rolls.contains(&rule.as_str()));
        let settings = option_settings(scenario);
        let first = seeds(1).start;
        for (seed, settings) in (first..).zip(settings.iter().cycle()).take(MAX_SEEDS as usize) {
            let others: &[Level] = [&[Random][..], &[Recruit, Random], &[Random, Recruit]][(seed % 3) as usize];
            let matchups = [&[Recruit], others].map(|levels| matchup(scenario, settings, levels));
            let seen = examine_games(&matchups, seed..seed + 1, |played| {
                rolls_are_as_the_page_says(suite, played);
                rolls_made(played).map(|(rule, _)| rule.to_string()).collect::<BTreeSet<_>>()
            });
            unseen.retain(|rule| seen.iter().all(|rules| !rules.contains(rule)));
            if unseen.is_empty() {
                break;
            }
        }
        assert!(unseen.is_empty(), "{MAX_SEEDS} seeds from {first} never roll {unseen:?}");
    }
}

pub fn every_rule_on_a_page_has_a_test_that_names_it(suite: &Suite) {
    let files = WalkDir::new(repository().join("crates")).into_iter().map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let comments: String = sources.map(|path| comments_on_tests(&fs::read_to_string(path).unwrap())).collect();
    let ruleset = suite.module().ruleset;
    let (on_page, tested) = (rule_ids(ruleset, &suite.page()), rule_ids(ruleset, &comments));
    assert!(!on_page.is_empty(), "the page of {ruleset} names no rule");
    let untested: Vec<_> = on_page.difference(&tested).collect();
    assert!(untested.is_empty(), "no test's doc comment names {untested:?}");
}

/// A roll's suffix, as in `GAME.fire.damage`, is no part of its rule's id.
fn rule_ids(ruleset: &str, text: &str) -> BTreeSet<String> {
    let names = in_backticks(text).filter_map(|id| id.strip_prefix(ruleset)?.strip_prefix('.')?.split('.').next());
    let is_name = |name: &&str| name.starts_with(|letter: char| letter.is_ascii_lowercase());
    names.filter(is_name).map(|name| format!("{ruleset}.{name}")).collect()
}

fn comments_on_tests(source: &str) -> String {
    let (mut comments, mut pending) = (String::new(), String::new());
    for line in source.lines().map(str::trim) {
        match line {
            "#[test]" => comments += &std::mem::take(&mut pending),
            _ if line.starts_with("///") => pending.extend([line, "\n"]),
            _ => pending.clear(),
        }
    }
    comments
}

#[test]
fn only_the_doc_comment_of_a_test_counts_as_naming_a_rule() {
    let source = "/// `a.code`\nfn code() {}\n/// `a.one` and `b.other`\n/// `a.two.roll`\n#[test]\nfn test() {}";
    assert_eq!(rule_ids("a", &comments_on_tests(source)), ["a.one", "a.two"].map(String::from).into());
}
