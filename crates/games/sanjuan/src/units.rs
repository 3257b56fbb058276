//! Each kind of figure, with its base and its weapon.

use crate::*;

/// The Spanish artillery is one piece that stays off the table. It has a formation to itself, so that it can have a seat.
pub(crate) const BATTERY: &str = "battery";
pub(crate) const BATTERY_FORMATION: &str = "artillery";
pub(crate) const BATTERY_NAME: &str = "Spanish artillery";

pub(crate) const SOLDIER_BASE: Length = Length::inches(1);
const GUN_BASE: Length = Length::hundredths(150);

/// A unit's place among the formations.
pub(crate) type UnitNo = usize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Soldier,
    MachineGun,
    Gatling,
}

pub struct Troops {
    pub(crate) kind: Kind,
    /// A gun has none.
    pub(crate) rank: Option<Rank>,
    pub(crate) unit: UnitNo,
}

impl Kind {
    pub(crate) fn unit_type(self, side: Army, params: &Params) -> UnitType {
        use DiceCount::{Fixed, PerFigures};
        let (size, rule, dice, needs) = match (self, side) {
            (Self::Soldier, Army::Spanish) => (SOLDIER_BASE, rule::SPANISH_FIRE, PerFigures(1), 5),
            (Self::Soldier, Army::American) => (SOLDIER_BASE, rule::AMERICAN_FIRE, PerFigures(1), 6),
            (Self::MachineGun, _) => (GUN_BASE, rule::MACHINE_GUN, Fixed(3), 6),
            (Self::Gatling, _) => (GUN_BASE, rule::GATLING, Fixed(4), 6),
        };
        UnitType {
            kind: word(&self),
            figures: 1,
            stances: vec![Stance { width: size, depth: size, pace: params.pace, ..Stance::default() }],
            // Range is unlimited, so no rule reads the weapon's.
            weapons: vec![Weapon { rule, dice, needs, ..Weapon::default() }],
            can_charge: self == Self::Soldier,
            ..UnitType::default()
        }
    }
}

#[extend::ext(name = ProfileExt)]
pub(crate) impl Profile {
    fn is_gun(&self) -> bool {
        self.traits.kind != Kind::Soldier
    }

    fn is_private(&self) -> bool {
        self.traits.rank == Some(Rank::Private)
    }

    fn weapon(&self) -> &Weapon {
        &self.unit.weapons[0]
    }
}
