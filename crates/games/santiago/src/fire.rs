//! `santiago.fire` and `santiago.ammunition`: who may shoot at what, and the holes that it leaves.

use sandtable_api::santiago::EventFacts;

use crate::gunnery::{after, loads, most_shots, reload_seconds};
use crate::scatter::{DIE, Scatter};
use crate::side_view::{TOP_OF_BOW, is_on_view, middle_of, zone_at};
use crate::state::Potato;
use crate::*;

/// One ship's shots at one target. In live gunnery it is a single shot.
#[derive(Clone)]
pub(crate) struct Salvo {
    pub(crate) ship: PieceNo,
    pub(crate) target: PieceNo,
    pub(crate) aims: Vec<Point>,
}

pub(crate) fn issue_potatoes(field: Field, cx: &mut Context) -> Vec<Potato> {
    let [fewest, most] = field.params.pellets;
    let potato = |ship: Piece| {
        let throw = Throw::new(rule::POTATO, 1, most - fewest + 1).modified([modifier("potato", fewest as i32 - 1)]);
        let event = ship.does("roll", rule::POTATO, "counts the pellets in its potato");
        Potato { side: ship.side, pellets: cx.total(throw, event, "pellets").unsigned_abs() }
    };
    field.roll_call().map(potato).collect()
}

pub(crate) fn lay(table: &Table, firer: Piece, order: &Fire) -> Result<Salvo, Refusal> {
    let target = target(Field::of(table), firer, order.target.as_ref())?;
    let aims =
        if order.aim.is_empty() { aims_at_a_zone(table, firer, order)? } else { aims_given(table, firer, order)? };
    Ok(Salvo { ship: firer.no, target, aims })
}

fn target(field: Field, firer: Piece, named: Option<&PieceId>) -> Result<PieceNo, Refusal> {
    let (name, targets) = (&firer.name, field.targets(firer));
    if let Some(target) = targets.iter().find(|target| named.is_none_or(|id| target.id == *id)) {
        return Ok(target.no);
    }
    let instead = match targets.as_slice() {
        [] => "It has no line of fire to any enemy; order it to hold.".into(),
        targets => format!("It can fire at {}.", one_of(targets.iter().map(|target| &target.id))),
    };
    let Some(id) = named else {
        return Err(Refusal::new(rule::CONDUCT, format!("{name} cannot fire. {instead}")));
    };
    let enemy = field.in_action(firer.side.enemy()).find(|enemy| enemy.id == *id);
    let why = match enemy.and_then(|enemy| Some((&enemy.profile.name, field.obstruction(firer, enemy)?))) {
        Some((enemy, obstruction)) => format!("{name} cannot fire through {obstruction} at {enemy}."),
        None => format!("{name} cannot fire at {}, which is not an enemy ship in action.", quoted(id.as_str())),
    };
    Err(Refusal::new(rule::CONDUCT, format!("{why} {instead}")).at("target"))
}

fn aims_at_a_zone(table: &Table, firer: Piece, order: &Fire) -> Result<Vec<Point>, Refusal> {
    let detail = "Aim at the waterline, hull, funnel, bridge, turret or upperworks.";
    let aim = middle_of(order.at.unwrap_or(Zone::Hull)).ok_or_else(|| Refusal::new(rule::FIRE, detail).at("at"))?;
    let shots = order.shots.unwrap_or(most_shots(table, firer).max(1));
    if shots == 0 {
        return Err(Refusal::new(rule::FIRE, "Fire at least 1 shot, or order the ship to hold.").at("shots"));
    }
    ensure_it_can_fire(table, firer, shots as usize)?;
    Ok(vec![aim; shots as usize])
}

fn aims_given(table: &Table, firer: Piece, order: &Fire) -> Result<Vec<Point>, Refusal> {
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

fn ensure_it_can_fire(table: &Table, firer: Piece, shots: usize) -> Result<(), Refusal> {
    let (name, loads) = (&firer.name, loads(table, firer));
    let pellets = table.seen.pellets[firer.no].unwrap_or_default();
    if pellets == 0 {
        return Err(Refusal::new(rule::AMMUNITION, format!("{name}'s potato is used up. Order it to hold.")));
    }
    if shots > loads as usize {
        let seconds = table.board.setup.params.period_seconds;
        let detail = match (table.seen.battle.phase, firer.condition.loaded_at) {
            (_, Some(loaded_at)) if loads == 0 => format!("{name} is reloading. It can fire again at {loaded_at}."),
            (Phase::Live { .. }, _) => "In live gunnery an order is one shot. Send each as it is fired.".into(),
            _ => format!("{name} can fire at most {} in {seconds} seconds.", counted(loads, "shot")),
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
pub(crate) fn shoot(board: &Board, state: &mut State, salvo: &Salvo, cx: &mut Context) {
    let (State { battle, potatoes }, aims) = (state, &salvo.aims);
    let (field, shots) = (battle.on(board), aims.len() as u32);
    let (firer, target) = (field.piece(salvo.ship), field.piece(salvo.target));
    let scatter = Scatter::between(field, firer, target);
    let range = Length::rounded(firer.range_to(target).as_inches().round());
    let deed = format!("fires {} at {}, {range} away", counted(shots, "shot"), target.name);
    let event = firer.does("roll", rule::SCATTER, deed).target(&target.id).count(shots);
    let impacts = cx.roll(Throw::new(rule::SCATTER, 2 * shots, DIE).read_singly(), event, |thrown| {
        let (pairs, _) = thrown.dice.as_chunks();
        let impacts: Vec<Point> = aims.iter().zip(pairs).map(|(&aim, &dice)| scatter.impact(aim, dice)).collect();
        match impacts.iter().filter(|impact| zone_at(**impact) != Zone::Miss).count() as u32 {
            0 => Reading::new(impacts, "miss", "No hits."),
            hits => Reading::new(impacts, "hit", format!("{}.", counted(hits, "hit"))),
        }
    });
    for (&aim, &impact) in aims.iter().zip(&impacts) {
        let mut shot = about(&firer, "shot", rule::FIRE, &fall_of_shot(&target.name, impact)).target(&target.id);
        shot.facts.santiago = EventFacts { aim: Some(aim), impact: Some(impact), zone: Some(zone_at(impact)) };
        cx.tell(shot);
    }
    potatoes[firer.no].pellets -= shots;
    if potatoes[firer.no].pellets == 0 {
        cx.tell(firer.does("spent", rule::AMMUNITION, "has fired its last pellet."));
    }
    battle.pieces[salvo.ship].condition.loaded_at = Some(after(cx.now(), reload_seconds(field, firer)));
    let holes = impacts.into_iter().filter(|&impact| zone_at(impact) != Zone::Miss);
    battle.pieces[salvo.target].condition.holes.extend(holes);
}

fn fall_of_shot(target: &str, impact: Point) -> String {
    match zone_at(impact) {
        Zone::Waterline => format!(" holes {target} on the waterline!"),
        Zone::Hull => format!(" holes {target}'s hull."),
        Zone::Funnel => format!(" holes {target}'s funnel."),
        Zone::Bridge => format!(" hits {target}'s bridge!"),
        Zone::Turret => format!(" hits {target}'s turret."),
        Zone::Upperworks => format!(" hits {target}'s upperworks, harmlessly."),
        Zone::Miss if impact.x < Length::ZERO => format!("'s shot passes astern of {target}."),
        Zone::Miss if impact.x >= ships::LENGTH => format!("'s shot passes ahead of {target}."),
        Zone::Miss if impact.y < Length::ZERO => format!("'s shot falls short of {target}."),
        Zone::Miss => format!("'s shot flies over {target}."),
    }
}
