//! Last Stand Hill's orders, and the facts that its pieces carry.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Destination, Facing, Length, PieceId, is_false};

/// An order in Last Stand Hill. One for a company goes to each of its figures that can carry it out. All but
/// `standing_order` last one turn.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = LastStandOrder)]
pub enum Action {
    /// Does nothing, and so saves ammunition.
    Hold {},
    /// Fires at the nearest warrior.
    Fire {},
    /// Goes straight toward `to`, as far as the dice allow. On a stray horse, a point on a table edge leads off it.
    Move { to: Destination },
    /// Sets what a figure does in any turn in which it has no other order, and how long play may run on unasked.
    StandingOrder {
        duty: Duty,
        /// The turns to play before asking again, counting this one: 1 to 50. The default is 1, or 50 with
        /// `until_within`.
        turns: Option<u32>,
        /// Asks again as soon as a warrior other than a sniper is this close.
        until_within: Option<Length>,
    },
    /// Runs to a stray horse and tries to mount it. To get up behind a rider, name the rider.
    Catch { horse: PieceId },
    /// The rider of a stray horse stays, and helps a second man up.
    Help {},
    /// With the `mounted` option: rides D6 inches toward `to`, if that is given, and dismounts.
    Dismount { to: Option<Destination> },
    /// With the `mounted` option: mounts his own horse, and rides D6 inches toward `to` if that is given.
    Remount { to: Option<Destination> },
    /// With the `mounted` option: shoots his horse for cover toward `facing`, by default outward from the hill.
    Barricade { facing: Option<Facing> },
}

/// What a figure does when it is told nothing else.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LastStandDuty)]
pub enum Duty {
    Fire,
    Hold,
    /// Moves toward the hill, and fires once it is there.
    MakeForHill,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = LastStandStandingOrder)]
pub struct StandingOrder {
    pub duty: Duty,
    /// The turn from which play stops for this figure's orders. Absent when it stops every turn.
    pub until_turn: Option<u32>,
    /// Play stops sooner if a warrior other than a sniper is this close.
    pub until_within: Option<Length>,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LastStandGrade)]
pub enum Grade {
    /// Custer.
    Commander,
    Officer,
    Nco,
    /// The bearer of a guidon, or of the standard.
    Guidon,
    Trooper,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = LastStandPieceFacts)]
pub struct PieceFacts {
    pub wounds: Option<u32>,
    pub grade: Option<Grade>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub mounted: bool,
    pub standing_order: Option<StandingOrder>,
    /// Warriors with the same number came together, and test their spirit together.
    pub group: Option<u32>,
}
