//! Orders that have passed their checks, figure by figure.

use std::collections::BTreeMap;

use sandtable_api::laststand::StandingOrder;
use sandtable_api::{Facing, PieceId, Point};

#[derive(Clone, Default)]
pub struct Plan {
    pub(super) tasks: Tasks,
    pub(super) standing: BTreeMap<PieceId, StandingOrder>,
}

sandtable_rules::merge_fields!(Plan { tasks, standing });

pub(super) type Tasks = BTreeMap<PieceId, Task>;

/// What one figure does in one cavalry phase.
#[derive(Clone)]
pub(super) struct Task {
    pub(super) deed: Deed,
    /// Where it moves toward, if it moves.
    pub(super) goal: Option<Point>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Deed {
    Hold,
    Fire,
    Move,
    Catch(PieceId),
    Help,
    Dismount,
    Remount,
    Barricade(Option<Facing>),
}

impl Task {
    pub(super) fn going(deed: Deed, goal: Point) -> Self {
        Self { deed, goal: Some(goal) }
    }
}

impl From<Deed> for Task {
    fn from(deed: Deed) -> Self {
        Self { deed, goal: None }
    }
}
