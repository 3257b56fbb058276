//! `laststand.melee`: hand-to-hand fighting between figures in contact.

use crate::*;

fn outnumbered(state: &State, id: &PieceId) -> Modifier {
    modifier("outnumbered", 1 - state.opponents(id).len() as i32)
}

/// One round: each cavalryman in id order fights each of his opponents in id order.
pub(crate) fn fight(play: &mut Play) {
    for soldier in play.state.men(|id, _| play.state.is_in_melee(id)) {
        for warrior in play.state.opponents(&soldier) {
            fight_pair(play, &soldier, &warrior);
        }
    }
    spirit::test_after_melee(play);
}

fn fight_pair(play: &mut Play, soldier: &PieceId, warrior: &PieceId) {
    let state = &*play.state;
    let (Some(man), Some(enemy)) = (state.soldiers.get(soldier), state.warriors.get(warrior)) else { return };
    let (name, foe) = (play.setup.name(soldier), enemy.kind.stats().name);
    let wounded = modifier("wounded", -(man.wounds as i32));
    let own = [units::melee_bonus(play.setup.grade(soldier)), outnumbered(state, soldier), wounded];
    let (why, bonus) = enemy.kind.stats().melee;
    let theirs = [modifier(why, bonus), outnumbered(state, warrior)];
    let blow = play.setup.does(soldier, "roll", format!("fights {foe}")).target(warrior);
    let reply = Event::new("roll", format!("{} fights {name}", capitalised(foe))).piece(warrior).target(soldier);
    let throw = || Throw::d6(rule::MELEE, 1);
    match play.cx.contest((throw().modified(own), blow), (throw().modified(theirs), reply)) {
        1.. => wounds::strike_warrior(play, warrior, soldier),
        0 => {}
        _ => wounds::beat_soldier(play, soldier),
    }
}
