//! `laststand.standing-orders`: what a figure does when told nothing, and when play stops to ask.

use std::collections::BTreeMap;

use sandtable_api::laststand::{Duty, StandingOrder};
use sandtable_api::{Event, Length, PieceId};

use super::plan::{Deed, Task, Tasks};
use super::setup::Setup;
use super::state::{Horse, Kind, Soldier, State};
use super::{Play, mounted, rule, stray_horse};
use sandtable_rules::engine::Refusal;
use sandtable_rules::ground::Ground;

pub(super) const MAX_TURNS: u32 = 50;
pub(super) const FARTHEST_ALARM: i32 = 100;

/// The standing order that a player has asked for on turn `now`.
pub(super) fn read(now: u32, duty: Duty, turns: Option<u32>, within: Option<Length>) -> Result<StandingOrder, Refusal> {
    let turns = turns.unwrap_or(if within.is_some() { MAX_TURNS } else { 1 });
    if !(1..=MAX_TURNS).contains(&turns) {
        let detail = format!("A standing order runs unasked for 1 to {MAX_TURNS} turns, not {turns}.");
        return Err(Refusal::new(rule::STANDING_ORDERS, detail).at("turns"));
    }
    let farthest = Length::inches(FARTHEST_ALARM);
    if let Some(within) = within.filter(|within| !(Length::ZERO..=farthest).contains(within)) {
        let detail = format!("A standing order watches for warriors within 0\" to {farthest}, not {within}.");
        return Err(Refusal::new(rule::STANDING_ORDERS, detail).at("until_within"));
    }
    let runs_on = turns > 1;
    Ok(StandingOrder { duty, until_turn: runs_on.then_some(now + turns), until_within: within.filter(|_| runs_on) })
}

/// A straggler is in no company, so that asking for him would undo every company's standing order.
pub(super) fn for_straggler(now: u32) -> StandingOrder {
    StandingOrder { duty: Duty::Fire, until_turn: Some(now + MAX_TURNS), until_within: None }
}

/// Only a change of duty is told: a renewed order would crowd out the battle.
pub(super) fn give(play: &mut Play, orders: BTreeMap<PieceId, StandingOrder>) {
    let mut alike: Vec<(StandingOrder, Vec<PieceId>)> = Vec::new();
    for (id, order) in orders {
        let is_news = play.state.soldiers[&id].standing.duty != order.duty;
        play.state.change(&id, |soldier| soldier.standing = order);
        if !is_news {
            continue;
        }
        match alike.iter_mut().find(|(same, _)| *same == order) {
            Some((_, ids)) => ids.push(id),
            None => alike.push((order, vec![id])),
        }
    }
    for (order, ids) in alike {
        let duty = match order.duty {
            Duty::Fire => "fire".into(),
            Duty::Hold => "hold".into(),
            Duty::MakeForHill => format!("make for {}", play.setup.hill.name),
        };
        let term = order.until_turn.map(|turn| format!(" until turn {turn}")).unwrap_or_default();
        let alarm = order.until_within.map(|gap| format!(", or until warriors are within {gap}")).unwrap_or_default();
        for party in play.setup.parties(&ids) {
            let text = format!("{} to {duty}{term}{alarm}.", party.does("is", "are"));
            play.cx.tell(Event::new("standing_order", text).rule(rule::STANDING_ORDERS));
        }
    }
}

/// Ends the wait of every figure whose turns are up, or that has warriors too close. Its duty stands.
/// An alarm rouses the whole company, since the man who raises it may be in a melee and past asking.
pub(super) fn review(play: &mut Play) {
    let state = &*play.state;
    let is_alarmed = |soldier: &Soldier| {
        let mut attackers = state.warriors.values().filter(|warrior| warrior.kind != Kind::Sniper);
        let (base, within) = (soldier.spot.base(), soldier.standing.until_within.filter(|_| soldier.fleeing.is_none()));
        within.is_some_and(|gap| attackers.any(|warrior| base.is_within(gap, &warrior.spot.base())))
    };
    let alarmed: Vec<PieceId> =
        state.soldiers.iter().filter(|(_, soldier)| is_alarmed(soldier)).map(|(id, _)| id.clone()).collect();
    for party in play.setup.parties(&alarmed) {
        let text = format!("{} warriors closing in, and new orders are due.", party.does("sees", "see"));
        play.cx.tell(Event::new("alarm", text).rule(rule::STANDING_ORDERS));
    }
    let (now, setup) = (play.state.turn, play.setup);
    let roused: Vec<_> = alarmed.iter().filter_map(|id| setup.company_id(id)).collect();
    for (id, soldier) in &mut play.state.soldiers {
        let is_roused = alarmed.contains(id) || setup.company_id(id).is_some_and(|company| roused.contains(&company));
        if is_roused || soldier.standing.until_turn.is_some_and(|turn| turn <= now) {
            stop_waiting(soldier);
        }
    }
}

pub(super) fn stop_waiting(soldier: &mut Soldier) {
    soldier.standing = StandingOrder { until_turn: None, until_within: None, ..soldier.standing };
}

/// The figures for whose orders play stops.
pub(super) fn awaiting_orders(state: &State) -> impl Iterator<Item = &PieceId> {
    let is_due = |(id, soldier): &(&PieceId, &Soldier)| soldier.standing.until_turn.is_none() && is_free(state, id);
    state.soldiers.iter().filter(is_due).map(|(id, _)| id)
}

/// Whether a figure can do anything but fight or run.
pub(super) fn is_free(state: &State, id: &PieceId) -> bool {
    state.soldiers.get(id).is_some_and(|soldier| soldier.fleeing.is_none()) && !state.is_in_melee(id)
}

/// A task for every free figure: what it was ordered, or else its duty.
pub(super) fn complete(ground: &Ground, setup: &Setup, state: &State, mut ordered: Tasks) -> Tasks {
    let free = state.soldiers.keys().filter(|id| is_free(state, id));
    free.map(|id| (id.clone(), ordered.remove(id).unwrap_or_else(|| duty(ground, setup, state, id)))).collect()
}

fn duty(ground: &Ground, setup: &Setup, state: &State, id: &PieceId) -> Task {
    let soldier = &state.soldiers[id];
    let has_far_to_go = !soldier.is_on_stray() && !setup.hill.covers(ground, soldier.spot.at);
    match soldier.standing.duty {
        Duty::Hold => Deed::Hold.into(),
        _ if matches!(soldier.horse, Some(Horse::Stray { .. })) && !stray_horse::is_held_back(state, id) => {
            Task::going(Deed::Move, stray_horse::way_out(ground, soldier.spot.at))
        }
        _ if mounted::horses_held(state, id) > 0 => Deed::Hold.into(),
        Duty::MakeForHill if has_far_to_go => Task::going(Deed::Move, setup.hill.centre),
        Duty::Fire | Duty::MakeForHill if soldier.gun.is_some() => Deed::Fire.into(),
        _ => Deed::Hold.into(),
    }
}
