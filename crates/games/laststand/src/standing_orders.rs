//! `laststand.standing-orders`: what a figure does when told nothing, and when play stops to ask.

use crate::*;

pub(crate) const MAX_TURNS: u32 = 50;
pub(crate) const FARTHEST_ALARM: i32 = 100;

/// The standing order that a player has asked for on turn `now`.
pub(crate) fn read(now: u32, duty: Duty, turns: Option<u32>, within: Option<Length>) -> Result<StandingOrder, Refusal> {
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
pub(crate) fn for_straggler(now: u32) -> StandingOrder {
    StandingOrder { duty: Duty::Fire, until_turn: Some(now + MAX_TURNS), until_within: None }
}

/// Only a change of duty is told: a renewed order would crowd out the battle.
pub(crate) fn give(play: &mut Play, orders: BTreeMap<PieceId, StandingOrder>) {
    let mut alike: Vec<(StandingOrder, Vec<PieceId>)> = Vec::new();
    for (id, order) in orders {
        match alike.iter_mut().find(|(same, _)| *same == order) {
            _ if order.duty == play.state.soldiers[&id].standing.duty => {}
            Some((_, ids)) => ids.push(id.clone()),
            None => alike.push((order, vec![id.clone()])),
        }
        play.state.change(&id, |soldier| soldier.standing = order);
    }
    for (order, ids) in alike {
        let duty = match order.duty {
            Duty::MakeForHill => format!("make for {}", play.setup.hill.name),
            other => word(&other).into(),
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
pub(crate) fn review(play: &mut Play) {
    let state = &*play.state;
    let alarmed = state.men(|_, soldier| {
        let mut attackers = state.warriors.values().filter(|warrior| warrior.kind != Kind::Sniper);
        let (base, within) = (soldier.spot.base(), soldier.standing.until_within.filter(|_| soldier.fleeing.is_none()));
        within.is_some_and(|gap| attackers.any(|warrior| base.is_within(gap, &warrior.spot.base())))
    });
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

pub(crate) fn stop_waiting(soldier: &mut Soldier) {
    soldier.standing = StandingOrder { until_turn: None, until_within: None, ..soldier.standing };
}

/// A task for every free figure: what it was ordered, or else its duty.
pub(crate) fn complete(field: Field, mut ordered: Tasks) -> Tasks {
    let free = field.state.soldiers.keys().filter(|id| field.state.is_free(id));
    free.map(|id| (id.clone(), ordered.remove(id).unwrap_or_else(|| duty(field, id)))).collect()
}

fn duty(field @ Field { ground, setup, state }: Field, id: &PieceId) -> Task {
    let soldier = &state.soldiers[id];
    let (deed, goal) = match soldier.standing.duty {
        Duty::Hold => (Deed::Hold, None),
        _ if matches!(soldier.horse, Some(Horse::Stray { .. })) && !stray_horse::is_held_back(state, id) => {
            (Deed::Move, Some(stray_horse::way_out(ground, soldier.spot.at)))
        }
        _ if mounted::horses_held(state, id) > 0 => (Deed::Hold, None),
        Duty::MakeForHill if !soldier.is_on_stray() && !field.is_on_hill(id) => (Deed::Move, Some(setup.hill.centre)),
        _ if soldier.gun.is_some() => (Deed::Fire, None),
        _ => (Deed::Hold, None),
    };
    Task { deed, goal }
}
