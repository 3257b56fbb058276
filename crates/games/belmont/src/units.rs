//! `belmont.units`: the two armies, the kinds of piece in them, and the room that each takes up.

use sandtable_api::belmont::Shape;
use sandtable_api::{Facing, FormationId, Length, PieceId, Point, SideId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use sandtable_rules::engine::Side;
use sandtable_rules::ground::Base;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Army {
    British,
    French,
}

impl Side for Army {
    const ALL: &'static [Self] = &[Self::British, Self::French];

    fn id(self) -> SideId {
        match self {
            Self::British => "british".into(),
            Self::French => "french".into(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::British => "the British",
            Self::French => "the French",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Infantry,
    Cavalry,
    Gun,
    General,
}

impl Kind {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Infantry => "infantry",
            Self::Cavalry => "cavalry",
            Self::Gun => "gun",
            Self::General => "general",
        }
    }

    pub(super) fn standard_figures(self) -> u32 {
        match self {
            Self::Infantry | Self::Cavalry => 8,
            Self::Gun => 4,
            Self::General => 1,
        }
    }

    pub(crate) fn can_charge(self) -> bool {
        matches!(self, Self::Infantry | Self::Cavalry)
    }
}

/// What never changes about a piece.
pub struct Profile {
    pub id: PieceId,
    pub(super) name: String,
    pub army: Army,
    pub(super) formation: FormationId,
    pub kind: Kind,
    pub full_figures: u32,
    pub rifles: bool,
    pub light: bool,
}

impl Profile {
    /// The shapes that it may take. Only infantry has any.
    pub fn shapes(&self) -> &'static [Shape] {
        match self.kind {
            Kind::Infantry if self.light => &[Shape::Line, Shape::Column, Shape::Skirmish],
            Kind::Infantry => &[Shape::Line, Shape::Column],
            _ => &[],
        }
    }

    /// A man takes up a quarter of a length each way. A base keeps its size as figures fall.
    pub(super) fn footprint(&self, shape: Option<Shape>, length: Length, centre: Point, facing: Facing) -> Base {
        let (figures, pairs) = (self.full_figures as i32, self.full_figures.div_ceil(2) as i32);
        let (across, deep) = match (self.kind, shape) {
            (Kind::Infantry, Some(Shape::Column)) => (2, pairs),
            (Kind::Infantry, Some(Shape::Skirmish)) => (figures, 1),
            (Kind::Infantry, _) => (pairs, 2),
            (Kind::Cavalry, _) => (pairs, 4),
            (Kind::Gun, _) => (2, 3),
            (Kind::General, _) => (1, 2),
        };
        Base { centre, facing, width: length * across / 4, depth: length * deep / 4 }
    }
}

pub(super) fn shape_word(shape: Shape) -> &'static str {
    match shape {
        Shape::Line => "line",
        Shape::Column => "column",
        Shape::Skirmish => "skirmish",
    }
}
