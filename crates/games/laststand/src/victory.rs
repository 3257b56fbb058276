//! `laststand.end` and `laststand.called`: when the game is over, who has won, and the tallies that rank it.

use crate::*;

pub(crate) fn is_over(state: &State) -> bool {
    state.relieved || state.soldiers.is_empty()
}

pub(crate) fn result(state: &State) -> GameResult {
    let (winner, ending, verdict) = if state.relieved {
        (Cavalry.id(), "relieved", "Benteen and Reno relieve the command")
    } else {
        (WARRIORS.into(), "overwhelmed", "The Lakota and Cheyenne hold the field")
    };
    let living = if survivors(state) == 0 { "no survivors".into() } else { counted(survivors(state), "survivor") };
    let (turn, killed) = (state.turn, counted(state.warriors_killed, "warrior"));
    let text = format!("{verdict} on turn {turn}. The cavalry have {living}, and have killed {killed}.");
    with_tallies(state, Some(winner), ending, text)
}

pub(crate) fn adjudicate(state: &State) -> GameResult {
    let (men, warriors) = (state.soldiers.len() as u32, state.warriors.len() as u32);
    let (alive, mustered) = (survivors(state), men + state.gone.len() as u32);
    let (winner, verdict) = match (alive * 2 > mustered, men > warriors) {
        _ if alive == mustered && state.warriors_killed == 0 => (None, "A draw, with nobody yet killed"),
        (true, true) => (Some(Cavalry.id()), "The cavalry win, mostly alive and the stronger"),
        (false, false) => (Some(WARRIORS.into()), "The Lakota and Cheyenne win, with half the command or more dead"),
        _ => (None, "A draw, with the fight in the balance"),
    };
    let odds = format!("{alive} alive of {mustered}, and {men} on the field against {}", counted(warriors, "warrior"));
    with_tallies(state, winner, "", format!("{verdict}: when time was called, the cavalry had {odds}."))
}

fn survivors(state: &State) -> u32 {
    state.soldiers.len() as u32 + state.count_gone(Fate::Escaped)
}

fn with_tallies(state: &State, winner: Option<SideId>, ending: &str, text: String) -> GameResult {
    let tallies =
        [("turns_survived", state.turn), ("survivors", survivors(state)), ("warriors_killed", state.warriors_killed)];
    GameResult {
        winner,
        ending: ending.into(),
        text,
        tallies: tallies.map(|(name, count)| (name.into(), count)).into(),
    }
}
