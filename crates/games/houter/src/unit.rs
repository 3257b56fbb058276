//! A regiment, gun or vehicle. Everything here is in plain sight on the table.

use crate::*;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Unit {
    pub(crate) id: PieceId,
    pub(crate) side: Army,
    pub(crate) brigade: FormationId,
    pub(crate) kind: Kind,
    pub(crate) weapon: Option<Arms>,
    pub(crate) bmp: u32,
    /// The figures on a full stand.
    pub(crate) stand_size: u32,
    /// Men, or crew.
    pub(crate) figures: u32,
    /// Horses, or mules.
    pub(crate) animals: u32,
    pub(crate) shape: Option<Shape>,
    pub(crate) centre: Point,
    pub(crate) facing: Facing,
    pub(crate) presence: Presence,
    pub(crate) morale: Morale,
    pub(crate) work: Option<Work>,
    /// Turns until a broken wagon can move again.
    pub(crate) repair_turns: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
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
pub(crate) struct Work {
    pub(crate) job: Job,
    pub(crate) pips: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    Dig,
    Cut,
}

impl Job {
    pub(crate) fn rule(self) -> &'static str {
        if self == Self::Cut { rule::CUT_RAILS } else { rule::WORKS }
    }
}

impl Unit {
    /// `houter.units`: hits take one stand at a time. A gun or vehicle counts as one.
    pub(crate) fn stands(&self) -> u32 {
        if self.kind.is_regiment() { self.figures.div_ceil(self.stand_size) } else { 1 }
    }

    pub(crate) fn stands_lost(&self) -> u32 {
        if self.kind.is_regiment() { STANDS - self.stands() } else { 0 }
    }

    pub(crate) fn full_figures(&self) -> u32 {
        if self.kind.is_regiment() { STANDS * self.stand_size } else { TEAM }
    }

    #[inline]
    pub(crate) fn base(&self) -> Base {
        let (drill, stands) = (self.drill(self.shape), self.stands().max(1) as i32);
        let [width, depth] = drill.stand;
        let (width, depth) = if self.is(Shape::Column) { (width, depth * stands) } else { (width * stands, depth) };
        Base { centre: self.centre, facing: self.facing, width, depth }
    }

    pub(crate) fn gap_to(&self, other: &Self) -> Length {
        self.base().distance_to(&other.base())
    }

    pub(crate) fn is_steady_regiment(&self) -> bool {
        self.kind.is_regiment() && self.morale == Morale::GoodOrder
    }

    pub(crate) fn stand_on(&mut self, base: Base) {
        if base.centre != self.centre {
            self.work = None;
        }
        (self.centre, self.facing) = (base.centre, base.facing);
    }

    /// The same unit in another shape, if one is given.
    pub(crate) fn shaped(&self, shape: Option<Shape>) -> Self {
        Self { shape: shape.or(self.shape), ..self.clone() }
    }

    pub(crate) fn is_on_table(&self) -> bool {
        matches!(self.presence, Presence::OnTable | Presence::Abandoned)
    }

    /// On the table, with men who are not running away.
    pub(crate) fn takes_orders(&self) -> bool {
        self.presence == Presence::OnTable && self.morale != Morale::Routed
    }

    pub(crate) fn is(&self, shape: Shape) -> bool {
        self.shape == Some(shape)
    }
}
