//! Before the fighting: ammunition, the Confederate deployment, and the Union's secret plan of entry.

use crate::*;

/// The default deployment, with the cargo in the depot and each gun's rounds rolled (`houter.ammunition`).
pub(crate) fn lay_out(board: &Board, cx: &mut Context) -> State {
    let field = board.setup.field.clone();
    let mut secrets = Secrets::default();
    secrets.cargo.insert(DEPOT.into(), board.setup.cargo.in_depot);
    for Unit { id, side, kind, .. } in field.units.values() {
        let draws = || Secret(*side, board.setup.does(id, "roll", "draws its rounds"));
        if kind.carries_cargo() {
            secrets.cargo.insert(id.clone(), 0);
        } else if *kind == Kind::Gun {
            let rounds = cx.total(Throw::d6(rule::AMMUNITION, 2), draws(), "rounds") as u32;
            secrets.rounds.insert(id.clone(), divide(rounds, rounds / 3));
        } else if let Some(&[fewest, most]) = board.setup.stock.get(id) {
            let throw = Throw::new(rule::AMMUNITION_STOCK, 1, most - fewest + 1)
                .modified([modifier("stock", fewest as i32 - 1)]);
            secrets.stock.insert(id.clone(), cx.total(throw, draws(), "rounds") as u32);
        }
    }
    State { field: field.into(), secrets }
}

fn divide(rounds: u32, canister: u32) -> Rounds {
    Rounds { shot: rounds.saturating_sub(canister), canister: canister.min(rounds) }
}

fn divide_rounds(secrets: &mut Secrets, plan: &Plan) {
    for (gun, &canister) in &plan.canister {
        if let Some(rounds) = secrets.rounds.get_mut(gun) {
            *rounds = divide(rounds.shot + rounds.canister, canister);
        }
    }
}

/// `houter.deploy`: why a unit may not start on `base`, if it may not.
pub(crate) fn fault(board: &Board, unit: &Unit, base: &Base) -> Option<String> {
    fault_among(&board.setup.entry_points, &board.setup.params, &board.ground, unit, base)
}

/// The same, for a scenario that is still being checked.
pub(crate) fn fault_among(
    entries: &[EntryPoint],
    params: &Params,
    ground: &Ground,
    unit: &Unit,
    base: &Base,
) -> Option<String> {
    let (gap, least) = (|point| base.distance_to_point(point), params.clear_of_entry);
    if let Some(entry) = entries.iter().find(|entry| gap(entry.point) < least) {
        return Some(format!("would be {} from {}; it must be at least {least} away", gap(entry.point), entry.name));
    }
    if !ground.holds(base) {
        return Some("would be off the table; choose a point farther in".into());
    }
    (!unit.can_stand_at(ground, base.centre))
        .then(|| "would be where wheels cannot go; keep it out of woods and rivers".into())
}

/// The field with pieces put where they were told. One whose spot is taken stands as near to it as it can.
pub(crate) fn placed(board: &Board, field: &Field, plan: &Plan) -> Field {
    let mut field = field.clone();
    let mut waiting: Vec<_> = plan.placings.keys().cloned().collect();
    waiting.retain(|id| *id != field.train.id);
    if let Some(placing) = plan.placings.get(&field.train.id) {
        let (line, along) = board.setup.railway.nearest(placing.base.centre);
        field.put_train(&board.setup.railway, line, along);
        let train = field.units[&field.train.id].base();
        let in_the_way = field.on_table().filter(|unit| unit.kind != Kind::Train && unit.base().overlaps(&train));
        waiting.extend(in_the_way.map(|unit| unit.id.clone()).filter(|id| !plan.placings.contains_key(id)));
    }
    for id in &waiting {
        field.unit_mut(id).presence = Presence::Waiting;
    }
    for id in &waiting {
        let placing = plan.placings.get(id);
        let mut unit = field.units[id].shaped(placing.and_then(|placing| placing.shape));
        let wanted = placing.map_or(unit.base(), |placing| placing.base);
        let is_free = placement::clear_of(field.solids().map(|(_, base)| base).collect(), Base::overlaps);
        let base = placement::nearest_fit(wanted, |base| is_free(base) && fault(board, &unit, base).is_none());
        unit.stand_on(base);
        *field.unit_mut(id) = Unit { presence: Presence::OnTable, ..unit };
    }
    field
}

