//! A regiment, gun or vehicle. Everything here is in plain sight on the table.

use sandtable_api::houter::{Morale, Shape};
use sandtable_api::{Facing, FormationId, Length, PieceId, Point};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Side;
use sandtable_rules::ground::Base;

pub(super) const STANDS: u32 = 4;
/// The crew of a gun or vehicle, and the horses of a gun or wagon.
pub(super) const TEAM: u32 = 4;
pub(super) const MULES: u32 = 3;
pub(super) const TRAIN_LENGTH: Length = Length::inches(6);

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Unit {
    pub id: PieceId,
    pub side: Side,
    pub brigade: FormationId,
    pub kind: Kind,
    pub(super) weapon: Option<Weapon>,
    pub(super) bmp: u32,
    /// The figures on a full stand.
    pub(super) stand_size: u32,
    /// Men, or crew.
    pub figures: u32,
    /// Horses, or mules.
    pub(super) animals: u32,
    pub shape: Option<Shape>,
    pub centre: Point,
    pub facing: Facing,
    pub presence: Presence,
    pub morale: Morale,
    pub(super) work: Option<Work>,
    /// Turns until a broken wagon can move again.
    pub(super) repair_turns: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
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
pub(super) enum Weapon {
    Rifle,
    Carbine,
    Smoothbore,
    LightGun,
    HeavyGun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Yet to march on.
    Waiting,
    OnTable,
    /// A vehicle that stands on the table with no crew.
    Abandoned,
    /// Marched or drove off the table.
    Left,
    /// Routed off the table.
    Fled,
    Captured,
    Destroyed,
}

/// Digging or cutting in hand. It is lost if the unit moves or turns to the other job.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Work {
    pub(super) job: Job,
    pub(super) pips: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Dig,
    Cut,
}

impl Kind {
    pub fn is_regiment(self) -> bool {
        matches!(self, Self::Infantry | Self::Cavalry)
    }

    /// Infantry, cavalry or artillery, as against a vehicle.
    pub fn is_troops(self) -> bool {
        self.is_regiment() || self == Self::Gun
    }

    pub(crate) fn is_wagon(self) -> bool {
        matches!(self, Self::Wagon | Self::AmmunitionWagon)
    }

    pub fn carries_cargo(self) -> bool {
        matches!(self, Self::Wagon | Self::Mules | Self::Train)
    }

    /// The shapes that it can take: first for the march, then for the fight.
    pub fn shapes(self) -> &'static [Shape] {
        match self {
            Self::Infantry => &[Shape::Column, Shape::Line, Shape::Skirmish],
            Self::Cavalry => &[Shape::Mounted, Shape::Dismounted],
            Self::Gun => &[Shape::Limbered, Shape::Unlimbered],
            _ => &[],
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Infantry => "infantry",
            Self::Cavalry => "cavalry",
            Self::Gun => "gun",
            Self::Wagon => "wagon",
            Self::AmmunitionWagon => "ammunition_wagon",
            Self::Mules => "mules",
            Self::Train => "train",
        }
    }
}

impl Weapon {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Rifle => "rifle",
            Self::Carbine => "carbine",
            Self::Smoothbore => "smoothbore",
            Self::LightGun => "light_gun",
            Self::HeavyGun => "heavy_gun",
        }
    }
}

pub(super) fn shape_word(shape: Shape) -> &'static str {
    match shape {
        Shape::Line => "line",
        Shape::Column => "column",
        Shape::Skirmish => "skirmish",
        Shape::Mounted => "mounted",
        Shape::Dismounted => "dismounted",
        Shape::Limbered => "limbered",
        Shape::Unlimbered => "unlimbered",
    }
}

impl Unit {
    /// `houter.units`: hits take one stand at a time. A gun or vehicle counts as one.
    pub fn stands(&self) -> u32 {
        if self.kind.is_regiment() { self.figures.div_ceil(self.stand_size) } else { 1 }
    }

    pub(super) fn stands_lost(&self) -> u32 {
        if self.kind.is_regiment() { STANDS - self.stands() } else { 0 }
    }

    pub(super) fn full_figures(&self) -> u32 {
        if self.kind.is_regiment() { STANDS * self.stand_size } else { TEAM }
    }

    /// `houter.units`: a stand is 1" by 0.75".
    #[inline]
    pub fn base(&self) -> Base {
        let (inch, rank, stands) = (Length::inches(1), Length::hundredths(75), self.stands().max(1) as i32);
        let (width, depth) = match (self.kind, self.shape) {
            (_, Some(Shape::Column)) => (inch, rank * stands),
            (_, Some(Shape::Skirmish)) => (Length::hundredths(150) * stands, rank),
            (Kind::Train, _) => (inch, TRAIN_LENGTH),
            (Kind::Wagon | Kind::AmmunitionWagon, _) => (inch, Length::inches(2)),
            (Kind::Mules, _) | (_, Some(Shape::Limbered)) => (inch, rank * 2),
            _ => (inch * stands, rank),
        };
        Base { centre: self.centre, facing: self.facing, width, depth }
    }

    pub(super) fn stand_on(&mut self, base: Base) {
        if base.centre != self.centre {
            self.work = None;
        }
        (self.centre, self.facing) = (base.centre, base.facing);
    }

    /// The same unit in another shape, if one is given.
    pub(super) fn shaped(&self, shape: Option<Shape>) -> Self {
        Self { shape: shape.or(self.shape), ..self.clone() }
    }

    pub(super) fn is_on_table(&self) -> bool {
        matches!(self.presence, Presence::OnTable | Presence::Abandoned)
    }

    /// On the table, with men who are not running away.
    pub fn takes_orders(&self) -> bool {
        self.presence == Presence::OnTable && self.morale != Morale::Routed
    }

    pub(super) fn is(&self, shape: Shape) -> bool {
        self.shape == Some(shape)
    }
}
