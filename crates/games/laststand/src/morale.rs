//! `laststand.morale`, an optional rule: troopers break and run for the table's edge.

use crate::*;

pub(crate) fn test(play: &mut Play) {
    if !play.state.options.morale {
        return;
    }
    let (setup, needs) = (play.setup, play.params.panic_needs);
    let troopers =
        play.state.men(|id, man| setup.grade(id) == Grade::Trooper && man.fleeing.is_none() && !man.is_on_stray());
    for party in setup.parties(&troopers) {
        let throw = Throw::d6(rule::MORALE, party.members.len() as u32).read_singly();
        let lead = Event::new("roll", format!("{} for morale", party.does("rolls", "roll")));
        let broken = play.cx.roll(throw, lead, |thrown| {
            let rolls = party.members.iter().zip(&thrown.dice);
            let broken: Vec<&PieceId> = rolls.filter(|(_, die)| **die >= needs).map(|(id, _)| id).collect();
            if broken.is_empty() {
                return Reading::new(broken, "steady", "Nobody runs.");
            }
            let text = format!("Panic takes {}.", all_of(broken.iter().map(|id| setup.name(id))));
            Reading::new(broken, "runs", text)
        });
        for id in broken {
            mounted::let_horses_go(play, id);
            let edge = refuge(play.ground, play.state, &play.state.soldiers[id]);
            play.state.change(id, |soldier| (soldier.fleeing, soldier.horse) = (Some(edge), None));
        }
    }
}

/// The nearest point of an edge that does not lie toward the nearest warrior.
fn refuge(ground: &Ground, state: &State, soldier: &Soldier) -> Point {
    let from = soldier.spot.at;
    let danger = fire::target_of(state, soldier).map(|warrior| from.bearing_to(state.warriors[&warrior].spot.at));
    let is_toward_danger = |edge: Point| danger.is_some_and(|bearing| from.locate(bearing, edge).0 > Length::ZERO);
    let edges = stray_horse::ways_out(ground, from).into_iter();
    edges.min_by_key(|edge| (is_toward_danger(*edge), from.distance_to(*edge))).unwrap_or(from)
}

/// Everyone who has broken, and is not held in a melee, runs on.
pub(crate) fn flee(play: &mut Play) {
    let state = &*play.state;
    let running = state.soldiers.iter().filter_map(|(id, soldier)| Some((id.clone(), soldier.fleeing?)));
    let goals: BTreeMap<PieceId, Point> = running.filter(|(id, _)| !state.is_in_melee(id)).collect();
    for party in play.setup.parties(goals.keys()) {
        movement::go(play, &party, Gait::OnFoot, &goals, ["flees", "flee"]);
    }
    for id in goals.keys() {
        if field::is_at_edge(play.ground, play.state.soldiers[id].spot.base()) && !play.state.is_in_melee(id) {
            let lead = play.setup.does(id, "roll", "reaches the edge of the field");
            let throw = Throw::d6(rule::MORALE_ESCAPE, 1).needing(play.params.escape_needs);
            let escapes = play.cx.test(throw, lead, ["escaped", "He gets away."], ["lost", "He is never seen again."]);
            play.state.remove_soldier(id, if escapes { Fate::Escaped } else { Fate::Lost });
        }
    }
}
