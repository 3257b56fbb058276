//! `laststand.called`: the result of a game that is stopped part-way.

use sandtable_api::GameResult;

use super::state::State;
use super::{Cavalry, WARRIORS, end};
use sandtable_rules::engine::Side;
use sandtable_rules::prose::counted;

pub(super) fn judge(state: &State) -> GameResult {
    let (men, warriors) = (state.soldiers.len() as u32, state.warriors.len() as u32);
    let (alive, mustered) = (end::survivors(state), men + state.gone.len() as u32);
    let (winner, verdict) = match (alive * 2 > mustered, men > warriors) {
        _ if alive == mustered && state.warriors_killed == 0 => (None, "A draw, with nobody yet killed"),
        (true, true) => (Some(Cavalry.id()), "The cavalry win, mostly alive and the stronger"),
        (false, false) => (Some(WARRIORS.into()), "The Lakota and Cheyenne win, with half the command or more dead"),
        _ => (None, "A draw, with the fight in the balance"),
    };
    let text = format!(
        "{verdict}: when time was called, the cavalry had {alive} alive of {mustered}, and {men} on the field against {}.",
        counted(warriors, "warrior"),
    );
    GameResult { winner, ending: Default::default(), text, tallies: end::tallies(state) }
}
