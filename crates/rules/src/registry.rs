//! The rulesets and built-in scenarios of this release. A new game adds a line to each list.

use crate::engine::Reader;

#[rustfmt::skip]
pub(crate) const RULESETS: &[Reader] = &[
    Reader::of::<crate::houter::Houter>(),
];

#[rustfmt::skip]
pub(crate) const SCENARIOS: &[(&str, &str)] = &[
    ("houter-junction", include_str!("../../../scenarios/houter-junction.toml")),
];
