//! The conformance suite.

use sandtable_conformance::{Enlarger, Secret, conformance};
use serde_json::json;

conformance!(
    sandtable_belmont::MODULE,
    secrets: &[CARDS_TO_COME],
    max_path: 20,
    enlarge: |file| Enlarger { uncopied_kinds: &["general"], ..Enlarger::default() }.in_a_row(file, &["formations"]),
    games_against_random: 1,
);

const CARDS_TO_COME: Secret = Secret {
    name: "the cards to come",
    owner: None,
    alter: |saved| saved["ledger"]["dice"]["drawn"]["belmont.deck.draw"] = json!(1_000),
    is_revealed_by: |event| event.kind == "card",
};
