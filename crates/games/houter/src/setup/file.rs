//! The `[setup]` table of a Houter Junction scenario, as it is written.

use std::ops::RangeInclusive;

use sandtable_api::houter::Shape;
use sandtable_api::{Facing, FormationId, PieceId, PlaceId, Point};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::unit::{TEAM, Weapon};
use crate::{Kind, Side};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub(super) turns: Turns,
    pub(super) cargo: Cargo,
    /// It is 6" from west to east, and 2" deep.
    pub(super) depot: Building,
    /// It is 2" square.
    pub(super) county_seat: Building,
    /// The ids of any tracks that are meant to end at a buffer.
    #[serde(default)]
    pub(super) sidings: Vec<PlaceId>,
    /// Where the Union marches on.
    pub(super) entry_points: Vec<EntryPointFile>,
    /// Up to 600 units in all, with exactly one train.
    pub(super) brigades: Vec<BrigadeFile>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    /// From 1 to 200.
    pub last: u32,
    /// From this turn on, the game ends once no vehicle can still leave.
    pub(crate) earliest_end: u32,
    /// Old Glory scores if it is up by the end of this turn.
    pub old_glory_by: u32,
    /// From this turn on, troops may march off the east edge.
    pub march_off_from: u32,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    /// Up to 10,000.
    pub in_depot: u32,
    /// With less delivered, the Confederates at best draw.
    pub needed: u32,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Building {
    pub(super) name: String,
    pub(super) at: Point,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EntryPointFile {
    /// The id of a place on the south edge.
    pub(super) place: PlaceId,
    /// The most that may use it.
    pub(super) brigades: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BrigadeFile {
    pub(super) id: FormationId,
    pub(super) name: String,
    pub(super) side: Side,
    /// Where a Union brigade marches on unless it is told otherwise.
    pub(super) entry: Option<PlaceId>,
    pub(super) units: Vec<UnitFile>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitFile {
    pub(super) id: PieceId,
    pub(super) name: String,
    pub(super) kind: Kind,
    /// The default is average.
    #[serde(default)]
    pub(super) quality: Quality,
    /// The figures on each of its four stands: 3 to 5 for infantry (4), and 2 or 3 for cavalry (3).
    pub(super) stand_size: Option<u32>,
    /// By default a rifle for infantry, a carbine for cavalry, and a light gun.
    pub(super) weapon: Option<Weapon>,
    pub(super) shape: Option<Shape>,
    /// Where a Confederate unit stands unless it is deployed elsewhere.
    pub(super) at: Option<Point>,
    /// Degrees clockwise from north. The default is 180 for the Confederates.
    pub(super) facing: Option<Facing>,
    /// The load at which a wagon or mule team is full.
    pub(super) capacity: Option<u32>,
    /// The fewest and most rounds in an ammunition wagon.
    #[schema(min_items = 2, max_items = 2)]
    pub(super) stock: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Quality {
    Elite,
    Veteran,
    #[default]
    Average,
    Green,
}

impl File {
    /// Each unit, with its path in the file and its brigade.
    pub(super) fn units(&self) -> impl Iterator<Item = (String, &BrigadeFile, &UnitFile)> {
        self.brigades.iter().enumerate().flat_map(|(outer, brigade)| {
            let units = brigade.units.iter().enumerate();
            units.map(move |(inner, unit)| (format!("/setup/brigades/{outer}/units/{inner}"), brigade, unit))
        })
    }
}

impl UnitFile {
    /// `houter.units`: those that it may have, and the usual one.
    pub(super) fn stand_sizes(&self) -> (RangeInclusive<u32>, u32) {
        match self.kind {
            Kind::Infantry => (3..=5, 4),
            Kind::Cavalry => (2..=3, 3),
            _ => (TEAM..=TEAM, TEAM),
        }
    }

    /// `houter.units`: those that it may have, the usual one first.
    pub(super) fn weapons(&self) -> &'static [Weapon] {
        match self.kind {
            Kind::Infantry => &[Weapon::Rifle, Weapon::Smoothbore, Weapon::Carbine],
            Kind::Cavalry => &[Weapon::Carbine, Weapon::Smoothbore, Weapon::Rifle],
            Kind::Gun => &[Weapon::LightGun, Weapon::HeavyGun],
            _ => &[],
        }
    }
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
