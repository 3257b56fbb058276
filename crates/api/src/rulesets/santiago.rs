//! Santiago's orders, and the facts that its ships and shots carry.
//!
//! A point on a ship's side view is in inches: `x` runs forward from the stern, and `y` up from the sea.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Destination, Facing, PieceId, Point, Time};

/// An order in Santiago. Each ship is a formation of its own, so that each can have a seat.
#[two_way]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = SantiagoOrder)]
pub enum Action {
    /// Steams exactly its speed, turning up to 45° at the start of each 9-inch unit.
    Move(#[schema(inline)] Move),
    /// Opens the sea valves. The ship sinks in D6 moves, and cannot be captured.
    Scuttle {},
    /// Fires a salvo, or one shot in live gunnery.
    Fire(#[schema(inline)] Fire),
    /// Keeps its course and speed if it safely can, or holds its fire: what a ship does with no order.
    Hold {},
}

#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoMove)]
pub struct Move {
    /// In units of 9 inches. The default is the best safe speed with `to` or `path`, and otherwise the present one.
    pub speed: Option<u32>,
    /// Steers for a point, a place or a ship, and runs on past it. Name the ship ahead to follow in line.
    pub to: Option<Destination>,
    /// Points to steer for in turn, before `to`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Point>,
    /// The course to come round to, once any `path` and `to` are passed.
    pub facing: Option<Facing>,
    /// Instead of those three: the degrees to turn at the start of each unit, from -45 (to port) to 45.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<i32>,
}

#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoFire)]
pub struct Fire {
    /// The default is the nearest enemy in the line of fire.
    pub target: Option<PieceId>,
    /// The part of the target to aim every shot at. The default is the hull.
    pub at: Option<Zone>,
    /// The default is as many as the ship can fire.
    pub shots: Option<u32>,
    /// Instead of `at` and `shots`: a point on the target's side view for each shot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aim: Vec<Point>,
}

/// Where a shot lands.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SantiagoZone)]
pub enum Zone {
    Waterline,
    Hull,
    Funnel,
    Bridge,
    Turret,
    /// A hole here does no harm.
    Upperworks,
    Miss,
}

/// A rectangle of a ship's side view.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoPart)]
pub struct Part {
    pub zone: Zone,
    pub min: Point,
    pub max: Point,
}

/// Where a pellet struck a ship's side view.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoHole)]
pub struct Hole {
    pub at: Point,
    pub zone: Zone,
}

/// The hits that have been judged so far, from gunfire and collisions.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoHits)]
pub struct Hits {
    /// Includes those on the waterline.
    pub hull: u32,
    pub waterline: u32,
    pub funnel: u32,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoPieceFacts)]
pub struct PieceFacts {
    /// What there is to aim at, while the ship is in action. A shot that lands on no part is a miss.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub side_view: Vec<Part>,
    /// In the order in which they were made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Hole>,
    pub hits_taken: Option<Hits>,
    /// What is left of its potato. Secret from the enemy.
    pub pellets: Option<u32>,
    /// Moves for which a bridge hit still holds its course and speed.
    pub bridge_moves: Option<u32>,
    /// Moves for which a turret hit still spoils its fire.
    pub turret_moves: Option<u32>,
    /// Moves until a scuttled ship goes down.
    pub sinks_in: Option<u32>,
    /// The turn on which a waiting ship comes on.
    pub joins_on: Option<u32>,
    /// In live gunnery, when a gun that has fired in this period may fire again.
    pub loaded_at: Option<Time>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SantiagoEventFacts)]
pub struct EventFacts {
    /// The point on the target's side view that a shot was aimed at.
    pub aim: Option<Point>,
    /// Where it landed, which for a miss is off the side view.
    pub impact: Option<Point>,
    pub zone: Option<Zone>,
}
