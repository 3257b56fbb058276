//! An umpire's correction as a ruleset is given it, and the ways in which the rules can object.

use sandtable_api::{Length, PieceId};

use crate::ground::{Base, Ground};

/// A piece that belongs on a line, such as a track, is put on it from this far away.
pub const SNAP: Length = Length::inches(1);

/// What is to become of a piece that is on the table.
#[derive(Clone, Copy)]
pub enum Change {
    /// Its base, with the centre somewhere on the table.
    Place(Base),
    Remove,
}

/// Why a change cannot be made. Each text follows the piece's name, and ends by saying what would work.
pub enum CorrectionError {
    OverTheEdge,
    Overlaps(PieceId),
    Place(String),
    Facing(String),
    Removal(String),
}

/// Whether a base is all on the table, and clear of the `solids`, among which the piece itself may be.
pub fn ensure_room<'a>(
    ground: &Ground,
    piece: &PieceId,
    base: &Base,
    solids: impl IntoIterator<Item = (&'a PieceId, Base)>,
) -> Result<(), CorrectionError> {
    if !ground.holds(base) {
        return Err(CorrectionError::OverTheEdge);
    }
    let under = solids.into_iter().find(|(other, solid)| *other != piece && solid.overlaps(base));
    under.map_or(Ok(()), |(other, _)| Err(CorrectionError::Overlaps(other.clone())))
}
