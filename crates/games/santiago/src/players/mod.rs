//! Santiago's computer players. Each orders its ships in turn: on the safe course that it likes best, or to fire.

mod doctrine;
mod recruit;
mod veteran;

use rand::RngExt;

use crate::plot::Plot;
use crate::*;

/// The degrees between the courses that a captain considers.
const COURSE_STEP: usize = 15;
/// Costs are in inches of sea. This one outweighs any distance.
const RUINOUS: f64 = 10_000.0;
/// A bridge hit fixes a course, so a captain wants clear water for this many moves ahead.
const MOVES_OF_SEA_ROOM: i32 = 3;
const COST_OF_A_LEE_SHORE: f64 = 50.0;

impl Tactics for Santiago {
    fn recruit(table: &Table, rng: &mut Random) -> Vec<Order> {
        command(table, recruit::position, || rng.random_range(0.0..recruit::WHIM), recruit::fire)
    }

    fn veteran(table: &Table, _: Option<&str>, rng: &mut Random) -> Vec<Order> {
        command(table, veteran::position, || rng.random_range(0.0..veteran::WHIM), veteran::fire)
    }
}

/// `position` is the cost of ending a passage in open water, to which `whim` adds a little chance.
fn command(
    table: &Table,
    position: fn(&Table, Piece, &Passage) -> f64,
    mut whim: impl FnMut() -> f64,
    fire: fn(&Table, Piece) -> Option<Fire>,
) -> Vec<Order> {
    let field = Field::of(table);
    if field.battle.phase != Phase::Move {
        let own = field.in_action(field.battle.side).filter(|ship| table.commands(&ship.id));
        return table.own_orders(own.filter_map(|firer| Some((firer, Action::Fire(fire(table, firer)?)))));
    }
    let mut orders = Vec::new();
    Plot::each_ship(table, |plot, ship| {
        if !ship.is_in_action() {
            return None;
        }
        if is_about_to_strike(field, ship) {
            plot.scuttle(ship.no);
            orders.push((ship, Action::Scuttle {}));
            return None;
        }
        let (order, passage) = best_move(plot, ship, |passage| position(table, ship, passage) + whim())?;
        orders.push((ship, Action::Move(order)));
        Some(passage)
    });
    table.own_orders(orders)
}

/// Scuttling gives away less than striking. A ship in no danger of that fights on.
fn is_about_to_strike(field: Field, ship: Piece) -> bool {
    let is_near = |enemy| ship.range_to(enemy) <= field.params.striking_distance + field.params.unit;
    ship.side == Navy::Spanish && ship.top_speed() == 0 && field.in_action(Navy::American).any(is_near)
}

fn best_move(plot: &Plot, ship: Piece, mut position: impl FnMut(&Passage) -> f64) -> Option<(Move, Passage)> {
    let speeds = helm::speeds(ship);
    let orders = [*speeds.end(), *speeds.start()].into_iter().flat_map(|speed| {
        let courses = (0..360).step_by(COURSE_STEP).map(Facing::degrees);
        courses.map(move |course| Move { speed: Some(speed), facing: Some(course), ..Move::default() })
    });
    let judged = orders.filter_map(|order| {
        let passage = plot.ordered(ship.no, &order).ok()?;
        let cost = match passage.ending {
            Ending::Clear => position(&passage) + lee_shore(plot.field(), &passage),
            Ending::Leaves(edge) if victory::is_escape(ship.side, edge) => -RUINOUS,
            _ => RUINOUS,
        };
        Some((cost, order, passage))
    });
    judged.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, order, passage)| (order, passage))
}

fn lee_shore(field: Field, Passage { end, speed, .. }: &Passage) -> f64 {
    let run = field.params.unit * MOVES_OF_SEA_ROOM * (*speed).max(1) as i32;
    let ahead = end.centre.offset(end.facing, run, Length::ZERO);
    COST_OF_A_LEE_SHORE * f64::from(field.ground.depth_of(Terrain::Land, end.centre, ahead) > Length::ZERO)
}
