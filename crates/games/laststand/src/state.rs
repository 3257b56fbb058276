//! Everything about a game that changes: who is on the table, where, and in what condition.

use crate::params::OptionalRules;
use crate::*;

pub(crate) const CRAZY_HORSE: &str = "crazy-horse";
// The ids of pieces that arise in play begin with one of these and a hyphen.
pub(crate) const STRAGGLER: &str = "straggler";
pub(crate) const WARRIOR: &str = "warrior";
pub(crate) const STRAY: &str = "stray";
pub(crate) const HORSE: &str = "horse";
pub(crate) const BARRICADE: &str = "barricade";

/// Whether a piece that arises in play could have this id.
pub(crate) fn is_reserved(id: &str) -> bool {
    let prefixes = [STRAGGLER, WARRIOR, STRAY, HORSE, BARRICADE];
    id == CRAZY_HORSE || id.split_once('-').is_some_and(|(prefix, _)| prefixes.contains(&prefix))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) options: OptionalRules,
    pub(crate) turn: u32,
    /// The cavalrymen on the table.
    pub(crate) soldiers: BTreeMap<PieceId, Soldier>,
    /// The cavalrymen who have left it.
    pub(crate) gone: BTreeMap<PieceId, Fate>,
    /// The warriors on the table. Those who die or leave are forgotten.
    pub(crate) warriors: BTreeMap<PieceId, Warrior>,
    /// Stray horses that nobody rides.
    pub(crate) strays: BTreeMap<PieceId, Spot>,
    /// Dead horses, by the id of the man who shot each.
    pub(crate) barricades: BTreeMap<PieceId, Spot>,
    pub(crate) crazy_horse: CrazyHorse,
    pub(crate) relieved: bool,
    pub(crate) warriors_killed: u32,
    pub(crate) arrived: Arrived,
}

/// How many of each have come so far, from which the next takes its number.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Arrived {
    pub(crate) warriors: u32,
    pub(crate) groups: u32,
    pub(crate) stragglers: u32,
    pub(crate) strays: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub(crate) at: Point,
    pub(crate) facing: Facing,
}

impl Spot {
    pub(crate) fn base(self) -> Base {
        figure_base(self.at, self.facing)
    }
}

impl From<Base> for Spot {
    fn from(base: Base) -> Self {
        Self { at: base.centre, facing: base.facing }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Soldier {
    pub(crate) spot: Spot,
    pub(crate) wounds: u32,
    /// With none left he has only a club.
    pub(crate) gun: Option<Gun>,
    pub(crate) horse: Option<Horse>,
    /// The point on the table's edge that he is running for.
    pub(crate) fleeing: Option<Point>,
    pub(crate) standing: StandingOrder,
}

impl Soldier {
    pub(crate) fn new(spot: Spot, standing: StandingOrder) -> Self {
        Self { spot, wounds: 0, gun: Some(Gun::Carbine), horse: None, fleeing: None, standing }
    }

    pub(crate) fn is_mounted(&self) -> bool {
        !matches!(self.horse, None | Some(Horse::Held { .. }))
    }

    /// Where his troop horse stands, if he has one.
    pub(crate) fn horse_spot(&self) -> Spot {
        if let Some(Horse::Held { spot, .. }) = self.horse { spot } else { self.spot }
    }

    pub(crate) fn is_on_stray(&self) -> bool {
        matches!(self.horse, Some(Horse::Stray { .. } | Horse::Behind { .. }))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Horse {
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
pub(crate) enum Fate {
    Killed,
    Escaped,
    /// He fled, and was caught at the table's edge.
    Lost,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Warrior {
    pub(crate) spot: Spot,
    pub(crate) kind: Kind,
    pub(crate) weapon: Arms,
    pub(crate) group: Group,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Arms {
    Bow,
    Firearm,
}

/// Warriors who arrived together. Groups are numbered from 1, and act in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Group {
    pub(crate) number: u32,
    /// It came with Crazy Horse.
    pub(crate) led: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum CrazyHorse {
    #[default]
    YetToCome,
    Fighting,
    Killed {
        turn: u32,
    },
}

impl State {
    pub(crate) fn new(setup: &Setup, options: OptionalRules) -> Self {
        let mut soldiers = BTreeMap::new();
        for company in &setup.companies {
            let duty = if company.makes_for_hill { Duty::MakeForHill } else { Duty::Fire };
            for figure in &company.figures {
                let standing = StandingOrder { duty, until_turn: None, until_within: None };
                let on_foot = Soldier::new(Spot { at: figure.at, facing: company.facing }, standing);
                let horse = options.mounted.then_some(Horse::Troop);
                soldiers.insert(figure.id.clone(), Soldier { horse, ..on_foot });
            }
        }
        Self { options, soldiers, ..Self::default() }
    }

    /// The ids of the cavalrymen on the table who pass a test.
    pub(crate) fn men(&self, test: impl Fn(&PieceId, &Soldier) -> bool) -> Vec<PieceId> {
        self.soldiers.iter().filter(|(id, soldier)| test(id, soldier)).map(|(id, _)| id.clone()).collect()
    }

    /// Changes a cavalryman, if he is on the table.
    pub(crate) fn change(&mut self, id: &PieceId, change: impl FnOnce(&mut Soldier)) {
        if let Some(soldier) = self.soldiers.get_mut(id) {
            change(soldier);
        }
    }

    pub(crate) fn remove_soldier(&mut self, id: &PieceId, fate: Fate) {
        self.soldiers.remove(id);
        self.gone.insert(id.clone(), fate);
    }

    pub(crate) fn count_gone(&self, fate: Fate) -> u32 {
        self.gone.values().filter(|each| **each == fate).count() as u32
    }

    /// The groups that still have a warrior on the table.
    pub(crate) fn groups(&self) -> BTreeSet<Group> {
        self.warriors.values().map(|warrior| warrior.group).collect()
    }

    pub(crate) fn members(&self, group: Group) -> Vec<PieceId> {
        self.warriors.iter().filter(|(_, warrior)| warrior.group == group).map(|(id, _)| id.clone()).collect()
    }

    /// The kind of a group's warriors. Crazy Horse's own group counts as mounted.
    pub(crate) fn kind_of(&self, group: Group) -> Option<Kind> {
        let member = self.warriors.values().find(|warrior| warrior.group == group)?;
        Some(if member.kind.rides() { Kind::Mounted } else { member.kind })
    }

    /// "Group 4 (5 foot warriors)".
    pub(crate) fn group_name(&self, group: Group) -> String {
        let noun = self.kind_of(group).map_or(WARRIOR, |kind| kind.stats().noun);
        format!("Group {} ({})", group.number, counted(self.members(group).len() as u32, noun))
    }

    /// "Eight snipers appear", for a reader who has no use for the group's number.
    pub(crate) fn band_does(&self, group: Group, one: &str, several: &str) -> String {
        let noun = self.kind_of(group).map_or(WARRIOR, |kind| kind.stats().noun);
        match self.members(group).len() {
            1 => format!("One {noun} {one}"),
            count => format!("{} {noun}s {several}", capitalised(&in_words(count))),
        }
    }
}
