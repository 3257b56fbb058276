//! Orders that have passed their checks, piece by piece.

use crate::*;

#[derive(Clone, Default)]
pub struct Plan {
    pub(crate) placings: BTreeMap<PieceId, Placing>,
    pub(crate) arrivals: Vec<Arrival>,
    pub(crate) canister: BTreeMap<PieceId, u32>,
    pub(crate) tasks: BTreeMap<PieceId, Task>,
}

merge_fields!(Plan { placings, arrivals, canister, tasks });

#[derive(Clone)]
pub(crate) struct Placing {
    pub(crate) base: Base,
    pub(crate) shape: Option<Shape>,
}

/// Where a Union brigade marches on.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Arrival {
    pub(crate) brigade: FormationId,
    /// An index into the scenario's entry points.
    pub(crate) entry: usize,
    /// For the units that are not to come on in their usual shape.
    pub(crate) shapes: BTreeMap<PieceId, Shape>,
}

/// `houter.orders`: what one unit does this turn.
#[derive(Clone)]
pub(crate) enum Task {
    Hold {
        save_rounds: bool,
    },
    Fire {
        target: Option<PieceId>,
        round: Option<Round>,
    },
    Move(Heading),
    Drive(Drive),
    Charge(PieceId),
    /// What is left of a charge that fire has stopped.
    Recoil,
    Disengage,
    Load {
        onto: PieceId,
        from: PieceId,
    },
    Work(Job),
    Repair,
    Resupply {
        canister: u32,
    },
}

/// A move, before its route is found.
#[derive(Clone)]
pub(crate) struct Heading {
    pub(crate) via: Vec<Point>,
    pub(crate) to: Option<Point>,
    pub(crate) shape: Option<Shape>,
    pub(crate) facing: Option<Facing>,
}

/// The train's orders.
#[derive(Clone, Copy)]
pub(crate) struct Drive {
    pub(crate) throttle: Throttle,
    pub(crate) branch: Option<usize>,
    pub(crate) reverse: bool,
    /// How far to run before stopping.
    pub(crate) distance: Length,
}

impl Drive {
    /// `houter.train-speed`: what a train does without an order.
    pub(crate) const STEADY: Self =
        Self { throttle: Throttle::Steady, branch: None, reverse: false, distance: Length::ZERO };
}
