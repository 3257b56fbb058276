//! The `[setup]` table of a Houter Junction scenario, as it is written.

use utoipa::ToSchema;

use crate::*;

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
pub(crate) struct Turns {
    /// From 1 to 200.
    pub(crate) last: u32,
    /// From this turn on, the game ends once no vehicle can still leave.
    pub(crate) earliest_end: u32,
    /// Old Glory scores if it is up by the end of this turn.
    pub(crate) old_glory_by: u32,
    /// From this turn on, troops may march off the east edge.
    pub(crate) march_off_from: u32,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cargo {
    /// Up to 10,000.
    pub(crate) in_depot: u32,
    /// With less delivered, the Confederates at best draw.
    pub(crate) needed: u32,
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
    pub(super) side: Army,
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
    pub(super) weapon: Option<Arms>,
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

// `houter.units`: each one's number is its BMP.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Quality {
    Elite = 2,
    Veteran = 3,
    #[default]
    Average = 4,
    Green = 5,
}

impl File {
    /// The depot and the County Seat.
    pub(super) fn buildings(&self) -> [(&'static str, &Building, Fixture); 2] {
        let fixture = |kind, centre, width| {
            let (width, depth) = (Length::inches(width), Length::inches(2));
            Fixture::new(kind, Base { centre, facing: Facing::SOUTH, width, depth })
        };
        let (depot, seat) = (&self.depot, &self.county_seat);
        [
            (DEPOT, depot, fixture(FixtureKind::Depot, depot.at, 6)),
            (COUNTY_SEAT, seat, fixture(FixtureKind::CountySeat, seat.at, 2)),
        ]
    }

    /// Each unit, with its path in the file and its brigade.
    pub(super) fn units(&self) -> impl Iterator<Item = (String, &BrigadeFile, &UnitFile)> {
        self.brigades.iter().enumerate().flat_map(|(outer, brigade)| {
            let units = brigade.units.iter().enumerate();
            units.map(move |(inner, unit)| (format!("/setup/brigades/{outer}/units/{inner}"), brigade, unit))
        })
    }
}
