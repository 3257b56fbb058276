//! Turns a move order, or the lack of one, into a passage: the speeds allowed, steering, and the ban on ramming.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use sandtable_api::santiago::Move;
use sandtable_api::{Facing, Point};

use super::passage::{Ending, Passage, SHARPEST_TURN, UNIT};
use super::rule;
use super::sea::{Sea, Vessel};
use super::state::Fate;
use sandtable_rules::engine::Refusal;
use sandtable_rules::ground::{Base, Geometry};
use sandtable_rules::prose::counted;

const MAX_WAYPOINTS: usize = 20;

/// A speed, with the same turn at the start of every unit.
#[derive(Clone, Copy, PartialEq)]
pub struct Manoeuvre {
    pub(super) speed: u32,
    pub(super) turn: i32,
}

impl Manoeuvre {
    pub(super) fn lay(self, sea: Sea, vessel: Vessel) -> Passage {
        Passage::lay(sea, vessel, self.speed, |_| self.turn)
    }

    pub(super) fn order(self) -> Move {
        let turns = if self.turn == 0 { Vec::new() } else { vec![self.turn; self.speed.max(1) as usize] };
        Move { speed: Some(self.speed), turns, ..Move::default() }
    }

    pub(super) fn words(self) -> String {
        let helm = match self.turn {
            0 => "straight ahead",
            ..0 => "hard to port",
            _ => "hard to starboard",
        };
        format!("speed {}, {helm}", self.speed)
    }
}

impl Vessel<'_> {
    /// `santiago.speed`, `santiago.bridge` and `santiago.scuttle`: the speeds that it may make this move.
    pub fn speeds(self) -> RangeInclusive<u32> {
        let (speed, slower) = (self.ship.speed, self.ship.speed.saturating_sub(1));
        match self.ship.fate {
            Fate::Sinking { .. } => slower..=slower,
            _ if self.ship.bridge_moves > 0 => speed..=speed,
            _ => slower..=(speed + 1).min(self.top_speed()),
        }
    }
}

/// `santiago.ramming`: every steady manoeuvre open to a ship, the smallest change first.
pub(super) fn manoeuvres(vessel: Vessel) -> Vec<Manoeuvre> {
    let turns: &[i32] = if vessel.ship.bridge_moves > 0 { &[0] } else { &[0, SHARPEST_TURN, -SHARPEST_TURN] };
    let mut all: Vec<Manoeuvre> =
        vessel.speeds().flat_map(|speed| turns.iter().map(move |&turn| Manoeuvre { speed, turn })).collect();
    all.sort_by_key(|each| (each.turn != 0, each.speed.abs_diff(vessel.ship.speed)));
    all
}

pub(super) fn smallest_safe_change(sea: Sea, vessel: Vessel) -> Option<Manoeuvre> {
    manoeuvres(vessel).into_iter().find(|each| each.lay(sea, vessel).is_safe())
}

/// Its present course, at the allowed speed that is nearest to its present one.
pub(super) fn steady(vessel: Vessel) -> Manoeuvre {
    Manoeuvre { speed: vessel.ship.speed.min(*vessel.speeds().end()), turn: 0 }
}

/// `santiago.ramming`: what a ship does with no order.
pub(super) fn unordered(sea: Sea, vessel: Vessel) -> Manoeuvre {
    smallest_safe_change(sea, vessel).unwrap_or(steady(vessel))
}

