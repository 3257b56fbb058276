//! The table and what stands on it, for every game: geometry, terrain, routes and placement.

mod base;
mod border;
mod crossing;
pub mod formation;
mod geometry;
mod grid;
pub mod outline;
pub mod placement;
mod places;
mod route;
mod terrain;
#[cfg(test)]
mod tests;
mod trip;

pub use base::Base;
pub use geometry::compass_word;
pub use geometry::{Geometry, Polyline, mean};
pub use terrain::encloses;
pub use terrain::{Edge, Ground, Terrains};
pub use trip::{Pace, Trip};
