//! The Confederate cargo: loading it, and driving it to the edge. When each vehicle goes is for a player to say.

use crate::{FixtureKind, Kind, Side, Unit};
use sandtable_api::houter::{Action, Move, Throttle};
use sandtable_api::{Length, PieceId, Point, Terrain};
use sandtable_rules::ground::{Edge, Geometry};

use super::tactics::{go, threat};
use super::{Actions, Table};

/// An enemy this near to a vehicle, or to the train's line, is a danger to it.
const ALARM: Length = Length::inches(7);
/// From rest, a train gains this much speed a turn.
pub(super) const ACCELERATION: f64 = 3.5;
const LOADERS: usize = 3;
const USUAL_ROLL: u32 = 3;

/// `departs` is asked of each vehicle that is still waiting. Those that stay are loaded.
pub(super) fn actions(table: &Table, mut departs: impl FnMut(&Unit) -> bool) -> Actions {
    let field = &table.seen.field;
    let mut actions = Actions::new();
    for vehicle in field.units_of(Side::Confederate).filter(|unit| unit.kind.carries_cargo() && unit.takes_orders()) {
        let action = match vehicle.kind {
            _ if field.is_stranded(vehicle) => None,
            Kind::Train => drive(table, departs(vehicle)),
            _ if departs(vehicle) => go(table, vehicle, way_out(table, vehicle), None),
            _ => None,
        };
        actions.extend(action.map(|action| (vehicle.id.clone(), action)));
    }
    load(table, &mut actions);
    actions
}

pub(super) fn cargo(table: &Table, id: &PieceId) -> u32 {
    table.seen.known.cargo.get(id).copied().unwrap_or_default()
}

/// The train is filled first, since it needs longest to get away, and then each of the others in turn.
fn load(table: &Table, actions: &mut Actions) {
    let field = &table.seen.field;
    let mut expected = table.seen.known.cargo.clone();
    for (store, base) in field.stores().filter(|(store, _)| cargo(table, store) > 0) {
        let hands =
            field.units_of(Side::Confederate).filter(|unit| unit.takes_orders() && unit.loading_die().is_some());
        for unit in hands.filter(|unit| unit.base().touches(&base)).take(LOADERS) {
            let stays = |vehicle: &&Unit| {
                !actions.contains_key(&vehicle.id) && !table.seen.known.marches.contains_key(&vehicle.id)
            };
            let has_room = |vehicle: &&Unit| {
                table.board.setup.capacity.get(&vehicle.id).is_none_or(|most| expected[&vehicle.id] < *most)
            };
            let vehicles = field
                .vehicles_at(store, base)
                .filter(|vehicle| !field.is_stranded(vehicle))
                .filter(stays)
                .filter(has_room);
            if let Some(vehicle) =
                vehicles.min_by_key(|vehicle| (vehicle.kind != Kind::Train, vehicle.kind != Kind::Wagon))
            {
                *expected.entry(vehicle.id.clone()).or_default() += USUAL_ROLL;
                actions.insert(unit.id.clone(), Action::Load { onto: vehicle.id.clone(), from: Some(store.clone()) });
            }
        }
    }
}

/// Whether it is full, or there is nothing more for it to take.
pub(super) fn is_loaded(table: &Table, vehicle: &Unit) -> bool {
    let field = &table.seen.field;
    let can_load_more = field.stores().any(|(store, base)| {
        cargo(table, store) > 0 && field.vehicles_at(store, base).any(|near| near.id == vehicle.id)
    });
    !can_load_more || table.board.setup.capacity.get(&vehicle.id).is_some_and(|&most| cargo(table, &vehicle.id) >= most)
}

pub(super) fn is_out_of_time(table: &Table) -> bool {
    table.seen.field.turn + turns_to_leave(table) > table.board.setup.turns.last
}

/// About how long any vehicle takes to reach the edge: the train's run from the depot, and a turn to spare.
fn turns_to_leave(table: &Table) -> u32 {
    let east = table.board.ground.map().width;
    let depot = table.seen.field.fixtures.values().find(|fixture| fixture.kind == FixtureKind::Depot);
    let run = depot.map_or(east, |depot| east - depot.base.centre.x - depot.base.width / 2).as_inches();
    (1..).find(|&turns| ACCELERATION * f64::from(turns * (turns + 1) / 2) >= run).map_or(1, |turns: u32| turns + 1)
}

/// Whether time is running out, or the enemy is upon it.
pub(super) fn must_go(table: &Table, vehicle: &Unit) -> bool {
    is_out_of_time(table) || threat(table, vehicle, ALARM).is_some()
}

/// The end of a road on the east edge, which suits mules as well as any.
pub(super) fn way_out(table: &Table, vehicle: &Unit) -> Point {
    let ground = &table.board.ground;
    let ends = ground.features(Terrain::Road).flat_map(|(_, road)| road.points.iter().copied());
    let ends = ends.filter(|&point| ground.edges_at(point).any(|edge| edge == Edge::East));
    ends.min_by_key(|end| end.distance_to(vehicle.centre)).unwrap_or(ground.on_edge(Edge::East, vehicle.centre))
}

/// How far the train could run along a line before it met a cut.
pub(super) fn clear_for(table: &Table, line: usize) -> Option<Length> {
    let field = &table.seen.field;
    let (along, half) = (field.train.along, field.units[&field.train.id].base().depth / 2);
    field
        .cuts_on(&table.board.setup.railway, line)
        .filter(|&cut| cut > along - half)
        .map(|cut| cut - along - half)
        .min()
}

pub(super) fn enemies_by(table: &Table, line: usize) -> usize {
    let track = table.board.setup.railway.path(line);
    let is_near = |enemy: &&Unit| track.nearest_to(enemy.centre).0.distance_to(enemy.centre) <= ALARM;
    table.seen.field.enemy_troops(Side::Confederate).filter(is_near).count()
}

/// The line that the train would take: one that is whole, if there is one, and has the fewest enemies by it.
pub(super) fn best_line(table: &Table) -> Option<usize> {
    let (train, railway) = (&table.seen.field.train, &table.board.setup.railway);
    let is_open = |&line: &usize| railway.lines[line].leads_off && railway.are_joined(train.line, line, train.along);
    (0..railway.lines.len())
        .filter(is_open)
        .min_by_key(|&line| (clear_for(table, line).is_some(), enemies_by(table, line)))
}

fn drive(table: &Table, is_time: bool) -> Option<Action> {
    let (field, railway) = (&table.seen.field, &table.board.setup.railway);
    let (train, line) = (&field.train, best_line(table)?);
    let order = |throttle, distance| {
        let branch = Some(railway.lines[line].id.clone());
        Action::Move(Move { throttle: Some(throttle), branch, distance, ..Move::default() })
    };

    let speed = Length::inches(train.speed as i32);
    match clear_for(table, line) {
        _ if train.speed == 0 && field.cut_by_train(railway).is_some() => Some(Action::Repair {}),
        Some(clear) if train.can_stop() && clear <= Length::inches(10) => {
            Some(order(Throttle::Stop, Some((clear - Length::hundredths(50)).max(Length::ZERO))))
        }
        Some(clear) if train.speed > 0 && clear <= speed * 2 + Length::inches(6) => {
            Some(order(if train.can_stop() { Throttle::Steady } else { Throttle::Brake }, None))
        }
        _ if train.can_accelerate(field.turn) && (is_time || train.speed > 0) => {
            Some(order(Throttle::Accelerate, None))
        }
        _ => (train.speed > 0).then(|| order(Throttle::Steady, None)),
    }
}
