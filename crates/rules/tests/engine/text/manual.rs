//! Holds `docs/text-orders.md` to the parser.

use sandtable_api::Time;

use super::Desk;
use crate::engine::Scenario;

const PAGE: &str = include_str!("../../../../../../docs/text-orders.md");

/// Each row of a game's table: an order's form, and its examples.
pub(super) fn rows(scenario: &str) -> Vec<(&'static str, Vec<&'static str>)> {
    let link = format!("](rules/{scenario}.md)");
    let section = PAGE.lines().skip_while(|line| !(line.starts_with("## ") && line.ends_with(&link))).skip(1);
    let rows = section.take_while(|line| !line.starts_with('#')).filter(|line| line.starts_with("| `"));
    let row = |line: &'static str| {
        let mut code = line.split('`').skip(1).step_by(2);
        (code.next().unwrap(), code.collect())
    };
    rows.map(row).collect()
}

#[test]
fn each_games_table_has_the_form_of_every_order_and_examples_that_read() {
    for scenario in Scenario::built_in_ids() {
        let (desk, rows) = (Desk::at(scenario), rows(scenario));
        let forms: Vec<String> = desk.language.verbs.iter().map(ToString::to_string).collect();
        assert_eq!(rows.iter().map(|(form, _)| *form).collect::<Vec<_>>(), forms, "{scenario}");
        for (verb, (form, examples)) in desk.language.verbs.iter().zip(rows) {
            assert!(!examples.is_empty(), "{form}");
            examples
                .into_iter()
                .for_each(|example| assert_eq!(desk.read(example)[0]["type"], verb.kind(), "{example}"));
        }
    }
}

#[test]
fn the_opening_example_reads_and_the_mistake_is_as_quoted() {
    let desk = Desk::in_houter();
    assert_eq!(desk.read(PAGE.split("```").nth(1).unwrap()).as_array().unwrap().len(), 3);
    let prompt = desk.game.prompt(&desk.seat).unwrap().id;
    let refusal = desk.game.read_text(&desk.seat, &prompt, "train move\n4-va lod train", Time::default()).unwrap_err();
    assert!(PAGE.contains(&format!("\n> {}\n", refusal.errors[0].detail)), "{refusal:?}");
}
