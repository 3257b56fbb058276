//! Words a game for a Discord channel: users' text kept as text, and a turn's events cut to fit a message. It also
//! reads Discord's refusals.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod digest;
pub mod limits;
mod markup;
mod post_error;
#[cfg(test)]
mod tests;
mod weight;

pub use digest::digest;
pub use markup::{clip, escape, length, timestamp};
pub use post_error::{ErrorScope, PostError};

/// The name of a message's attached map, by which its embed refers to it.
pub const MAP_FILE: &str = "map.png";
