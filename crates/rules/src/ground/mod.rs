//! The table and what stands on it, for every game: geometry, terrain, routes and placement.

mod base;
mod border;
mod crossing;
pub(crate) mod formation;
mod geometry;
mod grid;
pub(crate) mod outline;
pub(crate) mod placement;
mod places;
mod route;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod trip;

pub use base::Base;
pub(crate) use geometry::compass_word;
pub use geometry::{Geometry, Polyline, mean};
pub(crate) use survey::{Starter, written};
pub(crate) use terrain::encloses;
pub use terrain::{Edge, Ground, Terrains};
pub(crate) use trip::{Pace, Trip};
