//! Who can shoot at whom (`sanjuan.sight`). Range is unlimited, and the slope lets everyone fire over other heads
//! until the Americans reach a hill's trenches.

use super::event::Event;
use super::field::{Field, Figure};
use super::forces::{Army, UnitNo};
use super::setup::Hill;
use super::state::State;
use super::{Board, Context, wire};

/// Whether a figure stands on a hill's summit or touches one of its trenches.
fn has_reached(field: Field, hill: &Hill, figure: &Figure) -> bool {
    field.stands_on(hill, figure)
        || hill.trenches.iter().any(|trench| wire::touches(field.ground, *trench, &figure.base))
}

/// Notes each hill that an American has now reached. It stays noted.
pub(super) fn note_trenches_reached(board: &Board, state: &mut State, cx: &mut Context) {
    for (index, hill) in board.setup.hills.iter().enumerate() {
        let field = state.on(board);
        if !state.reached.contains(&index)
            && let Some(first) = { field.army(Army::American).find(|figure| has_reached(field, hill, figure)) }
        {
            state.reached.insert(index);
            cx.tell(Event::TrenchesReached { hill: index, unit: first.unit });
        }
    }
}

/// The lines of fire on the table as it stands.
pub(super) struct Sight {
    /// Each figure, and whether it is on a hill, or at its trenches, once these have been reached.
    figures: Vec<(Figure, bool)>,
}

impl Sight {
    pub(super) fn new(field: Field) -> Self {
        let reached = || field.state.reached.iter().filter_map(|index| field.setup.hills.get(*index));
        let is_in_the_press = |figure: &Figure| reached().any(|hill| has_reached(field, hill, figure));
        Self { figures: field.figures().map(|figure| (figure, is_in_the_press(&figure))).collect() }
    }

    /// The figures of a unit to which a firer has a line.
    pub(super) fn seen_by(&self, firer: Figure, unit: UnitNo) -> impl Iterator<Item = Figure> {
        let from_the_press = self.figures.iter().any(|(figure, in_the_press)| *in_the_press && figure.no == firer.no);
        let members = self.figures.iter().filter(move |(target, _)| target.unit == unit);
        members
            .filter(move |(target, in_the_press)| !(from_the_press || *in_the_press) || self.is_clear(&firer, target))
            .map(|(target, _)| *target)
    }

    pub(super) fn sees(&self, firer: Figure, unit: UnitNo) -> bool {
        self.seen_by(firer, unit).next().is_some()
    }

    fn is_clear(&self, firer: &Figure, target: &Figure) -> bool {
        let (from, to) = (firer.base.centre, target.base.centre);
        let others = self.figures.iter().map(|(other, _)| other);
        !others
            .filter(|other| other.unit != firer.unit && other.unit != target.unit)
            .any(|other| other.base.blocks(from, to))
    }
}
