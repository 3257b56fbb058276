//! `laststand.stray-horse`: a loose horse crosses the table, and may carry two men off it.

use sandtable_api::{Event, Length, Modifier, Move, PieceId, Point};

use super::field::{BASE_SIZE, figure_base, is_at_edge};
use super::plan::{Deed, Tasks};
use super::state::{Fate, Horse, STRAY, Spot, State};
use super::{Play, arrival, rule, standing_orders};
use sandtable_rules::engine::{Throw, modifier};
use sandtable_rules::ground::{Base, Edge, Geometry, Ground};
use sandtable_rules::prose::all_of;

pub(super) const WITHIN_GRASP: Length = Length::inches(1);
pub(super) const MOUNTS_ON: i32 = 6;

pub(super) fn appear(play: &mut Play) {
    let place = arrival::roll_position(play);
    let base = play.ground.keep_on(figure_base(place.point(), place.point().bearing_to(play.ground.centre())));
    play.state.arrived.strays += 1;
    let id = PieceId::from(format!("{STRAY}-{}", play.state.arrived.strays));
    let text = format!("A stray horse appears at {}.", place.name);
    play.cx.tell(Event::new("arrival", text).rule(rule::STRAY_HORSE).piece(&id).point(base.centre).count(1));
    play.state.strays.insert(id, base.into());
}

/// Each riderless horse runs on along its line.
pub(super) fn gallop(play: &mut Play) {
    for (id, spot) in std::mem::take(&mut play.state.strays) {
        let lead = Event::new("roll", "A stray horse runs on").piece(&id);
        let inches = play.cx.total(Throw::d6(rule::STRAY_HORSE, 2), lead, "inches");
        let at = spot.at.offset(spot.facing, Length::inches(inches), Length::ZERO);
        let stays = play.ground.holds(&spot.base().at(at));
        let text = match play.ground.nearest_place(at) {
            _ if !stays => "A stray horse runs off the field.".into(),
            Some(place) => format!("A stray horse passes near {}.", place.name),
            None => "A stray horse crosses the field.".into(),
        };
        let moves = vec![Move { piece: id.clone(), path: vec![spot.at, play.ground.clamp(at)] }];
        play.cx.tell(Event::new("move", text).rule(rule::STRAY_HORSE).piece(&id).moves(moves));
        if stays {
            play.state.strays.insert(id, Spot { at, ..spot });
        }
    }
}

/// The horses that could be mounted: those with no rider, and, by their riders' ids, those with room for another.
pub(super) fn to_be_had(state: &State) -> impl Iterator<Item = (&PieceId, Base)> {
    let ridden = state.soldiers.iter().filter(|(_, soldier)| soldier.horse == Some(Horse::Stray { room: true }));
    state.strays.iter().map(|(id, spot)| (id, spot.base())).chain(ridden.map(|(id, rider)| (id, rider.spot.base())))
}

pub(super) fn find(state: &State, horse: &PieceId) -> Option<Base> {
    to_be_had(state).find(|(id, _)| *id == horse).map(|(_, base)| base)
}

pub(super) fn help(tasks: &Tasks, horse: &PieceId) -> Modifier {
    modifier("rider_helps", i32::from(tasks.get(horse).is_some_and(|task| task.deed == Deed::Help)))
}

