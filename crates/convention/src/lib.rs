//! A convention's roster, pairings and standings. It is pure: no I/O, clock or async, and it names no game.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod convention;
mod error;
mod export;
mod games;
mod pairing;
mod players;
mod roster;
mod rounds;
mod rulings;
mod slips;
mod standings;
mod tables;
#[cfg(test)]
mod tests;
mod view;

pub use convention::{Convention, GameProgress, GameStates};
pub use error::ConventionError;
pub use export::standings_csv;
pub use games::TableGame;
pub use roster::read_roster;
