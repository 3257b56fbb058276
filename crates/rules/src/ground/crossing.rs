//! What a straight line passes over.

use sandtable_api::{Length, Point, Terrain};

use super::border::Doubts;
use super::{Geometry, Ground, Terrains};

const FINEST: Length = Length::hundredths(1);

/// A line that has been split once, for asking several things of it.
pub struct Crossing {
    from: Point,
    stretches: Vec<(Point, Terrains)>,
}

impl Ground {
    /// Splits a straight line where the terrain changes. Gives the end of each stretch, and what it crosses.
    pub fn stretches(&self, from: Point, to: Point) -> Vec<(Point, Terrains)> {
        // Off the table the ground is as at the edge, where the features' outlines say nothing of it.
        match self.contains(from) && self.contains(to) {
            true => self.split(from, to, Doubts::on(from, to, &self.borders)),
            false => self.split(from, to, Doubts::throughout(from.distance_to(to))),
        }
    }

    /// Looks at the line a stride at a time, wherever there is any doubt, and closes in on each change.
    pub(super) fn split(&self, from: Point, to: Point, mut doubts: Doubts) -> Vec<(Point, Terrains)> {
        let (length, stride) = (from.distance_to(to), self.stride.max(FINEST));
        let kinds_at = |distance| self.at(from.toward(to, distance));
        // Looking from just inside each end keeps a line that starts or stops on a boundary in one stretch.
        let (mut reached, last) = (FINEST.min(length / 2), length - FINEST);
        let (mut kinds, mut stretches) = (kinds_at(reached), Vec::new());
        loop {
            doubts.forget_before(reached);
            let Some(sure) = doubts.same_until(reached).filter(|sure| *sure < last) else { break };
            reached += stride * ((sure - reached).as_hundredths() / stride.as_hundredths());
            let mut next = (reached + stride).min(last);
            let mut beyond = kinds_at(next);
            if beyond != kinds {
                while next - reached > FINEST {
                    let middle = (reached + next) / 2;
                    let found = match middle {
                        _ if middle <= sure => kinds,
                        _ if doubts.same_until(middle).is_none_or(|sure| sure >= next) => beyond,
                        _ => kinds_at(middle),
                    };
                    if found == kinds { reached = middle } else { (next, beyond) = (middle, found) }
                }
                // A boundary belongs to the feature, so the stretch that has the feature keeps it.
                stretches.push((from.toward(to, if beyond.adds_to(kinds) { next } else { reached }), kinds));
                kinds = beyond;
            }
            reached = next;
        }
        stretches.push((to, kinds));
        stretches
    }

    pub fn crossing(&self, from: Point, to: Point) -> Crossing {
        Crossing { from, stretches: self.stretches(from, to) }
    }

    /// How much of a straight line lies in terrain of one kind.
    pub fn depth_of(&self, kind: Terrain, from: Point, to: Point) -> Length {
        self.crossing(from, to).depth_of(kind)
    }

    /// Whether a straight line passes into terrain of one kind and out again, so that neither end stands on that part.
    pub fn lies_between(&self, kind: Terrain, from: Point, to: Point) -> bool {
        self.crossing(from, to).passes_through(kind)
    }
}

impl Crossing {
    pub fn depth_of(&self, kind: Terrain) -> Length {
        let mut start = self.from;
        let depth = |&(end, kinds): &(Point, Terrains)| {
            let start = std::mem::replace(&mut start, end);
            if kinds.has(kind) { start.distance_to(end) } else { Length::ZERO }
        };
        self.stretches.iter().map(depth).sum()
    }

    /// Whether it goes from outside terrain of one kind, into it, and out again.
    pub fn passes_through(&self, kind: Terrain) -> bool {
        let mut crossed = self.stretches.iter().map(|(_, kinds)| kinds.has(kind));
        [false, true, false].into_iter().all(|wanted| crossed.any(|inside| inside == wanted))
    }
}