pub(super) fn ordered(sea: Sea, vessel: Vessel, order: &Move) -> Result<Passage, Refusal> {
    let name = vessel.name();
    if vessel.ship.bridge_moves > 0 {
        let moves = counted(vessel.ship.bridge_moves, "move");
        let detail = format!("{name}'s bridge is hit, so it holds its course and speed for {moves}. Order it to hold.");
        return Err(Refusal::new(rule::BRIDGE, detail));
    }
    let waypoints = waypoints(sea, order)?;
    let lay = |speed| {
        let mut steering = Steering { waypoints: waypoints.clone(), facing: order.facing };
        let mut turns = order.turns.iter().copied();
        Passage::lay(sea, vessel, speed, |base| turns.next().unwrap_or_else(|| steering.turn(base)))
    };
    let passage = match order.speed {
        Some(speed) => lay(allowed_speed(vessel, speed)?),
        None if waypoints.is_empty() => lay(vessel.ship.speed),
        None => vessel.speeds().rev().map(lay).find(Passage::is_safe).unwrap_or_else(|| lay(*vessel.speeds().end())),
    };
    ensure_turns_allowed(order, passage.speed)?;
    let (rule, danger) = match passage.ending {
        Ending::Collides(other) => (rule::RAMMING, format!("ram {}", sea.vessel(other).name())),
        Ending::Aground => (rule::CONDUCT, "run aground".into()),
        Ending::Clear | Ending::Leaves(_) => return Ok(passage),
    };
    match smallest_safe_change(sea, vessel) {
        Some(safe) => Err(Refusal::new(rule, format!("{name} would {danger}. It is clear at {}.", safe.words()))),
        None => Ok(passage),
    }
}

fn allowed_speed(vessel: Vessel, speed: u32) -> Result<u32, Refusal> {
    let (name, speeds) = (vessel.name(), vessel.speeds());
    let (rule, why) = match speed {
        _ if speeds.contains(&speed) => return Ok(speed),
        _ if speed > vessel.top_speed() => (rule::MOVE, format!("{name}'s top speed is {}", vessel.top_speed())),
        _ => (rule::SPEED, format!("{name} is at speed {}, and can change it by one unit a move", vessel.ship.speed)),
    };
    let detail = format!("{why}. Give a speed from {} to {}, in units of {UNIT}.", speeds.start(), speeds.end());
    Err(Refusal::new(rule, detail).at("speed"))
}

fn ensure_turns_allowed(order: &Move, speed: u32) -> Result<(), Refusal> {
    let most = speed.max(1);
    let detail = if order.turns.is_empty() {
        return Ok(());
    } else if order.to.is_some() || order.facing.is_some() || !order.path.is_empty() {
        "Steer either by `turns`, or by `path`, `to` and `facing`.".into()
    } else if order.turns.len() > most as usize {
        format!("At speed {speed} a ship makes at most {}.", counted(most, "turn"))
    } else if order.turns.iter().any(|turn| !(-SHARPEST_TURN..=SHARPEST_TURN).contains(turn)) {
        format!("A ship turns at most {SHARPEST_TURN}° a unit. Spread the turn over several units.")
    } else {
        return Ok(());
    };
    Err(Refusal::new(rule::MOVE, detail).at("turns"))
}

fn waypoints(sea: Sea, order: &Move) -> Result<VecDeque<Point>, Refusal> {
    if order.path.len() > MAX_WAYPOINTS {
        return Err(Refusal::new(rule::MOVE, format!("A path has at most {MAX_WAYPOINTS} points.")).at("path"));
    }
    // The ship ahead may have left the table earlier in this very move. It keeps its last base.
    let ship = |id: &str| Some(sea.find(id).filter(|vessel| vessel.ship.fate != Fate::Waiting)?.ship.base.centre);
    let last = order.to.as_ref().map(|to| sea.board.ground.locate(to, rule::MOVE, ship)).transpose()?;
    Ok(order.path.iter().copied().chain(last).collect())
}

struct Steering {
    waypoints: VecDeque<Point>,
    facing: Option<Facing>,
}

impl Steering {
    /// A point within a unit counts as passed, since a ship that made for it would only circle.
    fn turn(&mut self, base: &Base) -> i32 {
        while self.waypoints.front().is_some_and(|next| base.centre.distance_to(*next) <= UNIT) {
            self.waypoints.pop_front();
        }
        let course = self.waypoints.front().map(|next| base.centre.bearing_to(*next)).or(self.facing);
        course.map_or(0, |course| base.facing.turn_to(course))
    }
}
