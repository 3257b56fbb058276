//! `laststand.wound` and `laststand.melee-wound`: what becomes of a figure that is hit or beaten.

use sandtable_api::{Event, PieceId, Point};

use super::state::{Fate, Kind, Weapon};
use super::{Play, crazy_horse, mounted, rule, stray_horse};
use sandtable_rules::engine::{Reading, Throw, modifier};
use sandtable_rules::prose::capitalised;

#[derive(Clone, Copy)]
enum Harm {
    Scratch,
    Wound,
    Kill,
}

/// `laststand.wound`
fn shot_harm(total: i32) -> Harm {
    match total {
        ..=2 => Harm::Scratch,
        3 | 4 => Harm::Wound,
        _ => Harm::Kill,
    }
}

/// `laststand.melee-wound`
fn melee_harm(total: i32) -> Harm {
    match total {
        ..=4 => Harm::Wound,
        _ => Harm::Kill,
    }
}

/// A hit or a lost melee kills any warrior but Crazy Horse, who may save.
pub(super) fn strike_warrior(play: &mut Play, id: &PieceId, by: &PieceId) {
    let Some((kind, at)) = play.state.warriors.get(id).map(|warrior| (warrior.kind, warrior.spot.at)) else { return };
    if kind == Kind::CrazyHorse && crazy_horse::saves(play) {
        return;
    }
    play.state.warriors.remove(id);
    play.state.warriors_killed += 1;
    let text = format!("{} is killed by {}.", capitalised(kind.one()), play.setup.name(by));
    play.cx.tell(Event::new("killed", text).piece(id).point(at));
    if kind == Kind::CrazyHorse {
        crazy_horse::mourn(play);
    }
}

/// A shot fired `from` a point has hit a cavalryman.
pub(super) fn shoot_soldier(play: &mut Play, id: &PieceId, from: Point, weapon: Weapon) {
    if mounted::barricade_stops_shot(play, id, from) || mounted::horse_takes_hit(play, id) {
        return;
    }
    let bow = modifier("bow", -i32::from(weapon == Weapon::Bow));
    let wounded = modifier("already_wounded", i32::from(play.state.soldiers[id].wounds > 0));
    let missile = if weapon == Weapon::Bow { "an arrow" } else { "a bullet" };
    let lead = format!("{} is hit by {missile}", play.setup.name(id));
    roll_for_harm(play, id, Throw::d6(rule::WOUND, 1).modified([bow, wounded]), lead, shot_harm);
}

/// A cavalryman has lost a melee.
pub(super) fn beat_soldier(play: &mut Play, id: &PieceId) {
    if mounted::horse_takes_hit(play, id) {
        return;
    }
    let wounded = modifier("wounded", play.state.soldiers[id].wounds as i32);
    let lead = format!("{} takes a blow", play.setup.name(id));
    roll_for_harm(play, id, Throw::d6(rule::MELEE_WOUND, 1).modified([wounded]), lead, melee_harm);
}

fn roll_for_harm(play: &mut Play, id: &PieceId, throw: Throw, lead: String, table: fn(i32) -> Harm) {
    let harm = play.cx.roll(throw, Event::new("roll", lead).piece(id), |thrown| match table(thrown.total) {
        harm @ Harm::Scratch => Reading::new(harm, "scratch", "A scratch."),
        harm @ Harm::Wound => Reading::new(harm, "wound", "He is wounded."),
        harm @ Harm::Kill => Reading::new(harm, "kill", "It is mortal."),
    });
    match harm {
        Harm::Scratch => return,
        Harm::Wound => play.state.change(id, |soldier| soldier.wounds += 1),
        Harm::Kill => {
            let at = play.state.soldiers[id].spot.at;
            let place = play.ground.near(at);
            play.cx
                .tell(Event::new("killed", format!("{} is killed{place}.", play.setup.name(id))).piece(id).point(at));
            stray_horse::pass_reins(play.state, id);
            play.state.remove_soldier(id, Fate::Killed);
        }
    }
    mounted::let_horses_go(play, id);
}
