//! `laststand.melee`: hand-to-hand fighting between figures in contact.

use sandtable_api::laststand::Grade;
use sandtable_api::{Event, Modifier, PieceId};

use super::state::{Kind, State};
use super::{Play, rule, spirit, wounds};
use sandtable_rules::engine::{Throw, modifier};
use sandtable_rules::prose::capitalised;

fn soldier_bonus(grade: Grade) -> Modifier {
    match grade {
        Grade::Commander => modifier("commander", 2),
        Grade::Officer => modifier("officer", 1),
        Grade::Nco => modifier("nco", 1),
        Grade::Guidon => modifier("guidon", 1),
        Grade::Trooper => modifier("trooper", 0),
    }
}

fn warrior_bonus(kind: Kind) -> Modifier {
    match kind {
        Kind::CrazyHorse => modifier("crazy_horse", 3),
        Kind::Mounted => modifier("mounted_warrior", 2),
        Kind::Foot | Kind::Sniper => modifier("foot_warrior", 1),
    }
}

fn outnumbered(state: &State, id: &PieceId) -> Modifier {
    modifier("outnumbered", 1 - state.opponents(id).len() as i32)
}

/// One round: each cavalryman in id order fights each of his opponents in id order.
pub(super) fn fight(play: &mut Play) {
    for soldier in play.state.soldiers.keys().cloned().collect::<Vec<_>>() {
        for warrior in play.state.opponents(&soldier) {
            fight_pair(play, &soldier, &warrior);
        }
    }
    spirit::test_after_melee(play);
}

fn fight_pair(play: &mut Play, soldier: &PieceId, warrior: &PieceId) {
    let state = &*play.state;
    let (Some(man), Some(enemy)) = (state.soldiers.get(soldier), state.warriors.get(warrior)) else { return };
    let (name, foe) = (play.setup.name(soldier), enemy.kind.one());
    let wounded = modifier("wounded", -(man.wounds as i32));
    let own = [soldier_bonus(play.setup.grade(soldier)), outnumbered(state, soldier), wounded];
    let theirs = [warrior_bonus(enemy.kind), outnumbered(state, warrior)];
    let blow = Event::new("roll", format!("{name} fights {foe}")).piece(soldier).target(warrior);
    let reply = Event::new("roll", format!("{} fights {name}", capitalised(foe))).piece(warrior).target(soldier);
    let throw = || Throw::d6(rule::MELEE, 1);
    match play.cx.contest((throw().modified(own), blow), (throw().modified(theirs), reply)) {
        1.. => wounds::strike_warrior(play, warrior, soldier),
        0 => {}
        _ => wounds::beat_soldier(play, soldier),
    }
}
