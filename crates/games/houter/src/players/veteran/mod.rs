//! The veteran. It fights by the odds, and plans round the race for the railway.

mod combat;
pub(super) mod confederate;
mod departures;
mod guess;
pub(super) mod union;
