//! What Sandtable's games are made of: the ground, the engine that referees them, and the kit. It names no game.
//!
//! Everything here is pure and deterministic: no I/O, clock, async or hash-order iteration. A server needs only
//! [`Catalogue`], [`Scenario`] and [`Game`].
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

pub mod chronicle;
pub mod engine;
pub mod ground;
pub mod kit;
pub mod prelude;
pub mod prose;

pub use engine::{
    Audience, Catalogue, Game, GameModule, LoadError, Mistake, Outcome, Random, Rejection, RejectionKind, Reports,
    Ruleset, Scenario, ScenarioError, Seed, Table, Tactics, VerifyError, verify,
};
