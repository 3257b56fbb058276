//! Words a game for a Discord channel: users' text kept as text, and a turn's events cut to fit a message.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod digest;
pub mod limits;
mod markup;
#[cfg(test)]
mod tests;
mod weight;

pub use digest::digest;
pub use markup::{clip, escape, length, timestamp};

/// The name of a message's attached map, by which its embed refers to it.
pub const MAP_FILE: &str = "map.png";
