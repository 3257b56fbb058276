//! `laststand.end`: when the game is over, who has won, and the tallies that rank it.

use std::collections::BTreeMap;

use sandtable_api::{GameResult, Word};

use super::state::{Fate, State};
use super::{Cavalry, WARRIORS};
use sandtable_rules::engine::Side;
use sandtable_rules::prose::counted;

pub(super) fn is_over(state: &State) -> bool {
    state.relieved || state.soldiers.is_empty()
}

pub(super) fn result(state: &State) -> Option<GameResult> {
    if !is_over(state) {
        return None;
    }
    let State { turn, warriors_killed, .. } = *state;
    let survivors = survivors(state);
    let (winner, verdict) = if state.relieved {
        (Cavalry.id(), format!("Benteen and Reno relieve the command on turn {turn}"))
    } else {
        (WARRIORS.into(), format!("The Lakota and Cheyenne hold the field on turn {turn}"))
    };
    let living = if survivors == 0 { "no survivors".into() } else { counted(survivors, "survivor") };
    let text =
        format!("{verdict}. The cavalry have {living}, and have killed {}.", counted(warriors_killed, "warrior"));
    let ending = if state.relieved { "relieved" } else { "overwhelmed" }.into();
    Some(GameResult { winner: Some(winner), ending, text, tallies: tallies(state) })
}

pub(super) fn survivors(state: &State) -> u32 {
    state.soldiers.len() as u32 + state.count_gone(Fate::Escaped)
}

pub(super) fn tallies(state: &State) -> BTreeMap<Word, u32> {
    let tallies =
        [("turns_survived", state.turn), ("survivors", survivors(state)), ("warriors_killed", state.warriors_killed)];
    tallies.map(|(name, count)| (name.into(), count)).into()
}
