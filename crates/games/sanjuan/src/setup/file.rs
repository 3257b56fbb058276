//! The `[setup]` table of a San Juan Hill scenario, as it is written.

use sandtable_api::{Length, Point};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::artillery::Scatter;
use crate::forces::{Army, Kind};

pub(super) const UNITS_PATH: &str = "/setup/units";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// From 1 to 30.
    pub(super) last_turn: u32,
    /// The Americans start within this distance of the east edge.
    pub(super) start_depth: Length,
    /// Its centre, on a summit.
    pub(super) blockhouse: Point,
    pub(super) scatter: Scatter,
    /// Up to 200, with 1,500 figures in all, and at least 4 Americans to each Spaniard.
    pub(super) units: Vec<UnitFile>,
    /// From 2 to 4 of them.
    pub(super) machine_guns: GunsFile,
    /// 2 or 3 of them, which come on at the east edge on turn 4.
    pub(super) gatlings: GunsFile,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitFile {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) side: Army,
    /// From 1 to 12.
    pub(super) figures: usize,
    /// The name of its first figure, who is then an officer.
    #[schema(min_length = 1)]
    pub(super) officer: Option<String>,
    /// Its next figure carries a flag.
    #[serde(default)]
    pub(super) flag: bool,
    /// It starts as near to here as it may.
    pub(super) at: Point,
    /// How many of a Spanish unit's figures start in the blockhouse.
    #[serde(default)]
    pub(super) in_blockhouse: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GunsFile {
    pub(super) name: String,
    /// A point for each gun.
    pub(super) at: Vec<Point>,
}

impl File {
    /// Each kind of gun, with its key and the stem of its ids.
    pub(super) fn guns(&self) -> [(Kind, &GunsFile, &'static str, &'static str); 2] {
        [
            (Kind::MachineGun, &self.machine_guns, "machine_guns", "machine-gun"),
            (Kind::Gatling, &self.gatlings, "gatlings", "gatling"),
        ]
    }
}
