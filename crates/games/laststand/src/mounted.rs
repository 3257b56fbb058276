//! `laststand.mounted`, an optional rule: troop horses, their holders, and barricades of dead horses.

use sandtable_api::laststand::Grade;
use sandtable_api::{Event, Facing, Length, PieceId, Point};

use super::plan::{Deed, Tasks};
use super::state::{Horse, Soldier, Spot, State};
use super::{Play, rule, standing_orders, stray_horse};
use sandtable_rules::engine::{Reading, Throw};
use sandtable_rules::ground::{Base, Geometry};
use sandtable_rules::prose::counted;

/// A man must be this close to his horse to remount or shoot it.
pub(super) const BESIDE_HORSE: Length = Length::inches(1);
const HORSES_A_HOLDER: u32 = 6;
/// A holder takes the horses of his company that are this close to him.
const HOLDS_WITHIN: Length = Length::inches(6);
const BARRICADE_WIDTH: Length = Length::inches(2);
const BARRICADE_DEPTH: Length = Length::hundredths(50);
/// A dead horse lies this far ahead of where it stood, just clear of its rider.
const BARRICADE_AHEAD: Length = Length::inches(1);
const COVERS_WITHIN: Length = Length::inches(2);
const COVER_SAVES_ON: i32 = 4;

pub(super) fn barricade_base(spot: Spot) -> Base {
    Base { centre: spot.at, facing: spot.facing, width: BARRICADE_WIDTH, depth: BARRICADE_DEPTH }
}

fn is_held_by(soldier: &Soldier, id: &PieceId) -> bool {
    matches!(&soldier.horse, Some(Horse::Held { holder, .. }) if holder == id)
}

pub(super) fn horses_held(state: &State, holder: &PieceId) -> u32 {
    state.soldiers.values().filter(|soldier| is_held_by(soldier, holder)).count() as u32
}

/// The horses that a man was holding are lost.
pub(super) fn let_horses_go(play: &mut Play, holder: &PieceId) {
    let count = horses_held(play.state, holder);
    if count > 0 {
        for soldier in play.state.soldiers.values_mut().filter(|soldier| is_held_by(soldier, holder)) {
            soldier.horse = None;
        }
        let text = format!("{} loses the {} that he held.", play.setup.name(holder), counted(count, "horse"));
        play.cx.tell(Event::new("horses_lost", text).rule(rule::MOUNTED).piece(holder).count(count));
    }
}

/// Horses are shot or remounted. Then any holder who has been given other work loses those that are left.
pub(super) fn before_moving(play: &mut Play, tasks: &Tasks) {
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
    let soldier = &play.state.soldiers[id];
    let stood = if let Some(Horse::Held { spot, .. }) = &soldier.horse { spot.at } else { soldier.spot.at };
    let facing = facing.unwrap_or_else(|| play.setup.hill.centre.bearing_to(stood));
    let lies = barricade_base(Spot { at: stood.offset(facing, BARRICADE_AHEAD, Length::ZERO), facing });
    play.state.barricades.insert(id.clone(), play.ground.keep_on(lies).into());
    play.state.change(id, |soldier| soldier.horse = None);
}

/// Each man hands his horse to a holder of his company. Troopers go first, so the work falls to them.
pub(super) fn dismount(play: &mut Play, tasks: &Tasks) {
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
    let is_at_hand = |(other, base): &(&PieceId, Base)| {
        setup.company_id(other) == setup.company_id(id) && base.is_within(HOLDS_WITHIN, &own)
    };
    let at_hand = || state.soldier_bases().filter(is_at_hand).map(|(other, _)| other);
    let has_room = |other: &&PieceId| (1..HORSES_A_HOLDER).contains(&horses_held(state, other));
    let stands_free = |other: &&PieceId| {
        setup.grade(other) == Grade::Trooper
            && !state.soldiers[*other].is_mounted()
            && horses_held(state, other) == 0
            && standing_orders::is_free(state, other)
    };
    let free_trooper = || at_hand().find(stands_free).filter(|_| setup.grade(id) != Grade::Trooper);
    at_hand().find(has_room).or_else(free_trooper).unwrap_or(id).clone()
}

fn tell(play: &mut Play, kind: &str, ids: Vec<&PieceId>, [one, several]: [&str; 2]) {
    for party in play.setup.parties(ids) {
        let event = Event::new(kind, format!("{}.", party.does(one, several)));
        play.cx.tell(event.rule(rule::MOUNTED).count(party.members.len() as u32));
    }
}

/// Whether a hit on a mounted man falls on his horse.
pub(super) fn horse_takes_hit(play: &mut Play, id: &PieceId) -> bool {
    let soldier = &play.state.soldiers[id];
    if !play.state.options.mounted || !soldier.is_mounted() {
        return false;
    }
    let sharer = match &soldier.horse {
        Some(Horse::Behind { rider }) => Some(rider.clone()),
        _ => stray_horse::man_behind(play.state, id),
    };
    let lead = Event::new("roll", format!("{} is struck in the saddle", play.setup.name(id))).piece(id);
    let horse_dies = play.cx.roll(Throw::d6(rule::MOUNTED_HIT, 1), lead, |thrown| match thrown.total {
        ..=3 => Reading::new(true, "horse", "His horse is killed, and he is unhurt."),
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
pub(super) fn barricade_stops_shot(play: &mut Play, id: &PieceId, from: Point) -> bool {
    let soldier = &play.state.soldiers[id];
    let covers = |wall: Base| wall.is_within(COVERS_WITHIN, &soldier.spot.base()) && wall.blocks(from, soldier.spot.at);
    if soldier.is_mounted() || !play.state.barricades.values().copied().map(barricade_base).any(covers) {
        return false;
    }
    let lead = Event::new("roll", format!("{} lies behind a dead horse", play.setup.name(id))).piece(id);
    let throw = Throw::d6(rule::MOUNTED_COVER, 1).needing(COVER_SAVES_ON);
    play.cx.test(throw, lead, ["stopped", "It stops the shot."], ["through", "The shot gets through."])
}
