//! Barbed wire, which stops Americans, and the gaps that they open in it (`sanjuan.wire`).

use crate::*;

/// The kind of a gap in a view, and the stem of its id.
pub(crate) const GAP: &str = "gap";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Gap {
    /// Its middle, on the line of the wire.
    pub(crate) at: Point,
    /// Straight across the wire.
    pub(crate) across: Facing,
}

/// A place where a figure's line meets uncut wire.
pub(crate) struct Crossing {
    /// The wire's index in the map.
    wire: usize,
    pub(crate) enters: Point,
    /// The gap that crossing here would leave.
    pub(crate) gap: Gap,
}

/// The uncut wire in a figure's way along a straight line, nearest first. The Spanish know the paths through their own.
pub(crate) fn crossings(field: Field, figure: Piece, gaps: &[Gap], from: Point, to: Point) -> Vec<Crossing> {
    if figure.side == Army::Spanish || from == to {
        return Vec::new();
    }
    let mut stretches: Vec<(Point, Point)> = Vec::new();
    let mut start = from;
    for (end, kinds) in field.ground.stretches(from, to) {
        match stretches.last_mut() {
            _ if !kinds.has(Terrain::Wire) => {}
            Some((_, leaves)) if *leaves == start => *leaves = end,
            _ => stretches.push((start, end)),
        }
        start = end;
    }
    let crossing = |(enters, leaves): (Point, Point)| {
        let (wire, gap) = nearest_gap(field.ground, enters.part_way_to(leaves, 0.5))?;
        let is_uncut = gaps.iter().all(|open| open.at.distance_to(gap.at) > field.params.gap_width / 2);
        is_uncut.then_some(Crossing { wire, enters, gap })
    };
    stretches.into_iter().filter_map(crossing).collect()
}

/// The index of the wire nearest to a point, and the gap that cutting it there would leave.
pub(crate) fn nearest_gap(ground: &Ground, point: Point) -> Option<(usize, Gap)> {
    let wires = ground.features(Terrain::Wire);
    let lengths = wires.flat_map(|(wire, feature)| Polyline(&feature.points).segments().map(move |ends| (wire, ends)));
    let (wire, (post, next_post)) =
        lengths.min_by_key(|(_, (post, next))| point.distance_to(point.nearest_on_segment(*post, *next)))?;
    Some((wire, Gap { at: point.nearest_on_segment(post, next_post), across: post.bearing_to(next_post).turned(90) }))
}

impl Crossing {
    /// A soldier who begins his move at a wire stopped there on an earlier turn. Guns need a gap.
    pub(crate) fn can_be_cut_by(&self, ground: &Ground, figure: Piece) -> bool {
        !figure.is_gun() && touches(ground, self.wire, &figure.base)
    }

    /// The points on each side of the gap in this wire that gives a figure its shortest way to `to`.
    pub(crate) fn best_gap(&self, field: Field, figure: Piece, to: Point) -> Option<[Point; 2]> {
        let from = figure.base.centre;
        let gaps = field.battle.gaps.iter().filter(|gap| field.ground.covers(self.wire, gap.at));
        let gap = gaps.min_by_key(|gap| from.distance_to(gap.at) + gap.at.distance_to(to))?;
        let clear = (field.ground.map().terrain[self.wire].width.unwrap_or_default() + figure.base.depth) / 2;
        let mut sides = [clear, -clear].map(|ahead| gap.at.offset(gap.across, ahead, Length::ZERO));
        sides.sort_by_key(|side| side.distance_to(from));
        Some(sides)
    }
}

pub(crate) fn is_at_wire(ground: &Ground, base: &Base) -> bool {
    ground.features(Terrain::Wire).any(|(wire, _)| touches(ground, wire, base))
}

/// Whether a base is in contact with the strip at `index` in the map.
pub(crate) fn touches(ground: &Ground, index: usize, base: &Base) -> bool {
    let strip = &ground.map().terrain[index];
    Polyline(&strip.points).segments().any(|(from, to)| base.touches_strip(from, to, strip.width.unwrap_or_default()))
}

pub(crate) fn gap_id(number: usize) -> PieceId {
    format!("{GAP}-{number}").into()
}
