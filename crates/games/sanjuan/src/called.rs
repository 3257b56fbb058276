//! `sanjuan.called`: the result of a game that is stopped part-way.

use sandtable_api::GameResult;

use super::field::{Field, Figure};
use super::forces::Army;
use super::setup::Hill;
use super::state::Phase;
use super::victory;
use super::walk::MOVE;
use sandtable_rules::engine::Side;
use sandtable_rules::ground::{Geometry, Polyline};
use sandtable_rules::prose::counted;

pub(super) fn judge(field: Field) -> GameResult {
    let moves_left = field.setup.last_turn - field.state.turn + u32::from(field.state.phase == Phase::AmericanMove);
    if moves_left == 0 || victory::both_are_taken(field) {
        return victory::result(field);
    }
    let untaken: Vec<&Hill> = field.setup.hills.iter().filter(|hill| !victory::is_taken(field, hill)).collect();
    let is_in_time = |soldier: &Figure| untaken.iter().any(|hill| can_reach(field, soldier, hill, moves_left));
    let attackers = field.army(Army::American).filter(|figure| !figure.kind.is_gun()).filter(is_in_time).count() as u32;
    let defenders = field.army(Army::Spanish).count() as u32;

    let mustered = |side| field.forces().figures.iter().filter(|each| each.side == side && !each.kind.is_gun()).count();
    let (americans, spanish) = (mustered(Army::American) as u32, mustered(Army::Spanish) as u32);
    // The odds now and at the start, each multiplied by both numbers of defenders.
    let (now, at_first) = (attackers * spanish, americans * defenders);
    let (winner, verdict, change) = if now * 4 <= at_first * 3 {
        (Some(Army::Spanish), "The Spanish win", "at least a quarter worse than")
    } else if now * 4 >= at_first * 5 {
        (Some(Army::American), "The Americans win", "at least a quarter better than")
    } else {
        (None, "A draw", "within a quarter of")
    };
    let text = format!(
        "{verdict}: when time was called, {} could still reach an untaken hill, against {}. Those odds are {change} \
         the {americans} to {spanish} at the start.",
        counted(attackers, "American"),
        counted(defenders, "defender"),
    );
    GameResult { winner: winner.map(Side::id), ending: Default::default(), text, tallies: victory::tallies(field) }
}

/// In a straight line, and at full speed.
fn can_reach(field: Field, soldier: &Figure, hill: &Hill, moves: u32) -> bool {
    let (at, corners) = (soldier.base.centre, &field.ground.map().terrain[hill.summit].points);
    let outline = [&corners[..], &corners[..1]].concat();
    field.stands_on(hill, soldier) || Polyline(&outline).nearest_to(at).0.distance_to(at) <= MOVE * moves as i32
}
