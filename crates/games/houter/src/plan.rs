//! Orders that have passed their checks, piece by piece.

use std::collections::BTreeMap;

use sandtable_api::houter::{Round, Shape, Throttle};
use sandtable_api::{Facing, FormationId, Length, PieceId, Point};
use serde::{Deserialize, Serialize};

use super::unit::Job;
use sandtable_rules::ground::Base;

#[derive(Clone, Default)]
pub struct Plan {
    pub(super) placings: BTreeMap<PieceId, Placing>,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) canister: BTreeMap<PieceId, u32>,
    pub(super) tasks: BTreeMap<PieceId, Task>,
}

sandtable_rules::merge_fields!(Plan { placings, arrivals, canister, tasks });

#[derive(Clone)]
pub(super) struct Placing {
    pub(super) base: Base,
    pub(super) shape: Option<Shape>,
}

/// Where a Union brigade marches on.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub(super) brigade: FormationId,
    /// An index into the scenario's entry points.
    pub(super) entry: usize,
    /// For the units that are not to come on in their usual shape.
    pub(super) shapes: BTreeMap<PieceId, Shape>,
}

/// `houter.orders`: what one unit does this turn.
#[derive(Clone)]
pub(super) enum Task {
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
pub(super) struct Heading {
    pub(super) via: Vec<Point>,
    pub(super) to: Option<Point>,
    pub(super) shape: Option<Shape>,
    pub(super) facing: Option<Facing>,
}

/// The train's orders.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    pub(super) throttle: Throttle,
    pub(super) branch: Option<usize>,
    pub(super) reverse: bool,
    /// How far to run before stopping.
    pub(super) distance: Length,
}

impl Drive {
    /// `houter.train-speed`: what a train does without an order.
    pub(super) const STEADY: Self =
        Self { throttle: Throttle::Steady, branch: None, reverse: false, distance: Length::ZERO };
}
