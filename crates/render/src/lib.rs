//! A view in, a picture out. It can show nothing that the view does not hold. A finished game can also be
//! written up as a battle report.
//!
//! The pieces are drawn from their game's symbols and looks, as the browser draws them. `docs/art.md` has the format.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod ground;
mod labels;
mod looks;
mod markup;
mod painter;
mod pieces;
mod projection;
mod raster;
mod report;
#[cfg(test)]
mod tests;
mod window;

pub use painter::Painter;
pub use raster::{RasterError, png};
pub use report::Report;
