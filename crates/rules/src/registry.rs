//! The rulesets and built-in scenarios of this release. A new game adds a line to each list.

use crate::engine::Reader;

#[rustfmt::skip]
pub(crate) const RULESETS: &[Reader] = &[
    Reader::of::<crate::belmont::Belmont>(),
    Reader::of::<crate::houter::Houter>(),
    Reader::of::<crate::laststand::LastStand>(),
    Reader::of::<crate::sanjuan::SanJuan>(),
    Reader::of::<crate::santiago::Santiago>(),
];

#[rustfmt::skip]
pub(crate) const SCENARIOS: &[(&str, &str)] = &[
    ("belmont-island", include_str!("../../../scenarios/belmont-island.toml")),
    ("houter-junction", include_str!("../../../scenarios/houter-junction.toml")),
    ("last-stand-hill", include_str!("../../../scenarios/last-stand-hill.toml")),
    ("san-juan-hill", include_str!("../../../scenarios/san-juan-hill.toml")),
    ("santiago", include_str!("../../../scenarios/santiago.toml")),
];
