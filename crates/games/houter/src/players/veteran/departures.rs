//! The Confederate dilemma: when each vehicle stops loading and runs.

use super::combat::strength_near;
use crate::players::convoy::{
    ACCELERATION, best_line, cargo, clear_for, is_loaded, is_out_of_time, mean_roll, must_go,
};
use crate::players::{LEAVE_EARLY, NO_TRAIN, WAIT_FOR_ALL};
use crate::*;

const EARLY: u32 = 3;

// These figures were fitted to simulated games, in which this much contraband was needed to win.
const NEEDED: f64 = 28.0;
/// The contraband past which a decoy is worth more than another load.
const ENOUGH: f64 = 37.0;
/// The contraband that gives an even chance of winning, and how fast the chance changes about it.
const PAR: f64 = 30.0;
const SPREAD: f64 = 2.1;
/// The points that the Union gains for each turn that the town holds on.
const LOSSES_A_TURN: f64 = 1.65;
/// The turns that a regiment needs at the line, and those added by each stand of ours in its way.
const TURNS_TO_CUT: f64 = 4.2;
const DELAY_A_STAND: f64 = 0.13;
/// The chance that a regiment which wins the race stops the train.
const RISK_A_REGIMENT: f64 = 0.27;
/// The chance that a turn's wait brings no other mishap, such as a shell.
const QUIET_TURN: f64 = 0.97;

pub(super) fn departs(table: &Table, vehicle: &Unit, fixed_plan: Option<&str>) -> bool {
    let (field, is_train) = (&table.seen.field, vehicle.kind == Kind::Train);
    match fixed_plan {
        Some(LEAVE_EARLY) if is_train => field.turn >= EARLY,
        // Sent off empty at once, so that nothing is loaded onto it.
        Some(NO_TRAIN) if is_train => true,
        Some(WAIT_FOR_ALL) => in_depot(table) == 0.0 || is_out_of_time(table),
        _ if is_loaded(table, vehicle) || must_go(table, vehicle) => true,
        _ if is_train => is_time_for_the_train(table, vehicle),
        _ => is_spare(table, vehicle),
    }
}

/// A fitted number of points, in proportion to what this scenario needs.
fn scaled(table: &Table, points: f64) -> f64 {
    points * (f64::from(table.board.setup.cargo.needed) / NEEDED)
}

fn in_depot(table: &Table) -> f64 {
    let depots = table.seen.field.fixtures_of(FixtureKind::Depot).filter(|(_, depot)| !depot.captured);
    depots.map(|(id, _)| f64::from(cargo(table, id))).sum()
}

/// The room on the wagons and mules that are still waiting, but for one.
fn room_left(table: &Table, except: &Unit) -> f64 {
    let is_waiting = |unit: &&Unit| unit.id != except.id && unit.takes_orders() && !is_loaded(table, unit);
    let room =
        |vehicle: &Unit| Some(table.board.setup.capacity.get(&vehicle.id)?.saturating_sub(cargo(table, &vehicle.id)));
    table.seen.field.convoy().filter(is_waiting).filter_map(room).map(f64::from).sum()
}

/// The last mule team goes off empty once the others can carry enough, to draw pursuers from a real load.
fn is_spare(table: &Table, vehicle: &Unit) -> bool {
    let convoy = || table.seen.field.convoy();
    let is_last_team =
        convoy().filter(|unit| unit.kind == Kind::Mules).last().is_some_and(|last| last.id == vehicle.id);
    let aboard: f64 = convoy().map(|unit| f64::from(cargo(table, &unit.id))).sum();
    is_last_team
        && cargo(table, &vehicle.id) == 0
        && room_left(table, vehicle) >= in_depot(table).min(scaled(table, ENOUGH) - aboard)
}

/// Weighs what another turn's loading adds to the chance of outscoring the Union against the growing threat to the line.
fn is_time_for_the_train(table: &Table, train: &Unit) -> bool {
    let Some(line) = best_line(table) else { return false };
    let aboard = f64::from(cargo(table, &train.id));
    if clear_for(table, line).is_some() {
        return true;
    }
    let by_road = room_left(table, train);
    let a_turns_loading = table.board.setup.params.max_loaders as f64 * mean_roll();
    let prospect = |wait: f64| {
        let loaded = (wait * a_turns_loading).min(in_depot(table));
        let lead = aboard + loaded + by_road.min(in_depot(table) - loaded)
            - scaled(table, PAR)
            - wait * scaled(table, LOSSES_A_TURN);
        chance_of_getting_through(table, line, wait) / (1.0 + (-lead / SPREAD).exp())
    };
    prospect(0.0) >= prospect(1.0)
}

/// Each enemy regiment races the train to the line, and needs longer if it has to fight its way there.
fn chance_of_getting_through(table: &Table, line: usize, wait: f64) -> f64 {
    let (field, ground) = (&table.seen.field, &table.board.ground);
    let track = table.board.setup.railway.path(line);
    let ahead = track.section(field.train.along, track.length());
    let enemies =
        field.enemy_troops(Army::Confederate).filter(|enemy| enemy.kind.is_regiment() && enemy.takes_orders());
    let fails = |enemy: &Unit| {
        let (spot, run) = Polyline(&ahead).nearest_to(enemy.centre);
        let passes = wait + (2.0 * run.as_inches() / ACCELERATION).sqrt();
        let pace = enemy.pace(ground.at(enemy.centre)).unwrap_or_default().as_inches().max(4.0);
        let delay = DELAY_A_STAND * strength_near(table, enemy, false, Length::inches(10));
        let cuts = enemy.centre.distance_to(spot).as_inches() / pace + TURNS_TO_CUT + delay;
        1.0 - RISK_A_REGIMENT / (1.0 + (cuts - passes).exp())
    };
    enemies.map(fails).product::<f64>() * QUIET_TURN.powf(wait)
}
