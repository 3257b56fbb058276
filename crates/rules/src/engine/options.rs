//! The options that a ruleset offers, and the values that one game has for them.

use std::collections::BTreeMap;

use sandtable_api::{GameOption, OptionValue, Word};
use serde::{Deserialize, Serialize};

use super::Rejection;
use crate::prose::{all_of, one_of, quoted};

pub struct OptionSpec {
    pub name: &'static str,
    pub text: &'static str,
    /// The words that it takes, the default first. With none it is a flag, off by default.
    pub words: &'static [&'static str],
}

impl OptionSpec {
    pub(super) fn describe(&self) -> (Word, GameOption) {
        let values = match self.words {
            [] => vec![OptionValue::Flag(false), OptionValue::Flag(true)],
            words => words.iter().map(|&word| OptionValue::Word(word.into())).collect(),
        };
        (self.name.into(), GameOption { text: self.text.into(), default: values[0].clone(), values })
    }
}

/// A value for every option of a ruleset.
#[derive(Clone, Serialize, Deserialize)]
pub struct Options(pub(super) BTreeMap<Word, OptionValue>);

impl Options {
    pub(super) fn settle(
        offered: &BTreeMap<Word, GameOption>,
        chosen: &BTreeMap<Word, OptionValue>,
    ) -> Result<Self, Rejection> {
        for (name, value) in chosen {
            let detail = match offered.get(name) {
                Some(option) if option.values.contains(value) => continue,
                Some(option) => format!("The option {name} takes {}.", one_of(&option.values)),
                None if offered.is_empty() => "This scenario has no options; leave them out.".into(),
                None => format!("There is no option {}; there are {}.", quoted(name.as_str()), all_of(offered.keys())),
            };
            return Err(Rejection::field("/options", detail));
        }
        let value = |name, option: &GameOption| chosen.get(name).unwrap_or(&option.default).clone();
        Ok(Self(offered.iter().map(|(name, option)| (name.clone(), value(name, option))).collect()))
    }

    pub fn is_on(&self, flag: &str) -> bool {
        self.0.get(flag) == Some(&OptionValue::Flag(true))
    }

    pub fn is(&self, name: &str, word: &str) -> bool {
        self.0.get(name) == Some(&OptionValue::Word(word.into()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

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
}
