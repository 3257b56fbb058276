//! Where each piece of a formation stands when the whole of it is sent to one point.

use sandtable_api::{Facing, Length, Point};

use super::{Base, Geometry, mean};

/// The same arrangement with its middle at `to`. Given a `facing`, it wheels as its first piece must, and every
/// piece ends facing that way.
pub fn keep_shape(bases: &[Base], to: Point, facing: Option<Facing>) -> Vec<Base> {
    let middle = mean(bases.iter().map(|base| base.centre));
    let old = bases.first().map(|base| base.facing).unwrap_or_default();
    let new = facing.unwrap_or(old);
    let place = |base: &Base| {
        let (ahead, right) = middle.locate(old, base.centre);
        base.at(to.offset(new, ahead, right)).facing(facing.unwrap_or(base.facing))
    };
    bases.iter().map(place).collect()
}

/// Side by side about `to`, `gap` apart, in their present order from left to right so that none need cross.
pub fn abreast(bases: &[Base], to: Point, facing: Facing, gap: Length) -> Vec<Base> {
    let offsets = in_a_row(bases, gap, |base| to.locate(facing, base.centre).1, |base| base.width);
    let frontage = bases.iter().map(|base| base.width + gap).sum::<Length>() - gap;
    let place = |(base, offset): (&Base, Length)| {
        base.at(to.offset(facing, Length::ZERO, offset - frontage / 2)).facing(facing)
    };
    bases.iter().zip(offsets).map(place).collect()
}

/// One behind another, `gap` apart, with the piece that is now nearest to `to` standing on it.
pub fn in_file(bases: &[Base], to: Point, facing: Facing, gap: Length) -> Vec<Base> {
    let offsets = in_a_row(bases, gap, |base| base.centre.distance_to(to), |base| base.depth);
    let head = offsets.iter().copied().min().unwrap_or_default();
    let place =
        |(base, offset): (&Base, Length)| base.at(to.offset(facing, head - offset, Length::ZERO)).facing(facing);
    bases.iter().zip(offsets).map(place).collect()
}

/// How far along a row the centre of each base lies, when they stand in the order of `rank`.
fn in_a_row(
    bases: &[Base],
    gap: Length,
    rank: impl Fn(&Base) -> Length,
    size: impl Fn(&Base) -> Length,
) -> Vec<Length> {
    let mut order: Vec<usize> = (0..bases.len()).collect();
    order.sort_by_key(|&index| rank(&bases[index]));
    let mut offsets = vec![Length::ZERO; bases.len()];
    let mut filled = Length::ZERO;
    for index in order {
        offsets[index] = filled + size(&bases[index]) / 2;
        filled += size(&bases[index]) + gap;
    }
    offsets
}
