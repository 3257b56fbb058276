//! Choosing a game's options.

use sandtable_api::{OptionValue, Settings};
use serde_json::{Value, json};

use super::Sitting;
use crate::engine::{OptionSpec, Options, Rejection};

const OFFERED: [OptionSpec; 2] = [
    OptionSpec { name: "fog", text: "Shortens sight.", words: &[] },
    OptionSpec { name: "season", text: "The time of year.", words: &["summer", "winter"] },
];

fn settle(chosen: Value) -> Result<Options, Rejection> {
    Options::settle(&OFFERED.iter().map(OptionSpec::describe).collect(), &serde_json::from_value(chosen).unwrap())
}

#[test]
fn an_option_that_is_left_out_has_its_default() {
    assert_eq!(json!(settle(json!({})).unwrap()), json!({"fog": false, "season": "summer"}));
    let chosen = settle(json!({"fog": true, "season": "winter"})).unwrap();
    assert!(chosen.is_on("fog") && chosen.is("season", "winter") && !chosen.is("season", "summer"));
}

#[test]
fn a_wrong_option_is_told_what_would_work() {
    for (chosen, detail) in [
        (json!({"rain": true}), "There is no option \"rain\"; there are fog and season."),
        (json!({"fog": "true"}), "The option fog takes false or true."),
        (json!({"season": true}), "The option season takes summer or winter."),
    ] {
        assert_eq!(settle(chosen).err().unwrap().detail, detail);
    }
}

#[test]
fn a_game_with_no_options_refuses_any() {
    let settings = Settings { options: [("fog".into(), OptionValue::Flag(true))].into(), ..Settings::default() };
    let error = &Sitting::try_new(&settings).err().unwrap().errors[0];
    assert_eq!((&*error.pointer, &*error.detail), ("/options", "This scenario has no options; leave them out."));
}
