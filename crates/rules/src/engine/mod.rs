//! What every game shares: seats, saved orders, dice, secrecy and records. It names no game.

mod answer;
mod arranging;
mod change;
mod charge;
mod chat;
mod clock;
mod context;
mod correcting;
mod dice;
mod game;
mod lateness;
mod modifiers;
mod options;
mod orders;
mod position;
mod quiet_hours;
mod rejection;
mod reports;
mod ruleset;
mod ruling;
mod saving;
mod scenario;
mod seating;
mod seats;
mod shared;
mod steps;
#[cfg(test)]
mod tests;
mod text;
#[cfg(test)]
pub(crate) mod trial;
mod verify;
mod viewing;

pub(crate) use change::{Change, Objection, SNAP, ensure_room};
pub(crate) use context::{Context, Reading, Throw};
pub use dice::Seed;
pub use game::Game;
pub(crate) use modifiers::{applying, modifier, net};
pub(crate) use options::{OptionSpec, Options};
pub(crate) use orders::{Directive, Member, Refusal, check_each};
pub use rejection::{Rejection, RejectionKind};
pub use reports::{Audience, Reports};
pub(crate) use ruleset::{Ask, Board, Happening, Showing, Side, Status};
pub use ruleset::{Ruleset, Table};
pub use saving::LoadError;
pub(crate) use scenario::{Flaws, Reader};
pub use scenario::{Mistake, Scenario, ScenarioError};
pub(crate) use shared::Shared;
pub use steps::Outcome;
pub(crate) use text::{Holds, Kind, Term, Verb, term, verb};
pub use verify::{VerifyError, verify};
