//! The ids of the rules, as the manual gives them.

pub(crate) const VICTORY: &str = "sanjuan.victory";
pub(crate) const SEQUENCE: &str = "sanjuan.sequence";
pub(crate) const SETUP: &str = "sanjuan.setup";
pub(crate) const GATLINGS: &str = "sanjuan.gatlings";
pub(crate) const MOVE: &str = "sanjuan.move";
pub(crate) const WIRE: &str = "sanjuan.wire";
pub(crate) const SIGHT: &str = "sanjuan.sight";
pub(crate) const SPANISH_FIRE: &str = "sanjuan.spanish-fire";
pub(crate) const AMERICAN_FIRE: &str = "sanjuan.american-fire";
pub(crate) const CASUALTIES: &str = "sanjuan.casualties";
pub(crate) const MACHINE_GUN: &str = "sanjuan.machine-gun";
pub(crate) const GATLING: &str = "sanjuan.gatling";
pub(crate) const ARTILLERY: &str = "sanjuan.artillery";
pub(crate) const ARTILLERY_RANGE: &str = "sanjuan.artillery.range";
pub(crate) const ARTILLERY_LINE: &str = "sanjuan.artillery.line";
pub(crate) const MELEE: &str = "sanjuan.melee";
pub(crate) const PIN: &str = "sanjuan.pin";
