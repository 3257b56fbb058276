//! What a seat's figures would do this turn, standing orders included: their paths on the best dice, and the odds.

use sandtable_api::{Length, Odds, PieceId, PlannedMove, Point, Preview};

use super::movement::{Gait, end_of_move};
use super::plan::{Deed, Plan, Tasks};
use super::setup::Setup;
use super::state::State;
use super::{LastStand, fire, rule, standing_orders, stray_horse};
use sandtable_rules::engine::Table;
use sandtable_rules::ground::Geometry;

pub(super) fn foresee(table: &Table<LastStand>, plan: &Plan) -> Preview {
    let (ground, setup, mut state) = (&table.board.ground, &table.board.setup, table.seen.clone());
    for (id, order) in &plan.standing {
        state.change(id, |soldier| soldier.standing = *order);
    }
    let tasks = standing_orders::complete(ground, setup, &state, plan.tasks.clone());
    let mut preview = Preview::default();
    for (id, task) in tasks.iter().filter(|(id, _)| table.commands(id)) {
        if let Some(goal) = task.goal {
            let (soldier, gait) = (&state.soldiers[id], Gait::of(&state, id, &task.deed));
            let (from, reach) = (soldier.spot.at, gait.best_reach(soldier.wounds));
            let end = end_of_move(ground, setup, &state, id, goal, reach);
            let onward = Vec::from_iter((from.distance_to(goal) > reach).then_some(goal));
            let path = vec![from, end.centre];
            preview.moves.push(PlannedMove { onward, ..end.planned(id, path) });
            preview.odds.push(move_odds(setup, &state, id, gait, goal));
        }
        match &task.deed {
            Deed::Fire => preview.odds.extend(fire_odds(setup, &state, id)),
            Deed::Catch(horse) => preview.odds.push(mount_odds(setup, &tasks, id, horse)),
            _ => {}
        }
    }
    preview
}

/// The mean of `value` over every way in which some D6 can fall.
fn average(dice: u32, value: impl Fn(u32) -> f64) -> f64 {
    let roll_another =
        |totals: Vec<u32>, _| totals.iter().flat_map(|total| (1..=6).map(move |die| total + die)).collect();
    let totals = (0..dice).fold(vec![0], roll_another);
    totals.iter().map(|total| value(*total)).sum::<f64>() / totals.len() as f64
}

fn chance(dice: u32, passes: impl Fn(u32) -> bool) -> f64 {
    average(dice, |total| f64::from(passes(total)))
}

fn move_odds(setup: &Setup, state: &State, id: &PieceId, gait: Gait, goal: Point) -> Odds {
    let soldier = &state.soldiers[id];
    let distance = soldier.spot.at.distance_to(goal);
    let goes = |roll| -> Length { gait.reach(roll, soldier.wounds).min(distance) };
    Odds {
        piece: id.clone(),
        rule: rule::MOVE.into(),
        text: format!("The chance that {} covers all {distance} this turn.", setup.name(id)),
        chance: Some(chance(gait.dice(), |roll| goes(roll) == distance)),
        expected: Some(average(gait.dice(), |roll| goes(roll).as_inches())),
        ..Odds::default()
    }
}

fn fire_odds(setup: &Setup, state: &State, id: &PieceId) -> Option<Odds> {
    let soldier = &state.soldiers[id];
    let (gun, target) = (soldier.gun?, fire::target_of(state, soldier)?);
    let (kind, wounded) = (state.warriors[&target].kind, gun.modifier(soldier));
    let risk = if state.is_in_melee(&target) { " A miss may hit anyone else in that melee." } else { "" };
    Some(Odds {
        piece: id.clone(),
        target: Some(target),
        rule: gun.rule().into(),
        text: format!("The chance that {} hits {}, needing {}.{risk}", setup.name(id), kind.one(), gun.needs(kind)),
        chance: Some(chance(gun.dice(), |roll| roll as i32 + wounded.value >= gun.needs(kind))),
        modifiers: Vec::from_iter((wounded.value != 0).then_some(wounded)),
        expected: None,
    })
}

fn mount_odds(setup: &Setup, tasks: &Tasks, id: &PieceId, horse: &PieceId) -> Odds {
    let help = stray_horse::help(tasks, horse);
    Odds {
        piece: id.clone(),
        target: Some(horse.clone()),
        rule: rule::STRAY_HORSE.into(),
        text: format!("The chance that {} mounts the horse, if he reaches it.", setup.name(id)),
        chance: Some(chance(1, |roll| roll as i32 + help.value >= stray_horse::MOUNTS_ON)),
        modifiers: Vec::from_iter((help.value != 0).then_some(help)),
        expected: None,
    }
}
