//! Belmont Island's orders, and the facts that its pieces and events carry.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Destination, Facing, PieceId, Point, SideId};

/// An order in Belmont Island. One for a formation goes to each of its pieces that can carry it out.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = BelmontOrder)]
pub enum Action {
    /// Moves as far as it can this turn. With no destination it only turns or changes shape.
    Move {
        /// The piece finds its own way there. Naming an enemy unit charges it.
        to: Option<Destination>,
        /// Points to go through in straight lines, before making for `to` if that is given too.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        path: Vec<Point>,
        /// Taken before moving, for one length.
        shape: Option<Shape>,
        /// The way to face at the end of the move.
        facing: Option<Facing>,
    },
    /// Moves into contact with an enemy unit, or as near to it as it can.
    Charge { target: PieceId, shape: Option<Shape> },
    /// Shoots at `target`, or else the nearest enemy in its sights, as a unit with no order does.
    Shoot { target: Option<PieceId> },
    /// Neither moves nor shoots.
    Hold {},
    /// The general joins a `unit` that has just been hit. The default is the one that needs him most.
    Intervene { unit: Option<PieceId>, effect: Option<Effect> },
    /// Tells the general what to do from now on when a unit within his reach is hit.
    StandingOrder { intervention: Intervention },
    /// The only general on the table says which side goes first this turn.
    Initiative { first: SideId },
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BelmontShape)]
pub enum Shape {
    Line,
    Column,
    Skirmish,
}

/// What a general does if he inspires the unit that he joins.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BelmontEffect)]
pub enum Effect {
    /// Cancels one hit on the unit.
    #[default]
    Cancel,
    /// In a melee only: inflicts one hit on the enemy that the unit is fighting.
    Inflict,
}

/// A general's standing order.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BelmontIntervention)]
pub enum Intervention {
    /// His player is prompted each time.
    #[default]
    Ask,
    /// He joins at the first chance of each turn, to cancel a hit.
    Always,
    Never,
}

#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BelmontColour)]
pub enum Colour {
    Red,
    Black,
    Joker,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = BelmontPieceFacts)]
#[non_exhaustive]
pub struct PieceFacts {
    /// A general's standing order.
    pub intervention: Option<Intervention>,
}

#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = BelmontEventFacts)]
pub struct EventFacts {
    /// The card just turned.
    pub colour: Option<Colour>,
    /// The cards of the deck that are still to be turned.
    pub cards_left: Option<u32>,
}
