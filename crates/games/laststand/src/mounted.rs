//! `laststand.mounted`, an optional rule: troop horses, their holders, and barricades of dead horses.

use crate::*;

const BARRICADE_WIDTH: Length = Length::inches(2);
const BARRICADE_DEPTH: Length = Length::hundredths(50);
/// A dead horse lies this far ahead of where it stood, just clear of its rider.
const BARRICADE_AHEAD: Length = Length::inches(1);

pub(crate) fn barricade_base(spot: Spot) -> Base {
    Base { centre: spot.at, facing: spot.facing, width: BARRICADE_WIDTH, depth: BARRICADE_DEPTH }
}

/// The men whose horses he holds.
fn owners(state: &State, id: &PieceId) -> Vec<PieceId> {
    state.men(|_, soldier| matches!(&soldier.horse, Some(Horse::Held { holder, .. }) if holder == id))
}

pub(crate) fn horses_held(state: &State, holder: &PieceId) -> u32 {
    owners(state, holder).len() as u32
}

/// The horses that a man was holding are lost.
pub(crate) fn let_horses_go(play: &mut Play, holder: &PieceId) {
    let count = horses_held(play.state, holder);
    if count > 0 {
        owners(play.state, holder).iter().for_each(|id| play.state.change(id, |soldier| soldier.horse = None));
        let deed = format!("loses the {} that he held.", counted(count, "horse"));
        play.cx.tell(play.setup.does(holder, "horses_lost", deed).rule(rule::MOUNTED).count(count));
    }
}

/// Horses are shot or remounted. Then any holder who has been given other work loses those that are left.
pub(crate) fn before_moving(play: &mut Play, tasks: &Tasks) {
    let (mut shot, mut remounted) = (Vec::new(), Vec::new());
    for (id, task) in tasks {
        // A holder who has just fled may have taken the horse with him.
        match (&task.deed, &play.state.soldiers[id].horse) {
            (Deed::Barricade(facing), Some(_)) => {
                shoot_horse(play, id, *facing);
                shot.push(id);
            }
            (Deed::Remount, Some(_)) => {
                play.state.change(id, |soldier| soldier.horse = Some(Horse::Troop));
                remounted.push(id);
            }
            _ => {}
        }
    }
    tell(play, "barricade", shot, ["shoots his horse for cover", "shoot their horses for cover"]);
    tell(play, "remount", remounted, ["remounts", "remount"]);
    for (id, _) in tasks.iter().filter(|(_, task)| !matches!(task.deed, Deed::Hold | Deed::Barricade(_))) {
        let_horses_go(play, id);
    }
}

fn shoot_horse(play: &mut Play, id: &PieceId, facing: Option<Facing>) {
    let stood = play.state.soldiers[id].horse_spot().at;
    let facing = facing.unwrap_or_else(|| play.setup.hill.centre.bearing_to(stood));
    let lies = barricade_base(Spot { at: stood.offset(facing, BARRICADE_AHEAD, Length::ZERO), facing });
    play.state.barricades.insert(id.clone(), play.ground.keep_on(lies).into());
    play.state.change(id, |soldier| soldier.horse = None);
}

/// Each man hands his horse to a holder of his company. Troopers go first, so the work falls to them.
pub(crate) fn dismount(play: &mut Play, tasks: &Tasks) {
    let is_riding = |id: &PieceId| play.state.soldiers.get(id).is_some_and(Soldier::is_mounted);
    let dismounting = tasks.iter().filter(|(id, task)| task.deed == Deed::Dismount && is_riding(id));
    let mut dismounting: Vec<&PieceId> = dismounting.map(|(id, _)| id).collect();
    dismounting.sort_by_key(|id| play.setup.grade(id) != Grade::Trooper);
    for &id in &dismounting {
        let (spot, holder) = (play.state.soldiers[id].spot, holder_for(play, id));
        play.state.change(id, |soldier| soldier.horse = Some(Horse::Held { spot, holder }));
    }
    tell(play, "dismount", dismounting, ["dismounts", "dismount"]);
}

/// A holder with room, or else a new one: the man himself, unless he outranks a trooper who stands free.
fn holder_for(play: &Play, id: &PieceId) -> PieceId {
    let (setup, state) = (play.setup, &*play.state);
    let own = state.soldiers[id].spot.base();
    let at_hand = state.men(|other, man| {
        setup.company_id(other) == setup.company_id(id) && man.spot.base().is_within(play.params.holds_within, &own)
    });
    let has_room = |other: &&PieceId| (1..play.params.horses_a_holder).contains(&horses_held(state, other));
    let stands_free = |other: &&PieceId| {
        setup.grade(other) == Grade::Trooper
            && !state.soldiers[*other].is_mounted()
            && horses_held(state, other) == 0
            && state.is_free(other)
    };
    let free_trooper = || at_hand.iter().find(stands_free).filter(|_| setup.grade(id) != Grade::Trooper);
    at_hand.iter().find(has_room).or_else(free_trooper).unwrap_or(id).clone()
}

fn tell(play: &mut Play, kind: &str, ids: Vec<&PieceId>, [one, several]: [&str; 2]) {
    for party in play.setup.parties(ids) {
        let event = Event::new(kind, format!("{}.", party.does(one, several)));
        play.cx.tell(event.rule(rule::MOUNTED).count(party.members.len() as u32));
    }
}

/// Whether a hit on a mounted man falls on his horse.
pub(crate) fn horse_takes_hit(play: &mut Play, id: &PieceId) -> bool {
    let soldier = &play.state.soldiers[id];
    if !play.state.options.mounted || !soldier.is_mounted() {
        return false;
    }
    let sharer = match &soldier.horse {
        Some(Horse::Behind { rider }) => Some(rider.clone()),
        _ => stray_horse::man_behind(play.state, id),
    };
    let (lead, highest) = (play.setup.does(id, "roll", "is struck in the saddle"), play.params.highest_to_hit_a_horse);
    let horse_dies = play.cx.roll(Throw::d6(rule::MOUNTED_HIT, 1), lead, |thrown| match thrown.total {
        die if die <= highest => Reading::new(true, "horse", "His horse is killed, and he is unhurt."),
        _ => Reading::new(false, "rider", "It finds the rider."),
    });
    if horse_dies {
        for thrown in sharer.iter().chain([id]) {
            play.state.change(thrown, |soldier| soldier.horse = None);
        }
    }
    horse_dies
}

/// Whether a dead horse stops a shot fired `from` a point at a man on foot close behind it.
pub(crate) fn barricade_stops_shot(play: &mut Play, id: &PieceId, from: Point) -> bool {
    let (soldier, near) = (&play.state.soldiers[id], play.params.covers_within);
    let covers = |wall: Base| wall.is_within(near, &soldier.spot.base()) && wall.blocks(from, soldier.spot.at);
    if soldier.is_mounted() || !play.state.barricades.values().copied().map(barricade_base).any(covers) {
        return false;
    }
    let lead = play.setup.does(id, "roll", "lies behind a dead horse");
    let throw = Throw::d6(rule::MOUNTED_COVER, 1).needing(play.params.cover_needs);
    play.cx.test(throw, lead, ["stopped", "It stops the shot."], ["through", "The shot gets through."])
}
