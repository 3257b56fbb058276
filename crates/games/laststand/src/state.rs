//! Everything about a game that changes: who is on the table, where, and in what condition.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_api::laststand::{Duty, StandingOrder};
use sandtable_api::{Facing, PieceId, Point};
use serde::{Deserialize, Serialize};

use super::field::figure_base;
use super::options::OptionalRules;
use super::setup::Setup;
use sandtable_rules::ground::Base;
use sandtable_rules::prose::counted;

pub(super) const CRAZY_HORSE: &str = "crazy-horse";
// The ids of pieces that arise in play begin with one of these and a hyphen.
pub(super) const STRAGGLER: &str = "straggler";
pub(super) const WARRIOR: &str = "warrior";
pub(super) const STRAY: &str = "stray";
pub(super) const HORSE: &str = "horse";
pub(super) const BARRICADE: &str = "barricade";

/// Whether a piece that arises in play could have this id.
pub(super) fn is_reserved(id: &str) -> bool {
    let prefixes = [STRAGGLER, WARRIOR, STRAY, HORSE, BARRICADE];
    id == CRAZY_HORSE || id.split_once('-').is_some_and(|(prefix, _)| prefixes.contains(&prefix))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) options: OptionalRules,
    pub(super) turn: u32,
    /// The cavalrymen on the table.
    pub(super) soldiers: BTreeMap<PieceId, Soldier>,
    /// The cavalrymen who have left it.
    pub(super) gone: BTreeMap<PieceId, Fate>,
    /// The warriors on the table. Those who die or leave are forgotten.
    pub(super) warriors: BTreeMap<PieceId, Warrior>,
    /// Stray horses that nobody rides.
    pub(super) strays: BTreeMap<PieceId, Spot>,
    /// Dead horses, by the id of the man who shot each.
    pub(super) barricades: BTreeMap<PieceId, Spot>,
    pub(super) crazy_horse: CrazyHorse,
    pub(super) relieved: bool,
    pub(super) warriors_killed: u32,
    pub(super) arrived: Arrived,
}

/// How many of each have come so far, from which the next takes its number.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Arrived {
    pub(super) warriors: u32,
    pub(super) groups: u32,
    pub(super) stragglers: u32,
    pub(super) strays: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Spot {
    pub(super) at: Point,
    pub(super) facing: Facing,
}

impl Spot {
    pub(super) fn base(self) -> Base {
        figure_base(self.at, self.facing)
    }
}

impl From<Base> for Spot {
    fn from(base: Base) -> Self {
        Self { at: base.centre, facing: base.facing }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Soldier {
    pub(super) spot: Spot,
    pub(super) wounds: u32,
    /// With none left he has only a club.
    pub(super) gun: Option<Gun>,
    pub(super) horse: Option<Horse>,
    /// The point on the table's edge that he is running for.
    pub(super) fleeing: Option<Point>,
    pub(super) standing: StandingOrder,
}

impl Soldier {
    pub(super) fn new(spot: Spot, standing: StandingOrder) -> Self {
        Self { spot, wounds: 0, gun: Some(Gun::Carbine), horse: None, fleeing: None, standing }
    }

    pub(super) fn is_mounted(&self) -> bool {
        !matches!(self.horse, None | Some(Horse::Held { .. }))
    }

    pub(super) fn is_on_stray(&self) -> bool {
        matches!(self.horse, Some(Horse::Stray { .. } | Horse::Behind { .. }))
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Gun {
    Carbine,
    Revolver,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Horse {
    /// He rides his troop horse.
    Troop,
    /// He is on foot, and his troop horse stands where he left it.
    Held { spot: Spot, holder: PieceId },
    /// He has the reins of a stray. `room` lasts until a second man has made the one attempt to get up.
    Stray { room: bool },
    /// He is the second man on a stray.
    Behind { rider: PieceId },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Fate {
    Killed,
    Escaped,
    /// He fled, and was caught at the table's edge.
    Lost,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Warrior {
    pub(super) spot: Spot,
    pub(super) kind: Kind,
    pub(super) weapon: Weapon,
    pub(super) group: Group,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Sniper,
    Foot,
    Mounted,
    CrazyHorse,
}

impl Kind {
    /// One of them, as he stands in a sentence.
    pub(super) fn one(self) -> &'static str {
        match self {
            Self::Sniper => "a sniper",
            Self::Foot => "a foot warrior",
            Self::Mounted => "a mounted warrior",
            Self::CrazyHorse => "Crazy Horse",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Sniper => "sniper",
            Self::Foot => "foot warrior",
            Self::Mounted | Self::CrazyHorse => "mounted warrior",
        }
    }

    pub(super) fn rides(self) -> bool {
        matches!(self, Self::Mounted | Self::CrazyHorse)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Weapon {
    Bow,
    Firearm,
}

/// Warriors who arrived together. Groups are numbered from 1, and act in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Group {
    pub(super) number: u32,
    /// It came with Crazy Horse.
    pub(super) led: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum CrazyHorse {
    YetToCome,
    Fighting,
    Killed { turn: u32 },
}

impl State {
    pub(super) fn new(setup: &Setup, options: OptionalRules) -> Self {
        let mut soldiers = BTreeMap::new();
        for company in &setup.companies {
            let duty = if company.makes_for_hill { Duty::MakeForHill } else { Duty::Fire };
            for figure in &company.figures {
                let standing = StandingOrder { duty, until_turn: None, until_within: None };
                let soldier = Soldier::new(Spot { at: figure.at, facing: company.facing }, standing);
                soldiers
                    .insert(figure.id.clone(), Soldier { horse: options.mounted.then_some(Horse::Troop), ..soldier });
            }
        }
        Self {
            options,
            turn: 0,
            soldiers,
            gone: BTreeMap::new(),
            warriors: BTreeMap::new(),
            strays: BTreeMap::new(),
            barricades: BTreeMap::new(),
            crazy_horse: CrazyHorse::YetToCome,
            relieved: false,
            warriors_killed: 0,
            arrived: Arrived::default(),
        }
    }

    /// Changes a cavalryman, if he is on the table.
    pub(super) fn change(&mut self, id: &PieceId, change: impl FnOnce(&mut Soldier)) {
        if let Some(soldier) = self.soldiers.get_mut(id) {
            change(soldier);
        }
    }

    pub(super) fn remove_soldier(&mut self, id: &PieceId, fate: Fate) {
        self.soldiers.remove(id);
        self.gone.insert(id.clone(), fate);
    }

    pub(super) fn count_gone(&self, fate: Fate) -> u32 {
        self.gone.values().filter(|each| **each == fate).count() as u32
    }

    /// The groups that still have a warrior on the table.
    pub(super) fn groups(&self) -> BTreeSet<Group> {
        self.warriors.values().map(|warrior| warrior.group).collect()
    }

    pub(super) fn members(&self, group: Group) -> Vec<PieceId> {
        self.warriors.iter().filter(|(_, warrior)| warrior.group == group).map(|(id, _)| id.clone()).collect()
    }

    /// The kind of a group's warriors. Crazy Horse's own group counts as mounted.
    pub(super) fn kind_of(&self, group: Group) -> Option<Kind> {
        let member = self.warriors.values().find(|warrior| warrior.group == group)?;
        Some(if member.kind.rides() { Kind::Mounted } else { member.kind })
    }

    /// "Group 4 (5 foot warriors)".
    pub(super) fn group_name(&self, group: Group) -> String {
        let noun = self.kind_of(group).map_or(WARRIOR, Kind::noun);
        format!("Group {} ({})", group.number, counted(self.members(group).len() as u32, noun))
    }
}
