//! `laststand.stray-horse`: a loose horse crosses the table, and may carry two men off it.

use sandtable_rules::ground::Edge;

use crate::field::{BASE_SIZE, is_at_edge};
use crate::state::STRAY;
use crate::*;

pub(crate) fn appear(play: &mut Play) {
    let place = arrival::roll_position(play);
    let base = play.ground.keep_on(figure_base(place.point(), place.point().bearing_to(play.ground.centre())));
    play.state.arrived.strays += 1;
    let id = PieceId::from(format!("{STRAY}-{}", play.state.arrived.strays));
    let text = format!("A stray horse appears at {}.", place.name);
    play.cx.tell(Event::new("arrival", text).rule(rule::STRAY_HORSE).piece(&id).point(base.centre).count(1));
    play.state.strays.insert(id, base.into());
}

/// Each riderless horse runs on along its line.
pub(crate) fn gallop(play: &mut Play) {
    for (id, spot) in std::mem::take(&mut play.state.strays) {
        let lead = Event::new("roll", "A stray horse runs on").piece(&id);
        let inches = play.cx.total(Throw::d6(rule::STRAY_HORSE, play.params.stray_dice), lead, "inches");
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
pub(crate) fn to_be_had(state: &State) -> impl Iterator<Item = (&PieceId, Base)> {
    let ridden = state.soldiers.iter().filter(|(_, soldier)| soldier.horse == Some(Horse::Stray { room: true }));
    state.strays.iter().map(|(id, spot)| (id, spot.base())).chain(ridden.map(|(id, rider)| (id, rider.spot.base())))
}

pub(crate) fn find(state: &State, horse: &PieceId) -> Option<Base> {
    to_be_had(state).find(|(id, _)| *id == horse).map(|(_, base)| base)
}

/// The throw to get up on a horse.
pub(crate) fn mounting(params: &Params, tasks: &Tasks, horse: &PieceId) -> Throw {
    let is_helped = tasks.get(horse).is_some_and(|task| task.deed == Deed::Help);
    let help = applying([(is_helped, "rider_helps", 1)]);
    Throw::d6(rule::STRAY_HORSE_MOUNT, 1).modified(help).needing(params.mount_needs)
}

/// Each man who was sent after a horse, and has come close enough, tries in id order.
pub(crate) fn try_to_mount(play: &mut Play, tasks: &Tasks) {
    for (id, task) in tasks {
        let Deed::Catch(horse) = &task.deed else { continue };
        let (Some(man), Some(base)) = (play.state.base_of(id), find(play.state, horse)) else { continue };
        if !man.is_within(play.params.grasp, &base) || play.state.is_in_melee(id) {
            continue;
        }
        let (what, seat) = if play.state.soldiers.contains_key(horse) {
            (format!("get up behind {}", play.setup.name(horse)), Horse::Behind { rider: horse.clone() })
        } else {
            ("mount a stray horse".into(), Horse::Stray { room: true })
        };
        let lead = play.setup.does(id, "roll", format!("tries to {what}")).target(horse);
        let throw = mounting(play.params, tasks, horse);
        let mounts = play.cx.test(throw, lead, ["mounted", "He is up."], ["failed", "It shies away."]);
        play.state.change(horse, |rider| rider.horse = Some(Horse::Stray { room: false }));
        if mounts {
            play.state.strays.remove(horse);
            play.state.change(id, |soldier| soldier.horse = Some(seat));
            play.state.change(id, standing_orders::stop_waiting);
        }
    }
}

pub(crate) fn man_behind(state: &State, id: &PieceId) -> Option<PieceId> {
    state.men(|_, soldier| matches!(&soldier.horse, Some(Horse::Behind { rider }) if rider == id)).pop()
}

/// A horse cannot leave while the second man on it is in a melee.
pub(crate) fn is_held_back(state: &State, rider: &PieceId) -> bool {
    man_behind(state, rider).is_some_and(|behind| state.is_in_melee(&behind))
}

/// Sets the second man down just behind a rider who has moved.
pub(crate) fn carry_man_behind(play: &mut Play, rider: &PieceId) -> Option<Move> {
    let (id, Spot { at, facing }) = (man_behind(play.state, rider)?, play.state.soldiers[rider].spot);
    let mut soldier = play.state.soldiers.remove(&id)?;
    let (from, wanted) = (soldier.spot.at, figure_base(at.offset(facing, -BASE_SIZE, Length::ZERO), facing));
    soldier.spot = play.state.room_near(play.ground, wanted).map_or(soldier.spot, Spot::from);
    let path = vec![from, soldier.spot.at];
    play.state.soldiers.insert(id.clone(), soldier);
    Some(Move { piece: id, path })
}

/// The nearest point of each of the table's edges.
pub(crate) fn ways_out(ground: &Ground, from: Point) -> [Point; 4] {
    [Edge::North, Edge::East, Edge::South, Edge::West].map(|edge| ground.on_edge(edge, from))
}

pub(crate) fn way_out(ground: &Ground, from: Point) -> Point {
    ways_out(ground, from).into_iter().min_by_key(|point| from.distance_to(*point)).unwrap_or(from)
}

/// A rider who was making for an edge, and has reached one, escapes with anyone behind him.
pub(crate) fn ride_off(play: &mut Play, id: &PieceId, goal: Point) {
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
