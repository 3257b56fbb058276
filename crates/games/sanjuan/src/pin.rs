//! Pins (`sanjuan.pin`). A pinned figure misses one move and one fire phase, so a side's pins all end together.
//!
//! Americans are pinned just before they would fire, and miss their move last. They stand once that turn's melees are
//! over. The Spanish are pinned after they have fired, and stand once they have missed their next fire.

use super::event::Event;
use super::forces::Army;
use super::state::State;
use super::{Board, Context};

pub(super) fn stand_up(board: &Board, state: &mut State, side: Army, cx: &mut Context) {
    let pinned: Vec<_> = state.on(board).army(side).filter(|figure| figure.pinned).collect();
    for figure in &pinned {
        state[figure.no].pinned = false;
    }
    if !pinned.is_empty() {
        cx.tell(Event::StoodUp { side, count: pinned.len() });
    }
}
