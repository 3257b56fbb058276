//! Houter Junction's orders, and the facts that its pieces and events carry.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Destination, Facing, Length, PieceId, PlaceId, Point, is_false};

/// An order in Houter Junction. One for a formation goes to each of its pieces that can carry it out.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = HouterOrder)]
pub enum Action {
    /// Before play: puts a Confederate piece or brigade somewhere other than its default place.
    Deploy { to: Option<Destination>, facing: Option<Facing>, shape: Option<Shape> },
    /// Before play: sends a Union brigade to an entry point. Brigades arrive there in the order of these orders.
    Enter { at: PlaceId, shape: Option<Shape> },
    /// Before play: takes this many of a gun's rounds as canister, and the rest as shot.
    Ammunition { canister: u32 },
    /// Stays, and fires after movement at a charger or the nearest enemy.
    Hold {
        /// Guns fire only at a charger, until they are given another order.
        #[serde(default, skip_serializing_if = "is_false")]
        save_rounds: bool,
    },
    /// Stays, and fires before movement at `target` or the nearest enemy.
    Fire { target: Option<PieceId>, round: Option<Round> },
    /// Moves, on later turns too, until it arrives. With no destination it only turns or changes shape.
    Move(#[schema(inline)] Move),
    /// Runs at an enemy to fight an impact.
    Charge { target: PieceId },
    /// Falls back a full move, facing the nearest enemy.
    Disengage {},
    /// Loads cargo `onto` a vehicle `from` what the regiment touches: the depot, dropped cargo or a stranded vehicle.
    Load { onto: PieceId, from: Option<PieceId> },
    /// Digs hasty works along the unit's front.
    Dig {},
    /// Tears up the track that the unit touches.
    Cut {},
    /// The train's crew mends the cut that it has halted next to.
    Repair {},
    /// A gun takes up to 4 rounds from its side's ammunition wagon, `canister` of them as canister.
    Resupply { canister: Option<u32> },
}

#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = HouterMove)]
pub struct Move {
    /// The piece finds its own way there. Naming a piece brings it alongside. A point on a table edge leads off it.
    pub to: Option<Destination>,
    /// Points to go through in straight lines, before making for `to` if that is given too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Point>,
    /// Taken before moving, for half the move.
    pub shape: Option<Shape>,
    /// The way to face on arrival.
    pub facing: Option<Facing>,
    /// The train only. The default is to accelerate if it can.
    pub throttle: Option<Throttle>,
    /// The train only: the id of the line to take at a junction.
    pub branch: Option<PlaceId>,
    /// The train only, from rest: starts backward.
    #[serde(default, skip_serializing_if = "is_false")]
    pub reverse: bool,
    /// The train only, with the throttle at `stop`: how far to run first, up to 10 inches.
    pub distance: Option<Length>,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = HouterShape)]
pub enum Shape {
    Line,
    Column,
    Skirmish,
    Mounted,
    Dismounted,
    Limbered,
    Unlimbered,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = HouterThrottle)]
pub enum Throttle {
    /// Starts, or adds a D6 as far as top speed.
    Accelerate,
    /// Adds a D6 even past top speed, and risks failure.
    Overspeed,
    Steady,
    /// Halves a speed of 10 or more.
    Brake,
    /// From a speed under 10, runs `distance` and comes to rest.
    Stop,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = HouterRound)]
pub enum Round {
    Shot,
    Canister,
}

#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = HouterMorale)]
#[non_exhaustive]
pub enum Morale {
    #[default]
    GoodOrder,
    Shaken,
    Routed,
}

/// What a gun has left to fire.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = HouterRounds)]
pub struct Rounds {
    pub shot: u32,
    pub canister: u32,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = HouterPieceFacts)]
pub struct PieceFacts {
    /// Secret from the Union, except on dropped cargo and on a holder that has been captured or destroyed.
    pub cargo: Option<u32>,
    /// A vehicle with this much cargo takes no further roll.
    pub capacity: Option<u32>,
    pub stands: Option<u32>,
    /// Basic morale point. Low is good.
    pub bmp: Option<u32>,
    pub morale: Option<Morale>,
    pub horses: Option<u32>,
    pub mules: Option<u32>,
    /// A gun's ammunition. Secret from the enemy.
    pub rounds: Option<Rounds>,
    /// The rounds in an ammunition wagon. Secret from the enemy.
    pub stock: Option<u32>,
    /// A gun that is to fire only at a charger. Secret from the enemy.
    #[serde(default, skip_serializing_if = "is_false")]
    pub save_rounds: bool,
    /// The rest of a move that goes on next turn. Secret from the enemy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Point>,
    /// Pips of digging or cutting done so far, out of twice `bmp`.
    pub work: Option<u32>,
    /// Turns until a broken wagon, or a cut that the train's crew is mending, is repaired.
    pub repair_turns: Option<u32>,
    /// The line that the train will take. Secret from the Union.
    pub branch: Option<PlaceId>,
    /// The train is running backward.
    #[serde(default, skip_serializing_if = "is_false")]
    pub reverse: bool,
    /// Where a waiting Union piece will march on. Secret from the Confederates, like `entry_turn`.
    pub entry: Option<PlaceId>,
    pub entry_turn: Option<u32>,
    /// Old Glory flies over the County Seat.
    #[serde(default, skip_serializing_if = "is_false")]
    pub old_glory: bool,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = HouterEventFacts)]
pub struct EventFacts {
    /// Each gun of a volley, and what it fired.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guns: Vec<GunFired>,
    /// Hits are this times the roll's total, divided by 50.
    pub firepower: Option<u32>,
}

#[open]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = HouterGunFired)]
pub struct GunFired {
    pub piece: PieceId,
    pub round: Round,
}
