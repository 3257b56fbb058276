//! The four optional rules, and which of them a game uses.

use serde::{Deserialize, Serialize};

use sandtable_rules::engine::{OptionSpec, Options};

const fn flag(name: &'static str, text: &'static str) -> OptionSpec {
    OptionSpec { name, text, words: &[] }
}

const MORALE: OptionSpec = flag("morale", "Each turn, each trooper runs for the table edge on a 6.");
const SNIPERS_CLOSE_IN: OptionSpec = flag("snipers_close_in", "Snipers attack once the cavalry have no ammunition.");
const RESTLESS_SNIPERS: OptionSpec = flag("restless_snipers", "Each turn, each group of snipers attacks on a 6.");
const MOUNTED: OptionSpec = flag("mounted", "The cavalry start mounted, and may shoot their horses for cover.");

pub(super) const OFFERED: &[OptionSpec] = &[MORALE, SNIPERS_CLOSE_IN, RESTLESS_SNIPERS, MOUNTED];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct OptionalRules {
    pub(super) morale: bool,
    pub(super) snipers_close_in: bool,
    pub(super) restless_snipers: bool,
    pub(super) mounted: bool,
}

impl From<&Options> for OptionalRules {
    fn from(options: &Options) -> Self {
        Self {
            morale: options.is_on(MORALE.name),
            snipers_close_in: options.is_on(SNIPERS_CLOSE_IN.name),
            restless_snipers: options.is_on(RESTLESS_SNIPERS.name),
            mounted: options.is_on(MOUNTED.name),
        }
    }
}
