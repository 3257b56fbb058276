//! `laststand.spirit` and `laststand.melee-spirit`: whether a group of warriors keeps up its attack.

use crate::*;

/// `laststand.spirit`
pub(crate) fn test_under_fire(play: &mut Play) {
    for group in play.state.groups() {
        let tests = play.state.kind_of(group) != Some(Kind::Sniper) && !play.state.is_group_in_melee(group);
        if tests && !stays(play, group, rule::SPIRIT, "under fire") {
            for id in play.state.members(group) {
                snipers::shoot(play, &id);
            }
            leave(play, group, rule::SPIRIT);
        }
    }
}

/// `laststand.melee-spirit`
pub(crate) fn test_after_melee(play: &mut Play) {
    for group in play.state.groups() {
        if play.state.is_group_in_melee(group) && !stays(play, group, rule::MELEE_SPIRIT, "in the melee") {
            leave(play, group, rule::MELEE_SPIRIT);
        }
    }
}

/// A group of `number` warriors stays if it passes.
pub(crate) fn throw(rule: &'static str, number: usize) -> Throw {
    Throw::d6(rule, 1).needing_at_most(number as i32)
}

fn stays(play: &mut Play, group: Group, rule: &'static str, when: &str) -> bool {
    if crazy_horse::inspires(play.state, group) || play.state.soldiers.is_empty() {
        return true;
    }
    let number = play.state.members(group).len();
    let lead = Event::new("roll", format!("{} tests its spirit {when}", play.state.group_name(group)));
    play.cx.test(
        throw(rule, number),
        lead.count(number as u32),
        ["stays", "It fights on."],
        ["leaves", "It breaks off."],
    )
}

fn leave(play: &mut Play, group: Group, rule: &'static str) {
    let text = format!("{} goes back to the camp.", play.state.group_name(group));
    let brief = format!("{} back to the camp.", play.state.band_does(group, "goes", "go"));
    play.cx.tell(Event::new("withdrawal", text).brief(brief).rule(rule).count(play.state.members(group).len() as u32));
    play.state.warriors.retain(|_, warrior| warrior.group != group);
}
