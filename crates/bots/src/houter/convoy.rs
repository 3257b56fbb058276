//! The Confederate cargo: what is loaded where, and when each vehicle makes its run.

use std::collections::BTreeMap;

use rand::{Rng, RngExt};
use sandtable_api::houter::{Action, Move, Throttle};
use sandtable_api::{Length, PieceId, Point, Terrain};
use sandtable_rules::ground::{Edge, Geometry};
use sandtable_rules::houter::{Kind, Side, Unit};

use super::Table;
use super::tactics::{go, threat};

/// A vehicle with anything aboard leaves when the enemy is this near to it, or the train when they are to its line.
const ALARM: Length = Length::inches(7);
/// About how long any vehicle takes to reach the edge.
const TURNS_TO_LEAVE: u32 = 6;
const LOADERS: usize = 3;
const USUAL_ROLL: u32 = 3;

pub(super) fn actions(table: &Table, rng: &mut impl Rng) -> BTreeMap<PieceId, Action> {
    let field = &table.seen.field;
    let mut actions = BTreeMap::new();
    for vehicle in field.units_of(Side::Confederate).filter(|unit| unit.kind.carries_cargo() && unit.takes_orders()) {
        let action = match vehicle.kind {
            _ if field.is_stranded(vehicle) => None,
            Kind::Train => drive(table, vehicle, rng),
            _ if should_leave(table, vehicle) => go(table, vehicle, way_out(table, vehicle), None),
            _ => None,
        };
        actions.extend(action.map(|action| (vehicle.id.clone(), action)));
    }
    load(table, &mut actions);
    actions
}

fn cargo(table: &Table, id: &PieceId) -> u32 {
    table.seen.known.cargo.get(id).copied().unwrap_or_default()
}

/// The train is filled first, since it needs longest to get away, and then each of the others in turn.
fn load(table: &Table, actions: &mut BTreeMap<PieceId, Action>) {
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

fn should_leave(table: &Table, vehicle: &Unit) -> bool {
    let (field, setup) = (&table.seen.field, &table.board.setup);
    let can_load_more = field.stores().any(|(store, base)| {
        cargo(table, store) > 0 && field.vehicles_at(store, base).any(|near| near.id == vehicle.id)
    });
    !can_load_more
        || setup.capacity.get(&vehicle.id).is_some_and(|&most| cargo(table, &vehicle.id) >= most)
        || field.turn + TURNS_TO_LEAVE > setup.turns.last
        || threat(table, vehicle, ALARM).is_some()
}

/// The end of a road on the east edge, which suits mules as well as any.
fn way_out(table: &Table, vehicle: &Unit) -> Point {
    let ground = &table.board.ground;
    let ends = ground.features(Terrain::Road).flat_map(|(_, road)| road.points.iter().copied());
    let ends = ends.filter(|&point| ground.edges_at(point).any(|edge| edge == Edge::East));
    ends.min_by_key(|end| end.distance_to(vehicle.centre)).unwrap_or(ground.on_edge(Edge::East, vehicle.centre))
}

fn drive(table: &Table, unit: &Unit, rng: &mut impl Rng) -> Option<Action> {
    let (field, railway) = (&table.seen.field, &table.board.setup.railway);
    let train = &field.train;
    let front = train.along + unit.base().depth / 2;
    let clear_for =
        |line| field.cuts_on(railway, line).filter(|&cut| cut > front - unit.base().depth).map(|cut| cut - front).min();
    let enemies_by = |line| {
        let is_near = |enemy: &&Unit| railway.path(line).nearest_to(enemy.centre).0.distance_to(enemy.centre) <= ALARM;
        field.enemy_troops(Side::Confederate).filter(is_near).count()
    };
    let open = (0..railway.lines.len())
        .filter(|&line| railway.lines[line].leads_off && railway.are_joined(train.line, line, train.along));
    let line = open.min_by_key(|&line| (clear_for(line).is_some(), enemies_by(line)))?;
    let order = |throttle, distance| {
        let branch = Some(railway.lines[line].id.clone());
        Action::Move(Move { throttle: Some(throttle), branch, distance, ..Move::default() })
    };

    let needed = table.board.setup.cargo.needed;
    let enough = if enemies_by(line) > 0 { needed / 2 } else { rng.random_range(needed * 2 / 3..=needed) };
    let is_time = cargo(table, &unit.id) >= enough || should_leave(table, unit);
    let speed = Length::inches(train.speed as i32);
    match clear_for(line) {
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
