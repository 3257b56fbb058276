//! Which figures of a unit a volley kills and pins (`sanjuan.casualties`).

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::event::{Event, Losses};
use super::field::{Field, Figure, middle};
use super::fire::Volley;
use super::sight::Sight;
use super::state::State;
use super::{Board, Context};

#[derive(Clone, Copy, Default)]
pub(super) struct Results {
    pub(super) kills: usize,
    pub(super) pins: usize,
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        self.kills += other.kills;
        self.pins += other.pins;
    }
}

pub(super) fn inflict(board: &Board, state: &mut State, volley: &Volley, results: Results, cx: &mut Context) {
    let field = state.on(board);
    let at = middle(&field.unit(volley.target).collect::<Vec<_>>());
    let losses = if results.kills + results.pins == 0 { Losses::default() } else { share_out(field, volley, results) };
    suffer(state, &losses);
    let firers = volley.firers.iter().map(|firer| firer.no).collect();
    let wiped_out = state.on(board).unit(volley.target).next().is_none();
    cx.tell(Event::Volley { firers, target: volley.target, at, losses, wiped_out });
}

pub(super) fn suffer(state: &mut State, losses: &Losses) {
    for &figure in &losses.killed {
        state[figure].kill();
    }
    for &figure in &losses.pinned {
        state[figure].pinned = true;
    }
}

/// Kills fall first, then pins, one result a figure, on the nearest that any firer can see. The rest are lost.
fn share_out(field: Field, volley: &Volley, results: Results) -> Losses {
    let sight = Sight::new(field);
    let seen = volley.firers.iter().flat_map(|firer| sight.seen_by(*firer, volley.target));
    let seen: BTreeMap<_, Figure> = seen.map(|figure| (figure.no, figure)).collect();
    let mut exposed: Vec<Figure> = seen.into_values().collect();
    exposed.sort_by_cached_key(|figure| (figure.in_blockhouse, figure.distance_to_nearest(&volley.firers)));

    let in_the_open = exposed.iter().filter(|figure| !figure.in_blockhouse).count();
    let killed: Vec<_> = exposed.drain(..results.kills.min(in_the_open)).map(|figure| figure.no).collect();
    // A kill that is left for the blockhouse only pins.
    let pins = results.pins + results.kills - killed.len();
    exposed.sort_by_key(|figure| (figure.in_blockhouse, figure.pinned));
    Losses { killed, pinned: exposed.iter().take(pins).map(|figure| figure.no).collect() }
}
