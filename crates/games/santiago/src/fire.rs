//! `santiago.fire` and `santiago.ammunition`: who may shoot at what, and the holes that it leaves.

use sandtable_api::santiago::{Fire, Zone};
use sandtable_api::{Length, PieceId, Point};
use sandtable_rules::engine::Side as _;

use super::event::Event;
use super::gunnery::{PERIOD_SECONDS, after, loads, reload_seconds};
use super::scatter::{DIE, Scatter};
use super::sea::{Sea, Vessel};
use super::side_view::{TOP_OF_BOW, is_on_view, middle_of, zone_at};
use super::state::{Phase, Potato, ShipNumber, State};
use super::{Santiago, rule};
use sandtable_rules::engine::{Board, Context, Reading, Refusal, Table, Throw, modifier};
use sandtable_rules::prose::{counted, one_of, quoted};

/// One ship's shots at one target. In live gunnery it is a single shot.
#[derive(Clone)]
pub(super) struct Salvo {
    pub(super) ship: ShipNumber,
    pub(super) target: ShipNumber,
    pub(super) aims: Vec<Point>,
}

pub(super) fn issue_potatoes(board: &Board<Santiago>, cx: &mut Context<Event>) -> Vec<Potato> {
    let [fewest, most] = board.setup.pellets;
    let mut potatoes = Vec::new();
    for (ship, model) in board.setup.ships.iter().enumerate() {
        let throw = Throw::new(rule::POTATO, 1, most - fewest + 1).modified([modifier("potato", fewest as i32 - 1)]);
        let pellets = cx.total(throw, Event::PotatoRoll { ship }, "pellets").unsigned_abs();
        potatoes.push(Potato { side: model.side, pellets });
    }
    potatoes
}

pub(super) fn lay(table: &Table<Santiago>, firer: Vessel, order: &Fire) -> Result<Salvo, Refusal> {
    let target = target(Sea::of(table), firer, order.target.as_ref())?;
    let aims =
        if order.aim.is_empty() { aims_at_a_zone(table, firer, order)? } else { aims_given(table, firer, order)? };
    Ok(Salvo { ship: firer.number, target, aims })
}

fn target(sea: Sea, firer: Vessel, named: Option<&PieceId>) -> Result<ShipNumber, Refusal> {
    let (name, targets) = (firer.name(), sea.targets(firer));
    if let Some(target) = targets.iter().find(|target| named.is_none_or(|id| target.model.id == *id)) {
        return Ok(target.number);
    }
    let instead = match targets.as_slice() {
        [] => "It has no line of fire to any enemy; order it to hold.".into(),
        targets => format!("It can fire at {}.", one_of(targets.iter().map(|target| &target.model.id))),
    };
    let Some(id) = named else {
        return Err(Refusal::new(rule::CONDUCT, format!("{name} cannot fire. {instead}")));
    };
    let enemy = sea.in_action(firer.model.side.enemy()).find(|enemy| enemy.model.id == *id);
    let why = match enemy.and_then(|enemy| Some((enemy.name(), sea.obstruction(firer, enemy)?))) {
        Some((enemy, obstruction)) => format!("{name} cannot fire through {obstruction} at {enemy}."),
        None => format!("{name} cannot fire at {}, which is not an enemy ship in action.", quoted(id.as_str())),
    };
    Err(Refusal::new(rule::CONDUCT, format!("{why} {instead}")).at("target"))
}

fn aims_at_a_zone(table: &Table<Santiago>, firer: Vessel, order: &Fire) -> Result<Vec<Point>, Refusal> {
    let detail = "Aim at the waterline, hull, funnel, bridge, turret or upperworks.";
    let aim = middle_of(order.at.unwrap_or(Zone::Hull)).ok_or_else(|| Refusal::new(rule::FIRE, detail).at("at"))?;
    let shots = order.shots.unwrap_or(firer.most_shots(table).max(1));
    if shots == 0 {
        return Err(Refusal::new(rule::FIRE, "Fire at least 1 shot, or order the ship to hold.").at("shots"));
    }
    ensure_it_can_fire(table, firer, shots as usize)?;
    Ok(vec![aim; shots as usize])
}

