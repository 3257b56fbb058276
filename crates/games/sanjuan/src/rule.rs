//! The ids of the rules, as the manual gives them.

pub(super) const VICTORY: &str = "sanjuan.victory";
pub(super) const SEQUENCE: &str = "sanjuan.sequence";
pub(super) const SETUP: &str = "sanjuan.setup";
pub(super) const GATLINGS: &str = "sanjuan.gatlings";
pub(super) const MOVE: &str = "sanjuan.move";
pub(super) const WIRE: &str = "sanjuan.wire";
pub(super) const SIGHT: &str = "sanjuan.sight";
pub(super) const SPANISH_FIRE: &str = "sanjuan.spanish-fire";
pub(super) const AMERICAN_FIRE: &str = "sanjuan.american-fire";
pub(super) const CASUALTIES: &str = "sanjuan.casualties";
pub(super) const MACHINE_GUN: &str = "sanjuan.machine-gun";
pub(super) const GATLING: &str = "sanjuan.gatling";
pub(super) const ARTILLERY: &str = "sanjuan.artillery";
pub(super) const ARTILLERY_RANGE: &str = "sanjuan.artillery.range";
pub(super) const ARTILLERY_LINE: &str = "sanjuan.artillery.line";
pub(super) const MELEE: &str = "sanjuan.melee";
pub(super) const PIN: &str = "sanjuan.pin";
