//! Words a game for a Discord channel: users' text kept as text, and a turn's events cut to fit a message. It also
//! writes Discord's messages, and falls back to plainer ones when Discord refuses them.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod digest;
pub mod limits;
mod markup;
mod message;
mod post_error;
#[cfg(test)]
mod tests;

pub use digest::digest;
pub use markup::{clip, code, escape, length, timestamp};
pub use message::Message;
pub use post_error::{ErrorScope, PostError};