fn aims_given(table: &Table<Santiago>, firer: Vessel, order: &Fire) -> Result<Vec<Point>, Refusal> {
    if order.at.is_some() || order.shots.is_some() {
        return Err(Refusal::new(rule::FIRE, "Give either `aim`, or `at` and `shots`.").at("aim"));
    }
    ensure_it_can_fire(table, firer, order.aim.len())?;
    if let Some(wide) = order.aim.iter().find(|aim| !is_on_view(**aim)) {
        let detail = format!("{wide} is off the target's side view. Aim from (0, 0), at the stern, to {TOP_OF_BOW}.");
        return Err(Refusal::new(rule::FIRE, detail).at("aim"));
    }
    Ok(order.aim.clone())
}

fn ensure_it_can_fire(table: &Table<Santiago>, firer: Vessel, shots: usize) -> Result<(), Refusal> {
    let (name, loads) = (firer.name(), loads(table, firer));
    let pellets = table.seen.pellets(firer.number).unwrap_or_default();
    if pellets == 0 {
        return Err(Refusal::new(rule::AMMUNITION, format!("{name}'s potato is used up. Order it to hold.")));
    }
    if shots > loads as usize {
        let detail = match (table.seen.phase(), firer.ship.loaded_at) {
            (_, Some(loaded_at)) if loads == 0 => format!("{name} is reloading. It can fire again at {loaded_at}."),
            (Phase::Live { .. }, _) => "In live gunnery an order is one shot. Send each as it is fired.".into(),
            _ => format!("{name} can fire at most {} in {PERIOD_SECONDS} seconds.", counted(loads, "shot")),
        };
        return Err(Refusal::new(rule::GUNNERY, detail));
    }
    if shots > pellets as usize {
        let detail = format!("{name} has {} left. Fire no more shots than that.", counted(pellets, "pellet"));
        return Err(Refusal::new(rule::AMMUNITION, detail));
    }
    Ok(())
}

/// The holes show at once, but do nothing until `santiago.damage`.
pub(super) fn shoot(board: &Board<Santiago>, state: &mut State, salvo: &Salvo, cx: &mut Context<Event>) {
    let &Salvo { ship, target, ref aims } = salvo;
    let sea = Sea::new(board, &state.battle.ships);
    let (firer, shots) = (sea.vessel(ship), aims.len() as u32);
    let scatter = Scatter::between(sea, firer, sea.vessel(target));
    let range = Length::rounded(firer.range_to(sea.vessel(target)).as_inches().round());
    let loaded_at = after(cx.now(), reload_seconds(sea, firer));

    let throw = Throw::new(rule::SCATTER, 2 * shots, DIE).read_singly();
    let impacts = cx.roll(throw, Event::ScatterRoll { ship, target, shots, range }, |thrown| {
        let (pairs, _) = thrown.dice.as_chunks();
        let impacts: Vec<Point> = aims.iter().zip(pairs).map(|(&aim, &dice)| scatter.impact(aim, dice)).collect();
        match impacts.iter().filter(|impact| zone_at(**impact) != Zone::Miss).count() as u32 {
            0 => Reading::new(impacts, "miss", "No hits."),
            hits => Reading::new(impacts, "hit", format!("{}.", counted(hits, "hit"))),
        }
    });
    for (&aim, impact) in aims.iter().zip(impacts) {
        cx.tell(Event::Shot { ship, target, aim, impact });
        if zone_at(impact) != Zone::Miss {
            state.battle.ships[target].holes.push(impact);
        }
    }
    state.battle.ships[ship].loaded_at = Some(loaded_at);
    state.potatoes[ship].pellets -= shots;
    if state.potatoes[ship].pellets == 0 {
        cx.tell(Event::PotatoSpent { ship });
    }
}
