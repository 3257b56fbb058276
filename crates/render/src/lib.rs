//! A view in, a picture out. It can show nothing that the view does not hold. A finished game can also be
//! written up as a battle report.
//!
//! The pieces are drawn from the symbols and looks in `web/`, as the browser draws them. `docs/art.md` has the format.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod board;
mod ground;
mod labels;
mod looks;
mod markup;
mod pieces;
mod projection;
mod raster;
mod report;
#[cfg(test)]
mod tests;
mod window;

pub use board::Board;
pub use raster::{RasterError, png};
pub use report::Report;
