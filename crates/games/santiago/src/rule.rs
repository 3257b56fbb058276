//! The ids of the rules, as the manual gives them.

pub(super) const AMMUNITION: &str = "santiago.ammunition";
pub(super) const BRIDGE: &str = "santiago.bridge";
pub(super) const COLLISION: &str = "santiago.collision";
pub(super) const CONDUCT: &str = "santiago.conduct";
pub(super) const DAMAGE: &str = "santiago.damage";
pub(super) const FIRE: &str = "santiago.fire";
pub(super) const GUNNERY: &str = "santiago.gunnery";
pub(super) const MOVE: &str = "santiago.move";
pub(super) const RAMMING: &str = "santiago.ramming";
pub(super) const SCUTTLE: &str = "santiago.scuttle";
pub(super) const SEQUENCE: &str = "santiago.sequence";
pub(super) const SINKING: &str = "santiago.sinking";
pub(super) const SPEED: &str = "santiago.speed";
pub(super) const STRIKE: &str = "santiago.strike";
pub(super) const TURRET: &str = "santiago.turret";
pub(super) const VICTORY: &str = "santiago.victory";

/// The roll for the size of a potato.
pub(super) const POTATO: &str = "santiago.ammunition.potato";
/// The roll for where shots land.
pub(super) const SCATTER: &str = "santiago.fire.scatter";
