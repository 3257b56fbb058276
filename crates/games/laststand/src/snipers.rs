//! `laststand.snipe`, and the two optional rules that bring snipers out of cover.

use sandtable_api::{Event, PieceId};

use super::field::nearest;
use super::state::{Group, Kind, State, Weapon};
use super::{Play, rule, wounds};
use sandtable_rules::engine::Throw;
use sandtable_rules::prose::capitalised;

const HITS_ON: i32 = 6;
const RESTLESS_ON: i32 = 6;

/// `laststand.snipers-close-in` and `laststand.restless-snipers`
pub(super) fn leave_cover(play: &mut Play) {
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
            become_foot_warriors(play.state, group);
        } else if options.restless_snipers {
            let throw = Throw::d6(rule::RESTLESS_SNIPERS, 1).needing(RESTLESS_ON);
            let lead = Event::new("roll", format!("{name} grows restless"));
            if play.cx.test(throw, lead, ["attacks", "It rises to attack."], ["snipes", "It stays in cover."]) {
                become_foot_warriors(play.state, group);
            }
        }
    }
}

fn become_foot_warriors(state: &mut State, group: Group) {
    for warrior in state.warriors.values_mut().filter(|warrior| warrior.group == group) {
        warrior.kind = Kind::Foot;
    }
}

pub(super) fn snipe(play: &mut Play) {
    let state = &*play.state;
    let snipers = state.warriors.iter().filter(|(id, warrior)| warrior.kind == Kind::Sniper && !state.is_in_melee(id));
    for id in snipers.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
        shoot(play, &id);
    }
}

/// One shot at the nearest cavalryman, by a sniper or by a warrior who is leaving.
pub(super) fn shoot(play: &mut Play, id: &PieceId) {
    let warrior = play.state.warriors[id].clone();
    let Some(target) = nearest(warrior.spot.base(), play.state.soldier_bases()) else { return };
    let shoots = if warrior.weapon == Weapon::Bow { "looses an arrow" } else { "fires" };
    let text = format!("{} {shoots} at {}", capitalised(warrior.kind.one()), play.setup.name(&target));
    let lead = Event::new("roll", text).piece(id).target(&target);
    if play.cx.test(Throw::d6(rule::SNIPE, 1).needing(HITS_ON), lead, ["hit", "Hit."], ["miss", "Miss."]) {
        wounds::shoot_soldier(play, &target, warrior.spot.at, warrior.weapon);
    }
}
