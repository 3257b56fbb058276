//! The `[setup]` table of a Houter Junction scenario, as it is written.

use sandtable_api::houter::Shape;
use sandtable_api::{Facing, FormationId, PieceId, PlaceId, Point};
use serde::Deserialize;

use crate::houter::unit::Weapon;
use crate::houter::{Kind, Side};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub(super) turns: Turns,
    pub(super) cargo: Cargo,
    pub(super) depot: Building,
    pub(super) county_seat: Building,
    pub(super) entry_points: Vec<EntryPointFile>,
    pub(super) brigades: Vec<BrigadeFile>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    pub last: u32,
    /// From this turn on, the game ends once no vehicle can still leave.
    pub earliest_end: u32,
    /// Old Glory scores if it is up by the end of this turn.
    pub old_glory_by: u32,
    /// From this turn on, troops may march off the east edge.
    pub march_off_from: u32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub in_depot: u32,
    /// With less delivered, the Confederates at best draw.
    pub needed: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Building {
    pub(super) name: String,
    pub(super) at: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EntryPointFile {
    pub(super) place: PlaceId,
    pub(super) brigades: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BrigadeFile {
    pub(super) id: FormationId,
    pub(super) name: String,
    pub(super) side: Side,
    /// Where a Union brigade marches on unless it is told otherwise.
    pub(super) entry: Option<PlaceId>,
    pub(super) units: Vec<UnitFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitFile {
    pub(super) id: PieceId,
    pub(super) name: String,
    pub(super) kind: Kind,
    #[serde(default)]
    pub(super) quality: Quality,
    pub(super) stand_size: Option<u32>,
    pub(super) weapon: Option<Weapon>,
    pub(super) shape: Option<Shape>,
    /// Where a Confederate unit stands unless it is deployed elsewhere.
    pub(super) at: Option<Point>,
    pub(super) facing: Option<Facing>,
    pub(super) capacity: Option<u32>,
    /// The fewest and most rounds in an ammunition wagon.
    pub(super) stock: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Quality {
    Elite,
    Veteran,
    #[default]
    Average,
    Green,
}

impl Quality {
    /// `houter.units`
    pub(super) fn bmp(self) -> u32 {
        match self {
            Self::Elite => 2,
            Self::Veteran => 3,
            Self::Average => 4,
            Self::Green => 5,
        }
    }
}
