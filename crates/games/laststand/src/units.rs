//! Each kind of warrior, gun and cavalryman, as a row of a table.

use crate::*;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Sniper,
    Foot,
    Mounted,
    CrazyHorse,
}

pub(crate) struct WarriorType {
    /// His `kind` in a view.
    pub(crate) kind: &'static str,
    /// As he stands in a sentence.
    pub(crate) name: &'static str,
    /// By which a group of them is counted.
    pub(crate) noun: &'static str,
    pub(crate) advance_dice: u32,
    /// The reason for his bonus, and its value.
    pub(crate) melee: (&'static str, i32),
    /// By [`Gun`].
    pub(crate) is_hit_on: [i32; 2],
}

impl Kind {
    pub(crate) fn stats(self) -> WarriorType {
        let (foot, rider) = ("foot_warrior", "mounted_warrior");
        let (kind, name, noun, advance_dice, melee, is_hit_on) = match self {
            Self::Sniper => ("sniper", "a sniper", "sniper", 0, (foot, 1), [10, 6]),
            Self::Foot => (foot, "a foot warrior", "foot warrior", 1, (foot, 1), [9, 6]),
            Self::Mounted => (rider, "a mounted warrior", "mounted warrior", 2, (rider, 2), [8, 5]),
            Self::CrazyHorse => ("crazy_horse", "Crazy Horse", "mounted warrior", 2, ("crazy_horse", 3), [11, 6]),
        };
        WarriorType { kind, name, noun, advance_dice, melee, is_hit_on }
    }

    pub(crate) fn rides(self) -> bool {
        matches!(self, Self::Mounted | Self::CrazyHorse)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Gun {
    Carbine,
    Revolver,
}

pub(crate) struct GunType {
    pub(crate) rule: &'static str,
    pub(crate) dice: u32,
    /// Added for each of the firer's wounds.
    pub(crate) per_wound: i32,
    pub(crate) is_emptied_by: fn(&[u32]) -> bool,
}

impl Gun {
    pub(crate) fn stats(self) -> GunType {
        match self {
            Self::Carbine => GunType { rule: rule::CARBINE, dice: 2, per_wound: -1, is_emptied_by: |d| d[0] == d[1] },
            Self::Revolver => GunType { rule: rule::REVOLVER, dice: 1, per_wound: 0, is_emptied_by: |d| d[0] == 1 },
        }
    }
}

/// `laststand.melee`
pub(crate) fn melee_bonus(grade: Grade) -> Modifier {
    let bonus = match grade {
        Grade::Commander => 2,
        Grade::Officer | Grade::Nco | Grade::Guidon => 1,
        Grade::Trooper => 0,
    };
    modifier(word(&grade), bonus)
}
