//! Orders each ship in turn: on whichever safe course a player likes best, or to fire as it sees fit.

use crate::{Ending, Navy, Passage, Phase, Plot, STRIKING_DISTANCE, Santiago, Sea, UNIT, Vessel};
use sandtable_api::santiago::{Action, Fire, Move};
use sandtable_api::{Facing, Length, Order, Terrain};
use sandtable_rules::Table;
use sandtable_rules::ground::{Base, Edge, Geometry, Ground};

/// The degrees between the courses that a captain considers.
const COURSE_STEP: usize = 15;
/// Costs are in inches of sea. This one outweighs any distance.
const RUINOUS: f64 = 10_000.0;
/// A bridge hit fixes a course, so a captain wants clear water for this many moves ahead.
const MOVES_OF_SEA_ROOM: i32 = 3;
const COST_OF_A_LEE_SHORE: f64 = 50.0;

/// `position` is the cost of ending a passage in open water.
pub(super) fn command(
    table: &Table<Santiago>,
    position: impl FnMut(Vessel, &Passage) -> f64,
    fire: impl Fn(Vessel) -> Option<Fire>,
) -> Vec<Order> {
    let Some(side) = table.side else { return Vec::new() };
    if table.seen.phase() == Phase::Move {
        return sail(table, side, position);
    }
    let own = Sea::of(table).in_action(side).filter(|vessel| table.commands(&vessel.model.id));
    own.filter_map(|firer| Some(Order::new(&firer.model.id, &Action::Fire(fire(firer)?)))).collect()
}

/// The inches from a Spaniard's bow to the nearer edge by which it can escape.
pub(super) fn to_freedom(ground: &Ground, ship: Base) -> f64 {
    let bow = ship.front();
    bow.x.min(ground.map().height - bow.y).as_inches()
}

fn sail(table: &Table<Santiago>, side: Navy, mut position: impl FnMut(Vessel, &Passage) -> f64) -> Vec<Order> {
    let sea = Sea::of(table);
    let mut plot = Plot::new(table);
    let mut orders = Vec::new();
    for vessel in sea.under_way(side) {
        let mut passage = None;
        if vessel.is_in_action() && table.commands(&vessel.model.id) {
            if is_about_to_strike(sea, vessel) {
                plot.scuttle(vessel.number);
                orders.push(Order::new(&vessel.model.id, &Action::Scuttle {}));
            } else if let Some((order, best)) = best_move(table, &plot, vessel, &mut position) {
                orders.push(Order::new(&vessel.model.id, &Action::Move(order)));
                passage = Some(best);
            }
        }
        plot.advance(vessel.number, &passage.unwrap_or_else(|| plot.unordered(vessel.number)));
    }
    orders
}

/// Scuttling gives away less than striking. A ship in no danger of that fights on.
fn is_about_to_strike(sea: Sea, vessel: Vessel) -> bool {
    let is_near = |enemy| vessel.range_to(enemy) <= STRIKING_DISTANCE + UNIT;
    vessel.model.side == Navy::Spanish && vessel.top_speed() == 0 && sea.in_action(Navy::American).any(is_near)
}

fn best_move(
    table: &Table<Santiago>,
    plot: &Plot,
    vessel: Vessel,
    position: &mut impl FnMut(Vessel, &Passage) -> f64,
) -> Option<(Move, Passage)> {
    let speeds = vessel.speeds();
    let orders = [*speeds.end(), *speeds.start()].into_iter().flat_map(|speed| {
        let courses = (0..360).step_by(COURSE_STEP).map(Facing::degrees);
        courses.map(move |course| Move { speed: Some(speed), facing: Some(course), ..Move::default() })
    });
    let judged = orders.filter_map(|order| {
        let passage = plot.ordered(vessel.number, &order).ok()?;
        let cost = match (passage.ending, vessel.model.side) {
            (Ending::Clear, _) => position(vessel, &passage) + lee_shore(table, &passage),
            (Ending::Leaves(Edge::West | Edge::South), Navy::Spanish) => -RUINOUS,
            _ => RUINOUS,
        };
        Some((cost, order, passage))
    });
    judged.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, order, passage)| (order, passage))
}

fn lee_shore(table: &Table<Santiago>, Passage { end, speed, .. }: &Passage) -> f64 {
    let ahead = end.centre.offset(end.facing, UNIT * MOVES_OF_SEA_ROOM * (*speed).max(1) as i32, Length::ZERO);
    COST_OF_A_LEE_SHORE * f64::from(table.board.ground.depth_of(Terrain::Land, end.centre, ahead) > Length::ZERO)
}
