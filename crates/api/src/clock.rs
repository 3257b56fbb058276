//! The time that seats have to answer.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Seq, Time};

/// The time allowed for each prompt.
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Clock {
    #[schema(minimum = 1, maximum = 7_776_000)]
    pub seconds: u32,
    pub on_timeout: OnTimeout,
    pub quiet_hours: Option<QuietHours>,
}

/// What becomes of those who are still deciding at the deadline.
#[open]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnTimeout {
    /// Their saved orders are sent.
    #[default]
    Hold,
    /// The computer answers that one prompt for them.
    Computer,
    /// A side loses if all its seats were asked and none has answered. Otherwise it is as `hold`.
    Forfeit,
}

/// A part of each day in which the clock stands still. Orders are still taken.
#[two_way]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct QuietHours {
    /// A time of day, by the 24-hour clock.
    #[schema(example = "22:00")]
    pub from: String,
    /// On the next day, if it is earlier than `from`.
    #[schema(example = "08:00")]
    pub to: String,
    /// An IANA time zone.
    #[schema(example = "Europe/London")]
    pub zone: String,
}

/// A game's clock as it stands. It has neither a deadline nor seconds left until it starts, in a live period, or after
/// the end.
#[open]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClockFace {
    pub seconds: u32,
    pub on_timeout: OnTimeout,
    pub quiet_hours: Option<QuietHours>,
    /// When time runs out for the present decision. It allows for quiet hours.
    pub deadline: Option<Time>,
    /// In place of `deadline` while the game is paused.
    pub seconds_left: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Extension {
    /// Added to the present decision alone.
    #[schema(minimum = 1, maximum = 7_776_000)]
    pub seconds: u32,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    /// The last step that the host has seen. If play has moved on by itself since then, the request is refused.
    pub seq: Option<Seq>,
}
