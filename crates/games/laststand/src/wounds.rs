//! `laststand.wound` and `laststand.melee-wound`: what becomes of a figure that is hit or beaten.

use crate::*;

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
pub(crate) fn strike_warrior(play: &mut Play, id: &PieceId, by: &PieceId) {
    let Some(&Warrior { kind, spot, .. }) = play.state.warriors.get(id) else { return };
    if kind != Kind::CrazyHorse || !crazy_horse::saves(play) {
        let text = format!("{} is killed by {}.", capitalised(kind.stats().name), play.setup.name(by));
        play.cx.tell(Event::new("killed", text).piece(id).point(spot.at));
        kill_warrior(play, id);
    }
}

pub(crate) fn kill_warrior(play: &mut Play, id: &PieceId) {
    play.state.warriors_killed += 1;
    if play.state.warriors.remove(id).is_some_and(|warrior| warrior.kind == Kind::CrazyHorse) {
        crazy_horse::mourn(play);
    }
}

/// A shot fired `from` a point has hit a cavalryman.
pub(crate) fn shoot_soldier(play: &mut Play, id: &PieceId, from: Point, weapon: Arms) {
    if mounted::barricade_stops_shot(play, id, from) || mounted::horse_takes_hit(play, id) {
        return;
    }
    let (is_bow, is_wounded) = (weapon == Arms::Bow, play.state.soldiers[id].wounds > 0);
    let throw = Throw::d6(rule::WOUND, 1).modified(applying([(is_bow, "bow", -1), (is_wounded, "already_wounded", 1)]));
    roll_for_harm(play, id, throw, if is_bow { "is hit by an arrow" } else { "is hit by a bullet" }, shot_harm);
}

/// A cavalryman has lost a melee.
pub(crate) fn beat_soldier(play: &mut Play, id: &PieceId) {
    if !mounted::horse_takes_hit(play, id) {
        let wounded = modifier("wounded", play.state.soldiers[id].wounds as i32);
        roll_for_harm(play, id, Throw::d6(rule::MELEE_WOUND, 1).modified([wounded]), "takes a blow", melee_harm);
    }
}

fn roll_for_harm(play: &mut Play, id: &PieceId, throw: Throw, deed: &str, table: fn(i32) -> Harm) {
    let harm = play.cx.roll(throw, play.setup.does(id, "roll", deed), |thrown| match table(thrown.total) {
        harm @ Harm::Scratch => Reading::new(harm, "scratch", "A scratch."),
        harm @ Harm::Wound => Reading::new(harm, "wound", "He is wounded."),
        harm @ Harm::Kill => Reading::new(harm, "kill", "It is mortal."),
    });
    match harm {
        Harm::Scratch => {}
        Harm::Wound => {
            play.state.change(id, |soldier| soldier.wounds += 1);
            mounted::let_horses_go(play, id);
        }
        Harm::Kill => {
            let at = play.state.soldiers[id].spot.at;
            play.cx.tell(play.setup.does(id, "killed", format!("is killed{}.", play.ground.near(at))).point(at));
            kill_soldier(play, id);
        }
    }
}

pub(crate) fn kill_soldier(play: &mut Play, id: &PieceId) {
    // The second man on a stray horse takes the reins.
    if let Some(behind) = stray_horse::man_behind(play.state, id) {
        play.state.change(&behind, |soldier| soldier.horse = Some(Horse::Stray { room: false }));
    }
    play.state.remove_soldier(id, Fate::Killed);
    mounted::let_horses_go(play, id);
}
