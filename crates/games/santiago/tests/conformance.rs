//! The conformance suite.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

use sandtable_api::Event;
use sandtable_conformance::{Enlarger, Secret, conformance};
use serde_json::{Value, json};

conformance!(
    sandtable_santiago::MODULE,
    secrets: SECRETS,
    max_path: 20,
    rare_rolls: &["santiago.collision"],
    enlarge: enlarge,
    games_against_random: 1,
);

const SECRETS: &[Secret] = &[
    Secret {
        name: "Spanish pellets",
        owner: Some("spanish"),
        alter: |saved| add_pellets(saved, "spanish"),
        is_revealed_by: cuts_a_salvo_short,
    },
    Secret {
        name: "American pellets",
        owner: Some("american"),
        alter: |saved| add_pellets(saved, "american"),
        is_revealed_by: cuts_a_salvo_short,
    },
];

/// Every shot is public, so the salvo that uses up a potato may be seen to stop early.
fn cuts_a_salvo_short(event: &Event) -> bool {
    event.kind == "spent"
}

fn add_pellets(saved: &mut Value, side: &str) {
    for potato in saved["state"]["potatoes"].as_array_mut().unwrap().iter_mut().filter(|potato| potato["side"] == side)
    {
        potato["pellets"] = json!(potato["pellets"].as_u64().unwrap() + 7);
    }
}

fn enlarge(file: &mut toml::Value) {
    let tools = Enlarger { ranges: &["pellets"], ..Enlarger::default() };
    tools.stretch(file, 2.0);
    tools.repeat(&mut file["setup"]["ships"], |copy| [-copy * 16.0, 200.0]);
}
