//! The Confederate cargo: loading it, and driving it to the edge. When each vehicle goes is for a player to say.

use super::Actions;
use super::tactics::{go, threat};
use crate::*;

/// An enemy this near to a vehicle, or to the train's line, is a danger to it.
const ALARM: Length = Length::inches(7);
/// From rest, a train gains this much speed a turn.
pub(super) const ACCELERATION: f64 = 3.5;

/// What a regiment of infantry loads in a turn.
pub(super) fn mean_roll() -> f64 {
    let die = Kind::Infantry.establishment().loading_die.map(|sides| Throw::new(rule::LOADING, 1, sides));
    die.map_or(0.0, |die| die.mean(|thrown| thrown.total.into()))
}

/// `departs` is asked of each vehicle that is still waiting. Those that stay are loaded.
pub(super) fn actions(table: &Table, mut departs: impl FnMut(&Unit) -> bool) -> Actions {
    let field = &table.seen.field;
    let mut actions = Actions::new();
    for vehicle in field.convoy().filter(|unit| unit.takes_orders()) {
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
    let (field, params) = (&table.seen.field, &table.board.setup.params);
    let mut expected = table.seen.known.cargo.clone();
    for (store, base) in field.stores().filter(|(store, _)| cargo(table, store) > 0) {
        let hands = field.in_command(Army::Confederate).filter(|unit| unit.loading_throw().is_some());
        for unit in hands.filter(|unit| unit.base().touches(&base)).take(params.max_loaders) {
            let stays = |vehicle: &&Unit| {
                !actions.contains_key(&vehicle.id) && !table.seen.known.marches.contains_key(&vehicle.id)
            };
            let has_room = |vehicle: &&Unit| {
                table.board.setup.capacity.get(&vehicle.id).is_none_or(|most| expected[&vehicle.id] < *most)
            };
            let near = field.vehicles_at(params, store, base).filter(|vehicle| !field.is_stranded(vehicle));
            let rank = |vehicle: &&Unit| (vehicle.kind != Kind::Train, vehicle.kind != Kind::Wagon);
            if let Some(vehicle) = near.filter(stays).filter(has_room).min_by_key(rank) {
                *expected.entry(vehicle.id.clone()).or_default() += mean_roll().ceil() as u32;
                actions.insert(unit.id.clone(), Action::Load { onto: vehicle.id.clone(), from: Some(store.clone()) });
            }
        }
    }
}

/// Whether it is full, or there is nothing more for it to take.
pub(super) fn is_loaded(table: &Table, vehicle: &Unit) -> bool {
    let field = &table.seen.field;
    let can_load_more = field.stores().any(|(store, base)| {
        cargo(table, store) > 0
            && field.vehicles_at(&table.board.setup.params, store, base).any(|near| near.id == vehicle.id)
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
    let (field, half) = (&table.seen.field, TRAIN_LENGTH / 2);
    let ahead = field.cuts_on(&table.board.setup.railway, line).map(|cut| cut - field.train.along);
    ahead.filter(|&gap| gap > -half).map(|gap| gap - half).min()
}

pub(super) fn enemies_by(table: &Table, line: usize) -> usize {
    let track = table.board.setup.railway.path(line);
    let is_near = |enemy: &&Unit| track.nearest_to(enemy.centre).0.distance_to(enemy.centre) <= ALARM;
    table.seen.field.enemy_troops(Army::Confederate).filter(is_near).count()
}

/// The line that the train would take: one that is whole, if there is one, and has the fewest enemies by it.
pub(super) fn best_line(table: &Table) -> Option<usize> {
    let (train, railway) = (&table.seen.field.train, &table.board.setup.railway);
    let ways_out = train.branches(railway).filter(|&line| railway.lines[line].leads_off);
    ways_out.min_by_key(|&line| (clear_for(table, line).is_some(), enemies_by(table, line)))
}

fn drive(table: &Table, is_time: bool) -> Option<Action> {
    let (field, Setup { railway, params, .. }) = (&table.seen.field, &table.board.setup);
    let (train, line) = (&field.train, best_line(table)?);
    let order = |throttle, distance| {
        let branch = Some(railway.lines[line].id.clone());
        Action::Move(Move { throttle: Some(throttle), branch, distance, ..Move::default() })
    };

    let speed = Length::inches(train.speed as i32);
    match clear_for(table, line) {
        _ if train.speed == 0 && field.cut_by_train(railway).is_some() => Some(Action::Repair {}),
        Some(clear) if train.can_stop(params) && clear <= Length::inches(params.slow as i32) => {
            Some(order(Throttle::Stop, Some((clear - Length::hundredths(50)).max(Length::ZERO))))
        }
        Some(clear) if train.speed > 0 && clear <= speed * 2 + Length::inches(6) => {
            Some(order(if train.can_stop(params) { Throttle::Steady } else { Throttle::Brake }, None))
        }
        _ if train.can_accelerate(field.turn) && (is_time || train.speed > 0) => {
            Some(order(Throttle::Accelerate, None))
        }
        _ => (train.speed > 0).then(|| order(Throttle::Steady, None)),
    }
}
