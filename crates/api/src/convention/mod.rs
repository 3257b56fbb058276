//! A convention: a roster of players, paired at many tables for several rounds.

mod reply;
mod request;
mod roster;
mod view;

pub use reply::*;
pub use request::*;
pub use roster::*;
pub use view::*;