pub(crate) fn deploy(board: &Board, state: &mut State, plan: &Plan, cx: &mut Context) {
    divide_rounds(&mut state.secrets, plan);
    state.field = Field { stage: Stage::Entry, ..placed(board, &state.field, plan) }.into();
    for brigade in board.setup.brigades.iter().filter(|brigade| brigade.side == Army::Confederate) {
        let around = mean(brigade.units.iter().map(|id| state.field.units[id].centre));
        let text = format!("{} takes post {}.", brigade.name, board.ground.whereabouts(around));
        cx.tell(Public(news("deployed", text).point(around)));
    }
}

/// `houter.entry`: brigades with no order follow the rest, at their usual point or else the first with room.
pub(crate) fn plan_entry(board: &Board, state: &mut State, plan: &Plan, cx: &mut Context) {
    divide_rounds(&mut state.secrets, plan);
    let entry_points = &board.setup.entry_points;
    let mut arrivals = plan.arrivals.clone();
    for brigade in &board.setup.brigades {
        let Some(usual) = brigade.entry.filter(|_| arrivals.iter().all(|each| each.brigade != brigade.id)) else {
            continue;
        };
        let has_room =
            |&entry: &usize| arrivals.iter().filter(|each| each.entry == entry).count() < entry_points[entry].brigades;
        let entry = [usual].into_iter().chain(0..entry_points.len()).find(has_room).unwrap_or(usual);
        arrivals.push(Arrival { brigade: brigade.id.clone(), entry, shapes: BTreeMap::new() });
    }
    for (index, Arrival { brigade, entry, .. }) in arrivals.iter().enumerate() {
        let (name, turn) = (&board.setup.brigade(brigade).name, turns_until(&arrivals, index));
        let text = format!("{name} will march on at {} on turn {turn}.", entry_points[*entry].name);
        cx.tell(Secret(Army::Union, news("entry_planned", text).rule(rule::ENTRY)));
    }
    state.secrets.arrivals = arrivals;
}

/// How many turns from now the brigade at `index` marches on.
pub(crate) fn turns_until(arrivals: &[Arrival], index: usize) -> u32 {
    arrivals[..=index].iter().filter(|earlier| earlier.entry == arrivals[index].entry).count() as u32
}

/// `houter.entry`: the next brigade at each point forms up on the edge, in time to be given this turn's orders.
pub(crate) fn march_on(board: &Board, state: &mut State, cx: &mut Context) {
    for (index, entry) in board.setup.entry_points.iter().enumerate() {
        let Some(next) = state.secrets.arrivals.iter().position(|arrival| arrival.entry == index) else { continue };
        let Arrival { brigade, shapes, .. } = state.secrets.arrivals.remove(next);
        let brigade = board.setup.brigade(&brigade);
        for id in &brigade.units {
            let mut unit = state.field.units[id].shaped(shapes.get(id).copied());
            unit.stand_on(spot_on_edge(board, &state.field, &unit, entry.point));
            *state.field.unit_mut(id) = Unit { presence: Presence::OnTable, ..unit };
        }
        let text = format!("{} marches on at {}.", brigade.name, entry.name);
        cx.tell(Public(news("entered", text).rule(rule::ENTRY).point(entry.point)));
    }
}

fn spot_on_edge(board: &Board, field: &Field, unit: &Unit, entry: Point) -> Base {
    const STEP: Length = Length::hundredths(25);
    const STEPS_EACH_WAY: i32 = 48;
    let base = unit.base().facing(Facing::NORTH);
    let on_edge =
        |step: i32| base.at(Point { x: entry.x + STEP * step, y: entry.y - (base.depth + Length::hundredths(1)) / 2 });
    let has_room = settling::room_for(&board.ground, field, unit);
    let along_edge = (0..=STEPS_EACH_WAY).flat_map(|step| [step, -step]).map(on_edge).find(&has_room);
    along_edge.unwrap_or_else(|| placement::nearest_fit(on_edge(0), has_room))
}
