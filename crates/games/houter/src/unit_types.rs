//! `houter.units`: each kind of unit, its shapes and its weapons, as tables.

use utoipa::ToSchema;

use crate::*;

pub(crate) const STANDS: u32 = 4;
/// The crew of a gun or vehicle, and the horses of a gun or wagon.
pub(crate) const TEAM: u32 = 4;
pub(crate) const TRAIN_LENGTH: Length = Length::inches(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Infantry,
    Cavalry,
    Gun,
    Wagon,
    AmmunitionWagon,
    Mules,
    Train,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Arms {
    Rifle,
    Carbine,
    Smoothbore,
    LightGun,
    HeavyGun,
}

/// What a kind of unit has at full strength.
pub(crate) struct Establishment {
    /// First for the march, then for the fight.
    pub(crate) shapes: &'static [Shape],
    /// The fewest, the usual and the most figures on a stand.
    pub(crate) stand_sizes: [u32; 3],
    /// The usual one first.
    pub(crate) weapons: &'static [Arms],
    pub(crate) animals: u32,
    /// What an inch of river costs. Wheels cannot enter one.
    pub(crate) river_cost: Option<i32>,
    /// The sides of its die, if it can load.
    pub(crate) loading_die: Option<u32>,
}

const INFANTRY: Establishment = Establishment {
    shapes: &[Shape::Column, Shape::Line, Shape::Skirmish],
    stand_sizes: [3, 4, 5],
    weapons: &[Arms::Rifle, Arms::Smoothbore, Arms::Carbine],
    animals: 0,
    river_cost: Some(3),
    loading_die: Some(4),
};
const CAVALRY: Establishment = Establishment {
    shapes: &[Shape::Mounted, Shape::Dismounted],
    stand_sizes: [2, 3, 3],
    weapons: &[Arms::Carbine, Arms::Smoothbore, Arms::Rifle],
    loading_die: Some(3),
    ..INFANTRY
};
const HORSE_DRAWN: Establishment = Establishment {
    shapes: &[],
    stand_sizes: [TEAM; 3],
    weapons: &[],
    animals: TEAM,
    river_cost: None,
    loading_die: None,
};
const GUN: Establishment = Establishment {
    shapes: &[Shape::Limbered, Shape::Unlimbered],
    weapons: &[Arms::LightGun, Arms::HeavyGun],
    ..HORSE_DRAWN
};

/// A unit in one of its shapes.
pub(crate) struct Drill {
    /// The width and depth of a stand. Stands are side by side, except in column.
    pub(crate) stand: [Length; 2],
    /// Inches on a road, in the open, in broken ground and in woods. 0 is impassable.
    pub(crate) rates: [i32; 4],
    pub(crate) density: Density,
}

/// What sort of target a unit makes.
#[derive(PartialEq)]
pub(crate) enum Density {
    Ordinary,
    Massed,
    Dispersed,
}

const fn drill([width, depth]: [i32; 2], rates: [i32; 4], density: Density) -> Drill {
    Drill { stand: [Length::hundredths(width), Length::hundredths(depth)], rates, density }
}

// `houter.movement`, `houter.wagon-move`, `houter.mule-move`. Stands are in hundredths of an inch.
const LINE: Drill = drill([100, 75], [6, 6, 4, 3], Density::Ordinary);
const COLUMN: Drill = drill([100, 75], [12, 8, 6, 4], Density::Massed);
const SKIRMISH: Drill = drill([150, 75], [8, 8, 6, 6], Density::Dispersed);
const MOUNTED: Drill = drill([100, 75], [20, 14, 8, 4], Density::Massed);
const DISMOUNTED: Drill = drill([100, 75], [8, 8, 6, 6], Density::Ordinary);
const LIMBERED_LIGHT: Drill = drill([100, 150], [16, 10, 5, 0], Density::Massed);
const LIMBERED_HEAVY: Drill = drill([100, 150], [12, 6, 3, 0], Density::Massed);
const UNLIMBERED: Drill = drill([100, 75], [1, 1, 1, 0], Density::Dispersed);
const WAGON: Drill = drill([100, 200], [12, 6, 3, 0], Density::Massed);
const MULES: Drill = drill([100, 150], [10, 10, 10, 10], Density::Dispersed);
const TRAIN: Drill = Drill { stand: [Length::inches(1), TRAIN_LENGTH], density: Density::Ordinary, ..WAGON };

impl Kind {
    pub(crate) fn is_regiment(self) -> bool {
        matches!(self, Self::Infantry | Self::Cavalry)
    }

    /// Infantry, cavalry or artillery, as against a vehicle.
    pub(crate) fn is_troops(self) -> bool {
        self.is_regiment() || self == Self::Gun
    }

    pub(crate) fn is_wagon(self) -> bool {
        matches!(self, Self::Wagon | Self::AmmunitionWagon)
    }

    pub(crate) fn carries_cargo(self) -> bool {
        matches!(self, Self::Wagon | Self::Mules | Self::Train)
    }

    pub(crate) fn shapes(self) -> &'static [Shape] {
        self.establishment().shapes
    }

    pub(crate) fn establishment(self) -> &'static Establishment {
        match self {
            Self::Infantry => &INFANTRY,
            Self::Cavalry => &CAVALRY,
            Self::Gun => &GUN,
            Self::Wagon | Self::AmmunitionWagon => &HORSE_DRAWN,
            Self::Mules => &Establishment { animals: 3, river_cost: Some(2), ..HORSE_DRAWN },
            Self::Train => &Establishment { animals: 0, river_cost: Some(3), ..HORSE_DRAWN },
        }
    }
}

impl Unit {
    #[inline]
    pub(crate) fn drill(&self, shape: Option<Shape>) -> &'static Drill {
        match (shape, self.kind) {
            (Some(Shape::Line), _) => &LINE,
            (Some(Shape::Column), _) => &COLUMN,
            (Some(Shape::Skirmish), _) => &SKIRMISH,
            (Some(Shape::Mounted), _) => &MOUNTED,
            (Some(Shape::Dismounted), _) => &DISMOUNTED,
            (Some(Shape::Limbered), _) if self.weapon == Some(Arms::LightGun) => &LIMBERED_LIGHT,
            (Some(Shape::Limbered), _) => &LIMBERED_HEAVY,
            (Some(Shape::Unlimbered), _) => &UNLIMBERED,
            (None, Kind::Mules) => &MULES,
            (None, Kind::Train) => &TRAIN,
            (None, _) => &WAGON,
        }
    }

    /// `houter.fire`: the figures that fire, or what a gun's round is worth.
    pub(crate) fn firepower(&self, round: Option<Round>) -> u32 {
        let crewed = |full: u32| if self.figures < 3 { full / 2 } else { full };
        match self.shape {
            Some(Shape::Line) => self.figures,
            Some(Shape::Skirmish | Shape::Dismounted) => self.figures.div_ceil(2),
            Some(Shape::Column) => self.figures.min(self.stand_size),
            Some(Shape::Unlimbered) => crewed(if round == Some(Round::Canister) { 20 } else { 8 }),
            Some(Shape::Mounted | Shape::Limbered) | None => 0,
        }
    }
}

/// `houter.fire`: the close, normal and long ranges. 0 is a band that the weapon lacks.
pub(crate) fn ranges(weapon: Arms, round: Option<Round>) -> [Length; 3] {
    let inches = match (weapon, round) {
        (_, Some(Round::Canister)) => [2, 5, 0],
        (_, Some(Round::Shot)) => [0, 14, 32],
        (Arms::Rifle, None) => [2, 5, 12],
        (_, None) => [1, 3, 7],
    };
    inches.map(Length::inches)
}
