//! The ids of the rules, as the manual gives them.

pub(crate) const AMMUNITION: &str = "santiago.ammunition";
pub(crate) const BRIDGE: &str = "santiago.bridge";
pub(crate) const COLLISION: &str = "santiago.collision";
pub(crate) const CONDUCT: &str = "santiago.conduct";
pub(crate) const DAMAGE: &str = "santiago.damage";
pub(crate) const FIRE: &str = "santiago.fire";
pub(crate) const GUNNERY: &str = "santiago.gunnery";
pub(crate) const MOVE: &str = "santiago.move";
pub(crate) const RAMMING: &str = "santiago.ramming";
pub(crate) const SCUTTLE: &str = "santiago.scuttle";
pub(crate) const SEQUENCE: &str = "santiago.sequence";
pub(crate) const SINKING: &str = "santiago.sinking";
pub(crate) const SPEED: &str = "santiago.speed";
pub(crate) const STRIKE: &str = "santiago.strike";
pub(crate) const TURRET: &str = "santiago.turret";
pub(crate) const VICTORY: &str = "santiago.victory";

/// The roll for the size of a potato.
pub(crate) const POTATO: &str = "santiago.ammunition.potato";
/// The roll for where shots land.
pub(crate) const SCATTER: &str = "santiago.fire.scatter";
