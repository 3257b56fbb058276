//! The game's orders as text: the table on its page, the printer and the parser.

pub mod fuzz;
pub mod in_play;
pub mod printing;

use sandtable_api::Time;
use sandtable_rules::Scenario;
use sandtable_rules::engine::{Language, OrderSchemas, Verb};
use serde_json::{Value, json};

use crate::Suite;
use crate::cases::opening;
use crate::manual::in_backticks;

const TABLE_HEADING: &str = "| As text | Example | JSON fields |";

/// A row of the page's table of orders.
struct Row<'a> {
    form: &'a str,
    examples: Vec<&'a str>,
    fields: Vec<&'a str>,
}

fn rows(page: &str) -> Vec<Row<'_>> {
    let table = page.lines().skip_while(|line| !line.starts_with(TABLE_HEADING)).skip(2);
    let rows = table.take_while(|line| line.starts_with('|')).map(|line| {
        let mut cells = line.split('|').skip(1).map(|cell| in_backticks(cell).collect::<Vec<_>>());
        let [form, examples, fields] = [(); 3].map(|()| cells.next().unwrap_or_default());
        Row { form: form.first().unwrap_or(&""), examples, fields }
    });
    rows.collect()
}

/// That of the first seat to be asked.
fn language(scenario: &Scenario) -> Language {
    let game = opening(scenario);
    game.language(&game.waiting_for()[0], Time::default()).unwrap()
}

/// The orders that text stands for, whether or not the rules allow them.
#[track_caller]
fn read(language: &Language, text: &str) -> Value {
    let orders: Result<Vec<_>, _> = language.read_each(text).collect();
    json!(orders.unwrap_or_else(|mistake| panic!("{text:?}: {mistake}")))
}

/// The schema of each type of order.
fn order_types(schemas: &OrderSchemas) -> &[Value] {
    schemas.all[&schemas.name]["oneOf"].as_array().expect("`Action` is an enum that is tagged by `type`")
}

fn kind_of(schema: &Value) -> &str {
    schema["properties"]["type"]["enum"][0].as_str().unwrap()
}

pub fn the_page_has_the_form_and_fields_of_every_order_and_examples_that_read(suite: &Suite) {
    let (page, verbs, language) = (suite.page(), suite.module().verbs, language(&suite.scenarios()[0]));
    let (rows, forms) = (rows(&page), verbs.iter().map(Verb::to_string).collect::<Vec<_>>());
    let written: Vec<&str> = rows.iter().map(|row| row.form).collect();
    assert_eq!(written, forms, "the page needs a row for each verb, in a table that begins {TABLE_HEADING:?}");
    for (verb, Row { form, examples, fields }) in verbs.iter().zip(rows) {
        assert_eq!(fields, verb.terms.iter().map(|term| term.field).collect::<Vec<_>>(), "the fields of {form}");
        assert!(!examples.is_empty(), "{form} has no example");
        examples
            .into_iter()
            .for_each(|example| assert_eq!(read(&language, example)[0]["type"], verb.kind(), "{example}"));
    }
}
