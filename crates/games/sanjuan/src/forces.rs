//! Who takes part: the sides, their units, and what never changes about each figure.

use std::ops::Index;

use sandtable_api::sanjuan::Rank;
use sandtable_api::{Facing, Formation, FormationId, Length, PieceId, Point, SideId};
use serde::Deserialize;
use utoipa::ToSchema;

use sandtable_rules::engine::{Member, Side};
use sandtable_rules::ground::Base;

/// The Spanish artillery is one piece that stays off the table. It has a formation to itself, so that it can have a seat.
pub(super) const BATTERY: &str = "battery";
pub(super) const BATTERY_FORMATION: &str = "artillery";
pub(super) const BATTERY_NAME: &str = "Spanish artillery";

pub(super) const SOLDIER_BASE: Length = Length::inches(1);
const GUN_BASE: Length = Length::hundredths(150);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Army {
    American,
    Spanish,
}

impl Side for Army {
    const ALL: &'static [Self] = &[Self::American, Self::Spanish];

    fn id(self) -> SideId {
        match self {
            Self::American => "american".into(),
            Self::Spanish => "spanish".into(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::American => "the Americans",
            Self::Spanish => "the Spanish",
        }
    }
}

impl Army {
    /// No rule turns on facing, so a figure always faces the enemy's table edge.
    pub(super) fn facing(self) -> Facing {
        match self {
            Self::American => Facing::WEST,
            Self::Spanish => Facing::EAST,
        }
    }
}

/// A figure's place in [`Forces::figures`], which is in the order of the piece ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FigureNo(pub(super) usize);

/// A unit's place in [`Forces::units`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitNo(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Soldier(Rank),
    MachineGun,
    Gatling,
}

impl Kind {
    pub(super) fn is_gun(self) -> bool {
        !matches!(self, Self::Soldier(_))
    }

    pub(super) fn base(self, side: Army, centre: Point) -> Base {
        let size = if self.is_gun() { GUN_BASE } else { SOLDIER_BASE };
        Base { centre, facing: side.facing(), width: size, depth: size }
    }
}

pub(super) struct Unit {
    pub(super) id: FormationId,
    /// Takes "the" and a plural verb.
    pub(super) name: String,
    pub(super) side: Army,
}

pub(super) struct Profile {
    pub(super) id: PieceId,
    pub(super) name: String,
    pub(super) side: Army,
    pub(super) unit: UnitNo,
    pub(super) kind: Kind,
    /// Where it starts, or a Gatling gun comes on.
    pub(super) start: Base,
}

#[derive(Default)]
pub(super) struct Forces {
    pub(super) units: Vec<Unit>,
    pub(super) figures: Vec<Profile>,
}

impl Forces {
    pub(super) fn numbered(&self) -> impl Iterator<Item = (FigureNo, &Profile)> {
        self.figures.iter().enumerate().map(|(index, profile)| (FigureNo(index), profile))
    }

    pub(super) fn units_of(&self, side: Army) -> impl Iterator<Item = UnitNo> {
        (0..self.units.len()).map(UnitNo).filter(move |unit| self[*unit].side == side)
    }

    pub(super) fn figure(&self, id: &str) -> Option<FigureNo> {
        self.figures.binary_search_by(|profile| profile.id.as_str().cmp(id)).ok().map(FigureNo)
    }

    pub(super) fn unit(&self, id: &str) -> Option<UnitNo> {
        self.units.iter().position(|unit| unit.id == id).map(UnitNo)
    }

    pub(super) fn formations(&self) -> Vec<Formation> {
        let formation = |(index, unit): (usize, &Unit)| {
            let figures = || self.figures.iter().filter(|each| each.unit == UnitNo(index));
            Formation {
                id: unit.id.clone(),
                name: unit.name.clone(),
                side: unit.side.id(),
                pieces: figures().map(|each| each.id.clone()).collect(),
                divisible: figures().filter(|each| !each.kind.is_gun()).count() > 1,
            }
        };
        let battery = Formation {
            id: BATTERY_FORMATION.into(),
            name: BATTERY_NAME.into(),
            side: Army::Spanish.id(),
            pieces: vec![BATTERY.into()],
            divisible: false,
        };
        self.units.iter().enumerate().map(formation).chain([battery]).collect()
    }

    pub(super) fn roster(&self) -> Vec<Member<Army>> {
        let member = |profile: &Profile| Member {
            id: profile.id.clone(),
            side: profile.side,
            formation: Some(self[profile.unit].id.clone()),
        };
        let battery = Member { id: BATTERY.into(), side: Army::Spanish, formation: Some(BATTERY_FORMATION.into()) };
        self.figures.iter().map(member).chain([battery]).collect()
    }
}

impl Index<FigureNo> for Forces {
    type Output = Profile;

    fn index(&self, figure: FigureNo) -> &Profile {
        &self.figures[figure.0]
    }
}

impl Index<UnitNo> for Forces {
    type Output = Unit;

    fn index(&self, unit: UnitNo) -> &Unit {
        &self.units[unit.0]
    }
}
