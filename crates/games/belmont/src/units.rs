//! `belmont.units`: each kind of piece, with its base, its move and its weapons.

use utoipa::ToSchema;

use crate::*;

pub(crate) const LINE: &str = "line";
pub(crate) const COLUMN: &str = "column";
pub(crate) const SKIRMISH: &str = "skirmish";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    #[default]
    Infantry,
    Cavalry,
    Gun,
    General,
}

#[derive(Clone, Copy)]
pub struct Troops {
    pub(crate) kind: Kind,
    pub(crate) rifles: bool,
    pub(crate) light: bool,
}

impl Troops {
    /// Moves and ranges are in lengths. A man takes up a quarter of a length each way, and a base keeps its size as
    /// figures fall.
    pub(crate) fn unit_type(self, figures: Option<u32>, length: Length) -> UnitType {
        use DiceCount::{Fixed, PerFigures};
        let figures = figures.unwrap_or(match self.kind {
            Kind::Infantry | Kind::Cavalry => 8,
            Kind::Gun => 4,
            Kind::General => 1,
        });
        let (files, pairs) = (figures as i32, figures.div_ceil(2) as i32);
        let stance = |shape: Option<&'static str>, [across, deep]: [i32; 2], moves: i32| Stance {
            shape,
            width: length * across / 4,
            depth: length * deep / 4,
            pace: length * moves,
            cannot_fire: shape == Some(COLUMN),
            in_file: shape.is_none_or(|shape| shape == COLUMN),
        };
        // `belmont.move`
        let mut stances = match self.kind {
            Kind::Infantry => vec![stance(Some(LINE), [pairs, 2], 2), stance(Some(COLUMN), [2, pairs], 3)],
            Kind::Cavalry => vec![stance(None, [pairs, 4], 4)],
            Kind::Gun => vec![stance(None, [2, 3], 2)],
            Kind::General => vec![stance(None, [1, 2], 4)],
        };
        stances.extend(self.light.then(|| stance(Some(SKIRMISH), [files, 1], 3)));

        let weapon = |rule, [name, deed]: [&'static str; 2], range: i32, dice, needs, bonus: Option<&str>| Weapon {
            name,
            deed,
            rule,
            range: length * range,
            dice,
            needs,
            bonus: bonus.map(|why| modifier(why, 1)),
        };
        let rifles = self.rifles.then_some("rifles");
        let weapons = match self.kind {
            Kind::Infantry => vec![weapon(rule::MUSKET, ["Range", "fires at"], 2, PerFigures(2), 5, rifles)],
            Kind::Gun => vec![
                weapon(rule::CANISTER, ["Canister", "fires canister at"], 3, Fixed(3), 5, Some("canister")),
                weapon(rule::SHOT, ["Shot", "fires shot at"], 6, Fixed(2), 4, None),
            ],
            Kind::Cavalry | Kind::General => Vec::new(),
        };
        let figures_a_die = match self.kind {
            Kind::Cavalry => 1,
            _ if self.rifles => 3,
            _ => 2,
        };
        UnitType {
            kind: word(&self.kind),
            figures,
            stances,
            weapons,
            melee: weapon(rule::MELEE, ["Melee", "fights"], 0, PerFigures(figures_a_die), 4, None),
            can_charge: matches!(self.kind, Kind::Infantry | Kind::Cavalry),
            is_leader: self.kind == Kind::General,
        }
    }
}
