//! The rules of Sandtable's games, and the engine that plays them.
//!
//! Everything here is pure and deterministic: no I/O, clock, async or hash-order iteration. A server needs only
//! [`Scenario`] and [`Game`]. A computer player reads a game through a [`Table`].
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

pub mod belmont;
mod engine;
pub mod ground;
pub mod houter;
pub mod laststand;
mod prose;
mod registry;
pub mod sanjuan;
pub mod santiago;

pub use engine::{
    Audience, Game, LoadError, Mistake, Outcome, Rejection, RejectionKind, Reports, Ruleset, Scenario, ScenarioError,
    Seed, Table, VerifyError, verify,
};
