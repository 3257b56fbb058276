//! What a kind of piece is and can do, as data.

use sandtable_api::{Length, Modifier};

use super::DicePool;

#[derive(Clone, Default)]
pub struct UnitType {
    /// Its `kind` in a view.
    pub kind: &'static str,
    /// At full strength.
    pub figures: u32,
    /// At least one. It starts in the first, unless the scenario says otherwise.
    pub stances: Vec<Stance>,
    /// The shortest in range first. It fires the first that reaches.
    pub weapons: Vec<Weapon>,
    /// How it fights hand to hand.
    pub melee: Weapon,
    pub can_charge: bool,
    /// A leader is no unit: it cannot be attacked, blocks nothing, and steps aside for others.
    pub is_leader: bool,
}

/// A unit in one of its shapes.
#[derive(Clone, Default)]
pub struct Stance {
    /// Absent for a unit that has only one.
    pub shape: Option<&'static str>,
    pub width: Length,
    pub depth: Length,
    /// Its whole move over open ground.
    pub pace: Length,
    pub cannot_fire: bool,
    /// A formation of such pieces goes to one point in file, and does not keep its arrangement.
    pub in_file: bool,
}

#[derive(Clone, Default)]
pub struct Weapon {
    /// For its band of range, such as "Canister".
    pub name: &'static str,
    /// As in "The 4th Foot fires at the Guards".
    pub deed: &'static str,
    pub rule: &'static str,
    pub range: Length,
    pub dice: DiceCount,
    /// On each D6.
    pub needs: i32,
    pub bonus: Option<Modifier>,
}

#[derive(Clone, Copy)]
pub enum DiceCount {
    Fixed(u32),
    /// One for each full group of this many figures, and at least one.
    PerFigures(u32),
}

impl Default for DiceCount {
    fn default() -> Self {
        Self::Fixed(1)
    }
}

impl UnitType {
    pub fn shapes(&self) -> impl Iterator<Item = &'static str> {
        self.stances.iter().filter_map(|stance| stance.shape)
    }

    /// Its first, if it has none of that shape.
    pub fn stance(&self, shape: Option<&str>) -> &Stance {
        self.stances.iter().find(|stance| stance.shape == shape).unwrap_or(&self.stances[0])
    }
}

impl Weapon {
    /// What so many figures throw with it.
    pub fn pool(&self, figures: u32, modifiers: impl IntoIterator<Item = Modifier>) -> DicePool {
        let dice = match self.dice {
            DiceCount::Fixed(dice) => dice,
            DiceCount::PerFigures(group) => (figures / group).max(1),
        };
        let modifiers = self.bonus.iter().cloned().chain(modifiers).collect();
        DicePool { rule: self.rule, dice, needs: self.needs, modifiers }
    }
}
