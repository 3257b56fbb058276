//! `laststand.crazy-horse`: his coming, his saving roll, and what his death does.

use crate::setup::POSITIONS;
use crate::state::CRAZY_HORSE;
use crate::*;

pub(crate) fn arrive(play: &mut Play) {
    play.state.crazy_horse = CrazyHorse::Fighting;
    let place = play.setup.position(*POSITIONS.end());
    let [foot, mut riders] =
        [Kind::Foot, Kind::Mounted].map(|kind| arrival::roll_number(play, kind, play.params.escort_dice));
    riders.insert(0, Kind::CrazyHorse);
    arrival::set_down(play, &riders, place, true);
    arrival::set_down(play, &foot, place, true);
}

/// Whether a group is spared its spirit tests.
pub(crate) fn inspires(state: &State, group: Group) -> bool {
    group.led && state.crazy_horse == CrazyHorse::Fighting
}

pub(crate) fn event_modifier(Play { state, params, .. }: &Play) -> Modifier {
    let value = match state.crazy_horse {
        CrazyHorse::Killed { turn } if turn + 1 == state.turn => params.mourning[0],
        CrazyHorse::Killed { .. } => params.mourning[1],
        CrazyHorse::YetToCome | CrazyHorse::Fighting => 0,
    };
    modifier("crazy_horse_killed", value)
}

/// Rolled when he is hit, or loses a melee.
pub(crate) fn saves(play: &mut Play) -> bool {
    let lead = Event::new("roll", "Crazy Horse rolls to save").piece(&CRAZY_HORSE.into());
    let throw = Throw::d6(rule::CRAZY_HORSE_SAVE, 1).needing(play.params.save_needs);
    play.cx.test(throw, lead, ["saved", "He is untouched."], ["killed", "He falls."])
}

/// Every warrior on the table may leave, now that he is dead.
pub(crate) fn mourn(play: &mut Play) {
    play.state.crazy_horse = CrazyHorse::Killed { turn: play.state.turn };
    let warriors: Vec<PieceId> = play.state.warriors.keys().cloned().collect();
    if warriors.is_empty() {
        return;
    }
    let throw = Throw::d6(rule::CRAZY_HORSE_DISMAY, warriors.len() as u32).read_singly();
    let leaving = play.cx.roll(throw, Event::new("roll", "Each warrior learns that Crazy Horse is dead"), |thrown| {
        let rolls = warriors.iter().zip(&thrown.dice).filter(|(_, die)| **die >= play.params.dismay_needs);
        let leaving: Vec<&PieceId> = rolls.map(|(id, _)| id).collect();
        let text = format!("The news sends {} back to the camp.", counted(leaving.len() as u32, "warrior"));
        Reading::new(leaving, "dismayed", text)
    });
    play.state.warriors.retain(|id, _| !leaving.contains(&id));
}
