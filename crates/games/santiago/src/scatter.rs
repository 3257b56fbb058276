//! `santiago.fire`: how far a shot lands from its aim. One D100 moves it along the target, and one up or down.

use sandtable_api::santiago::Part;

use crate::side_view::{PARTS, middle_of};
use crate::*;

pub(crate) const DIE: u32 = 100;
/// The range for which a scenario gives its scatter.
const MEASURED_AT: Length = Length::inches(100);

/// The farthest that one ship's shots can stray on another's side view, in inches.
#[derive(Clone, Copy)]
pub(crate) struct Scatter {
    along: f64,
    up: f64,
}

impl Scatter {
    pub(crate) fn between(field: Field, firer: Piece, target: Piece) -> Self {
        let Self { up, .. } = Self::abeam(field, firer, firer.range_to(target));
        Self { along: up / share_shown(firer, target), up }
    }

    /// At a ship that shows its whole side.
    pub(crate) fn abeam(field: Field, firer: Piece, range: Length) -> Self {
        let hand = f64::from(gunnery::handicap(field, firer));
        let up = hand * field.params.scatter.as_inches() * range.as_inches() / MEASURED_AT.as_inches();
        Self { along: up, up }
    }

    pub(crate) fn impact(self, aim: Point, [along, up]: [u32; 2]) -> Point {
        Point { x: aim.x + stray(self.along, along), y: aim.y + stray(self.up, up) }
    }

    /// The chance that a shot lands in one of the zones that `counts`.
    pub(crate) fn chance(self, aim: Point, counts: impl Fn(Zone) -> bool) -> f64 {
        let impacts: Vec<Point> = (1..=DIE).map(|die| self.impact(aim, [die, die])).collect();
        let share = |axis: fn(&Point) -> Length, min: Point, max: Point| {
            let within = impacts.iter().filter(|impact| (axis(&min)..axis(&max)).contains(&axis(impact)));
            within.count() as f64 / f64::from(DIE)
        };
        let parts = PARTS.iter().filter(|part| counts(part.zone));
        parts.map(|part| share(|at| at.x, part.min, part.max) * share(|at| at.y, part.min, part.max)).sum()
    }

    /// The chance of landing on each part, to within a point or two. It is far quicker than counting the dice.
    pub(crate) fn estimates(self, aim: Point) -> impl Iterator<Item = (Zone, f64)> {
        let below = |farthest: f64, offset: Length| {
            let share = (offset.as_inches() / farthest.max(0.01)).clamp(-1.0, 1.0);
            0.5 + share - share * share.abs() / 2.0
        };
        PARTS.into_iter().map(move |Part { zone, min, max }| {
            let along = below(self.along, max.x - aim.x) - below(self.along, min.x - aim.x);
            (zone, along * (below(self.up, max.y - aim.y) - below(self.up, min.y - aim.y)))
        })
    }

    /// The chance that a shot aimed at the middle of a zone lands in it.
    pub(crate) fn chance_at(self, zone: Zone) -> f64 {
        middle_of(zone).map_or(0.0, |aim| self.chance(aim, |struck| struck == zone))
    }
}

/// How much of its length a target shows: all of it from abeam, and only its beam from ahead or astern.
fn share_shown(firer: Piece, target: Piece) -> f64 {
    let (ahead, abeam) = target.base.centre.locate(target.base.facing, firer.base.centre);
    let (ahead, abeam) = (ahead.abs().as_inches(), abeam.abs().as_inches());
    let shown = (ships::LENGTH.as_inches() * abeam + ships::BEAM.as_inches() * ahead) / libm::hypot(ahead, abeam);
    (shown / ships::LENGTH.as_inches()).min(1.0)
}

/// Middling dice land near the aim. The square root makes small errors likelier than large ones.
fn stray(farthest: f64, die: u32) -> Length {
    let from_the_end = die.min(DIE + 1 - die);
    let size = Length::rounded(farthest * (1.0 - (f64::from(2 * from_the_end - 1) / f64::from(DIE)).sqrt()));
    if die <= DIE / 2 { -size } else { size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_estimates_agree_with_counting_the_dice() {
        for (along, up) in [(0.5, 0.5), (2.0, 2.0), (9.0, 1.5), (7.0, 7.0)] {
            for aim in [Point::at(4.5, 0.07), Point::at(4.5, 0.6), Point::at(6.1, 1.65)] {
                for zone in [Zone::Waterline, Zone::Hull, Zone::Funnel, Zone::Bridge] {
                    let scatter = Scatter { along, up };
                    let quick: f64 =
                        scatter.estimates(aim).filter(|(part, _)| *part == zone).map(|(_, chance)| chance).sum();
                    let counted = scatter.chance(aim, |struck| struck == zone);
                    assert!((quick - counted).abs() < 0.025, "{zone:?} at {aim:?}: {quick} and {counted}");
                }
            }
        }
    }
}
