//! From the table's inches to a picture's pixels.

use geo::{Coord, Rect};
use sandtable_api::Piece;

use crate::looks::Looks;
use crate::markup::coord;

/// Pieces that may be magnified are, until an inch is this many pixels.
const CLEAR_SCALE: f64 = 5.0;

pub(crate) struct Projection {
    /// The part of the table that is in the picture.
    shown: Rect,
    /// The pixel at which its north-west corner falls.
    corner: Coord,
    /// Pixels to the inch.
    scale: f64,
    /// How many times their true size the pieces are drawn.
    pub(crate) magnified: f64,
}

impl Projection {
    pub(crate) fn new(looks: &Looks, shown: Rect, corner: Coord, scale: f64) -> Self {
        Self { shown, corner, scale, magnified: (CLEAR_SCALE / scale).clamp(1.0, looks.magnify.unwrap_or(1.0)) }
    }

    pub(crate) fn pixel(&self, spot: Coord) -> Coord {
        self.corner + (spot - self.shown.min()) * self.scale
    }

    pub(crate) fn picture(&self) -> Rect {
        Rect::new(self.corner, self.pixel(self.shown.max()))
    }

    /// Where a piece is drawn, if it is on the table.
    pub(crate) fn extent(&self, piece: &Piece) -> Option<Rect> {
        let (centre, half) = (self.pixel(coord(piece.centre()?)), half_extent(piece)? * self.scale * self.magnified);
        Some(Rect::new(centre - half, centre + half))
    }
}

/// Half the size of the upright rectangle that holds a piece, in inches.
fn half_extent(piece: &Piece) -> Option<Coord> {
    let (sin, cos) = f64::from(piece.facing?.as_degrees()).to_radians().sin_cos();
    let (width, depth) = (piece.width.as_inches(), piece.depth.as_inches());
    Some(Coord { x: width * cos.abs() + depth * sin.abs(), y: width * sin.abs() + depth * cos.abs() } / 2.0)
}