/// Each man who was sent after a horse, and has come close enough, tries in id order.
pub(super) fn try_to_mount(play: &mut Play, tasks: &Tasks) {
    for (id, task) in tasks {
        let Deed::Catch(horse) = &task.deed else { continue };
        let (Some(man), Some(base)) = (play.state.base_of(id), find(play.state, horse)) else { continue };
        if !man.is_within(WITHIN_GRASP, &base) || play.state.is_in_melee(id) {
            continue;
        }
        let is_ridden = play.state.soldiers.contains_key(horse);
        let what =
            if is_ridden { format!("get up behind {}", play.setup.name(horse)) } else { "mount a stray horse".into() };
        let lead = Event::new("roll", format!("{} tries to {what}", play.setup.name(id))).piece(id).target(horse);
        let throw = Throw::d6(rule::STRAY_HORSE_MOUNT, 1).modified([help(tasks, horse)]).needing(MOUNTS_ON);
        let mounts = play.cx.test(throw, lead, ["mounted", "He is up."], ["failed", "It shies away."]);
        play.state.change(horse, |rider| rider.horse = Some(Horse::Stray { room: false }));
        if mounts {
            play.state.strays.remove(horse);
            let seat = if is_ridden { Horse::Behind { rider: horse.clone() } } else { Horse::Stray { room: true } };
            play.state.change(id, |soldier| soldier.horse = Some(seat));
            play.state.change(id, standing_orders::stop_waiting);
        }
    }
}

pub(super) fn man_behind(state: &State, id: &PieceId) -> Option<PieceId> {
    let mut soldiers = state.soldiers.iter();
    let found = soldiers.find(|(_, soldier)| matches!(&soldier.horse, Some(Horse::Behind { rider }) if rider == id));
    found.map(|(behind, _)| behind.clone())
}

/// A horse cannot leave while the second man on it is in a melee.
pub(super) fn is_held_back(state: &State, rider: &PieceId) -> bool {
    man_behind(state, rider).is_some_and(|behind| state.is_in_melee(&behind))
}

/// Sets the second man down just behind a rider who has moved.
pub(super) fn carry_man_behind(play: &mut Play, rider: &PieceId) -> Option<Move> {
    let (id, Spot { at, facing }) = (man_behind(play.state, rider)?, play.state.soldiers[rider].spot);
    let mut soldier = play.state.soldiers.remove(&id)?;
    let (from, wanted) = (soldier.spot.at, figure_base(at.offset(facing, -BASE_SIZE, Length::ZERO), facing));
    soldier.spot = play.state.room_near(play.ground, wanted).map_or(soldier.spot, Spot::from);
    let path = vec![from, soldier.spot.at];
    play.state.soldiers.insert(id.clone(), soldier);
    Some(Move { piece: id, path })
}

/// The second man, if there is one, takes over from a rider who has been killed.
pub(super) fn pass_reins(state: &mut State, rider: &PieceId) {
    if let Some(behind) = man_behind(state, rider) {
        state.change(&behind, |soldier| soldier.horse = Some(Horse::Stray { room: false }));
    }
}

/// The nearest point of each of the table's edges.
pub(super) fn ways_out(ground: &Ground, from: Point) -> [Point; 4] {
    [Edge::North, Edge::East, Edge::South, Edge::West].map(|edge| ground.on_edge(edge, from))
}

pub(super) fn way_out(ground: &Ground, from: Point) -> Point {
    ways_out(ground, from).into_iter().min_by_key(|point| from.distance_to(*point)).unwrap_or(from)
}

/// A rider who was making for an edge, and has reached one, escapes with anyone behind him.
pub(super) fn ride_off(play: &mut Play, id: &PieceId, goal: Point) {
    let Some(rider) = play.state.soldiers.get(id).filter(|soldier| soldier.is_on_stray()) else { return };
    let is_leaving = play.ground.edges_at(goal).next().is_some() && is_at_edge(play.ground, rider.spot.base());
    if !is_leaving || play.state.is_in_melee(id) {
        return;
    }
    let riders: Vec<PieceId> = [id.clone()].into_iter().chain(man_behind(play.state, id)).collect();
    let text = format!("A stray horse carries {} to safety.", all_of(riders.iter().map(|id| play.setup.name(id))));
    play.cx.tell(Event::new("escape", text).rule(rule::STRAY_HORSE).piece(id).count(riders.len() as u32));
    for id in &riders {
        play.state.remove_soldier(id, Fate::Escaped);
    }
}
