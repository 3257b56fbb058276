//! `laststand.snipe`, and the two optional rules that bring snipers out of cover.

use crate::*;

/// `laststand.snipers-close-in` and `laststand.restless-snipers`
pub(crate) fn leave_cover(play: &mut Play) {
    let options = play.state.options;
    let out_of_ammunition = play.state.soldiers.values().all(|soldier| soldier.gun.is_none());
    for group in play.state.groups() {
        if play.state.kind_of(group) != Some(Kind::Sniper) {
            continue;
        }
        let name = play.state.group_name(group);
        if options.snipers_close_in && out_of_ammunition {
            let text = format!("{name} hears no more shooting, and rises to attack.");
            play.cx.tell(Event::new("attack", text).rule(rule::SNIPERS_CLOSE_IN));
        } else if !options.restless_snipers || !grows_restless(play, &name) {
            continue;
        }
        for warrior in play.state.warriors.values_mut().filter(|warrior| warrior.group == group) {
            warrior.kind = Kind::Foot;
        }
    }
}

fn grows_restless(play: &mut Play, group_name: &str) -> bool {
    let throw = Throw::d6(rule::RESTLESS_SNIPERS, 1).needing(play.params.restless_needs);
    let lead = Event::new("roll", format!("{group_name} grows restless"));
    play.cx.test(throw, lead, ["attacks", "It rises to attack."], ["snipes", "It stays in cover."])
}

pub(crate) fn snipe(play: &mut Play) {
    let state = &*play.state;
    let snipers = state.warriors.iter().filter(|(id, warrior)| warrior.kind == Kind::Sniper && !state.is_in_melee(id));
    for id in snipers.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
        shoot(play, &id);
    }
}

/// One shot at the nearest cavalryman, by a sniper or by a warrior who is leaving.
pub(crate) fn shoot(play: &mut Play, id: &PieceId) {
    let warrior = play.state.warriors[id];
    let Some(target) = nearest(warrior.spot.base(), play.state.soldier_bases()) else { return };
    let shoots = if warrior.weapon == Arms::Bow { "looses an arrow" } else { "fires" };
    let text = format!("{} {shoots} at {}", capitalised(warrior.kind.stats().name), play.setup.name(&target));
    let lead = Event::new("roll", text).piece(id).target(&target);
    let throw = Throw::d6(rule::SNIPE, 1).needing(play.params.snipe_needs);
    if play.cx.test(throw, lead, ["hit", "Hit."], ["miss", "Miss."]) {
        wounds::shoot_soldier(play, &target, warrior.spot.at, warrior.weapon);
    }
}
