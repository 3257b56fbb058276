//! Orders that have been checked, with every piece given by its number.

use std::collections::BTreeMap;

use sandtable_api::belmont::{Effect, Intervention, Shape};
use sandtable_api::{Facing, Point};
use serde::{Deserialize, Serialize};

use super::units::Army;

#[derive(Clone, Default)]
pub struct Plan {
    /// What each unit with an order does about shooting. One with no order shoots at the nearest enemy.
    pub(super) aims: BTreeMap<usize, Aim>,
    pub(super) marches: Vec<March>,
    pub(super) interventions: BTreeMap<Army, Joining>,
    pub(super) standing_orders: BTreeMap<Army, Intervention>,
    pub(super) first: Option<Army>,
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    At(usize),
    HoldFire,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct March {
    pub(super) piece: usize,
    /// Absent if it keeps the shape that it has.
    pub(super) shape: Option<Shape>,
    pub(super) path: Vec<Point>,
    pub(super) goal: Option<Goal>,
    pub(super) facing: Option<Facing>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Goal {
    Point(Point),
    Enemy(usize),
}

/// A general's attempt to inspire a unit.
#[derive(Clone, Copy)]
pub(super) struct Joining {
    pub(super) unit: usize,
    pub(super) effect: Effect,
}

sandtable_rules::merge_fields!(Plan { aims, marches, interventions, standing_orders, first });
