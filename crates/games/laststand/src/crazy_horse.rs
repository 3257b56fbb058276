//! `laststand.crazy-horse`: his coming, his saving roll, and what his death does.

use sandtable_api::{Event, Modifier, PieceId};

use super::setup::POSITIONS;
use super::state::{CRAZY_HORSE, CrazyHorse, Group, Kind, State};
use super::{Play, arrival, rule};
use sandtable_rules::engine::{Reading, Throw, modifier};
use sandtable_rules::prose::counted;

const DICE_FOR_EACH_GROUP: u32 = 3;
const SAVES_ON: i32 = 4;
const LEAVES_ON: u32 = 5;

pub(super) fn arrive(play: &mut Play) {
    play.state.crazy_horse = CrazyHorse::Fighting;
    let place = play.setup.position(*POSITIONS.end());
    let foot = vec![Kind::Foot; arrival::roll_number(play, Kind::Foot, DICE_FOR_EACH_GROUP)];
    let mut riders = vec![Kind::CrazyHorse];
    riders.extend(vec![Kind::Mounted; arrival::roll_number(play, Kind::Mounted, DICE_FOR_EACH_GROUP)]);
    arrival::set_down(play, &riders, place, true);
    arrival::set_down(play, &foot, place, true);
}

/// Whether a group is spared its spirit tests.
pub(super) fn inspires(state: &State, group: Group) -> bool {
    group.led && state.crazy_horse == CrazyHorse::Fighting
}

pub(super) fn event_modifier(state: &State) -> Modifier {
    let value = match state.crazy_horse {
        CrazyHorse::Killed { turn } if turn + 1 == state.turn => -3,
        CrazyHorse::Killed { .. } => -1,
        CrazyHorse::YetToCome | CrazyHorse::Fighting => 0,
    };
    modifier("crazy_horse_killed", value)
}

/// Rolled when he is hit, or loses a melee.
pub(super) fn saves(play: &mut Play) -> bool {
    let lead = Event::new("roll", "Crazy Horse rolls to save").piece(&CRAZY_HORSE.into());
    let throw = Throw::d6(rule::CRAZY_HORSE_SAVE, 1).needing(SAVES_ON);
    play.cx.test(throw, lead, ["saved", "He is untouched."], ["killed", "He falls."])
}

/// Every warrior on the table may leave, now that he is dead.
pub(super) fn mourn(play: &mut Play) {
    play.state.crazy_horse = CrazyHorse::Killed { turn: play.state.turn };
    let warriors: Vec<PieceId> = play.state.warriors.keys().cloned().collect();
    if warriors.is_empty() {
        return;
    }
    let throw = Throw::d6(rule::CRAZY_HORSE_DISMAY, warriors.len() as u32).read_singly();
    let leaving = play.cx.roll(throw, Event::new("roll", "Each warrior learns that Crazy Horse is dead"), |thrown| {
        let rolls = warriors.iter().zip(&thrown.dice);
        let leaving: Vec<&PieceId> = rolls.filter(|(_, die)| **die >= LEAVES_ON).map(|(id, _)| id).collect();
        let text = format!("The news sends {} back to the camp.", counted(leaving.len() as u32, "warrior"));
        Reading::new(leaving, "dismayed", text)
    });
    play.state.warriors.retain(|id, _| !leaving.contains(&id));
}
