//! The `[setup]` table of a scenario, as it is written (`sanjuan.setup`).

mod checks;
mod muster;

use utoipa::ToSchema;

pub(crate) use self::checks::check;
pub(crate) use self::muster::muster;
use crate::artillery::Scatter;
use crate::*;

const UNITS_PATH: &str = "/setup/units";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// From 1 to 30.
    pub(crate) last_turn: u32,
    /// The Americans start within this distance of the east edge.
    pub(crate) start_depth: Length,
    /// Its centre, on a summit.
    pub(crate) blockhouse: Point,
    pub(crate) scatter: Scatter,
    /// Up to 200, with 1,500 figures in all, and at least 4 Americans to each Spaniard.
    units: Vec<UnitFile>,
    /// From 2 to 4 of them.
    machine_guns: GunsFile,
    /// 2 or 3 of them, which come on at the east edge on turn 4.
    gatlings: GunsFile,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UnitFile {
    id: String,
    name: String,
    side: Army,
    /// From 1 to 12.
    figures: usize,
    /// The name of its first figure, who is then an officer.
    #[schema(min_length = 1)]
    officer: Option<String>,
    /// Its next figure carries a flag.
    #[serde(default)]
    flag: bool,
    /// It starts as near to here as it may.
    at: Point,
    /// How many of a Spanish unit's figures start in the blockhouse.
    #[serde(default)]
    in_blockhouse: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GunsFile {
    name: String,
    /// A point for each gun.
    at: Vec<Point>,
}

impl File {
    /// Each kind of gun, with its key and the stem of its ids.
    fn guns(&self) -> [(Kind, &GunsFile, &'static str, &'static str); 2] {
        [
            (Kind::MachineGun, &self.machine_guns, "machine_guns", "machine-gun"),
            (Kind::Gatling, &self.gatlings, "gatlings", "gatling"),
        ]
    }
}
