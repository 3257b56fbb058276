//! Turns a move order, or the lack of one, into a passage: the speeds allowed, steering, and the ban on ramming.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::*;

const MAX_WAYPOINTS: usize = 20;

/// A speed, with the same turn at the start of every unit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Manoeuvre {
    pub(crate) speed: u32,
    pub(crate) turn: i32,
}

impl Manoeuvre {
    pub(crate) fn lay(self, field: Field, ship: Piece) -> Passage {
        Passage::lay(field, ship, self.speed, |_| self.turn)
    }

    pub(crate) fn order(self) -> Move {
        let turns = if self.turn == 0 { Vec::new() } else { vec![self.turn; self.speed.max(1) as usize] };
        Move { speed: Some(self.speed), turns, ..Move::default() }
    }

    pub(crate) fn words(self) -> String {
        let helm = match self.turn {
            0 => "straight ahead",
            ..0 => "hard to port",
            _ => "hard to starboard",
        };
        format!("speed {}, {helm}", self.speed)
    }
}

/// `santiago.speed`, `santiago.bridge` and `santiago.scuttle`: the speeds that a ship may make this move.
pub(crate) fn speeds(ship: Piece) -> RangeInclusive<u32> {
    let (speed, slower) = (ship.condition.speed, ship.condition.speed.saturating_sub(1));
    match ship.condition.plight {
        Some(Plight::Sinking { .. }) => slower..=slower,
        _ if ship.has_fixed_helm() => speed..=speed,
        _ => slower..=(speed + 1).min(ship.top_speed()),
    }
}

/// `santiago.ramming`: every steady manoeuvre open to a ship, the smallest change first.
pub(crate) fn manoeuvres(field: Field, ship: Piece) -> Vec<Manoeuvre> {
    let hard = field.params.sharpest_turn;
    let turns: &[i32] = if ship.has_fixed_helm() { &[0] } else { &[0, hard, -hard] };
    let mut all: Vec<Manoeuvre> =
        speeds(ship).flat_map(|speed| turns.iter().map(move |&turn| Manoeuvre { speed, turn })).collect();
    all.sort_by_key(|each| (each.turn != 0, each.speed.abs_diff(ship.condition.speed)));
    all
}

fn smallest_safe_change(field: Field, ship: Piece) -> Option<Manoeuvre> {
    manoeuvres(field, ship).into_iter().find(|each| each.lay(field, ship).is_safe())
}

/// Its present course, at the allowed speed that is nearest to its present one.
pub(crate) fn steady(ship: Piece) -> Manoeuvre {
    Manoeuvre { speed: ship.condition.speed.min(*speeds(ship).end()), turn: 0 }
}

/// `santiago.ramming`: what a ship does with no order.
pub(crate) fn unordered(field: Field, ship: Piece) -> Manoeuvre {
    smallest_safe_change(field, ship).unwrap_or(steady(ship))
}

pub(crate) fn ordered(field: Field, ship: Piece, order: &Move) -> Result<Passage, Refusal> {
    let name = &ship.name;
    if ship.has_fixed_helm() {
        let moves = counted(ship.condition.bridge_moves, "move");
        let detail = format!("{name}'s bridge is hit, so it holds its course and speed for {moves}. Order it to hold.");
        return Err(Refusal::new(rule::BRIDGE, detail));
    }
    let waypoints = waypoints(field, order)?;
    let lay = |speed| {
        let mut steering = Steering { waypoints: waypoints.clone(), facing: order.facing, unit: field.params.unit };
        let mut turns = order.turns.iter().copied();
        Passage::lay(field, ship, speed, |base| turns.next().unwrap_or_else(|| steering.turn(base)))
    };
    let passage = match order.speed {
        Some(speed) => lay(allowed_speed(field, ship, speed)?),
        None if waypoints.is_empty() => lay(ship.condition.speed),
        None => speeds(ship).rev().map(lay).find(Passage::is_safe).unwrap_or_else(|| lay(*speeds(ship).end())),
    };
    ensure_turns_allowed(order, passage.speed, field.params.sharpest_turn)?;
    let (rule, danger) = match passage.ending {
        Ending::Collides(other) => (rule::RAMMING, format!("ram {}", field.piece(other).name)),
        Ending::Aground => (rule::CONDUCT, "run aground".into()),
        Ending::Clear | Ending::Leaves(_) => return Ok(passage),
    };
    match smallest_safe_change(field, ship) {
        Some(safe) => Err(Refusal::new(rule, format!("{name} would {danger}. It is clear at {}.", safe.words()))),
        None => Ok(passage),
    }
}

fn allowed_speed(field: Field, ship: Piece, speed: u32) -> Result<u32, Refusal> {
    let (name, speeds, present) = (&ship.name, speeds(ship), ship.condition.speed);
    let (rule, why) = match speed {
        _ if speeds.contains(&speed) => return Ok(speed),
        _ if speed > ship.top_speed() => (rule::MOVE, format!("{name}'s top speed is {}", ship.top_speed())),
        _ => (rule::SPEED, format!("{name} is at speed {present}, and can change it by one unit a move")),
    };
    let (slowest, fastest, unit) = (speeds.start(), speeds.end(), field.params.unit);
    let detail = format!("{why}. Give a speed from {slowest} to {fastest}, in units of {unit}.");
    Err(Refusal::new(rule, detail).at("speed"))
}

fn ensure_turns_allowed(order: &Move, speed: u32, sharpest: i32) -> Result<(), Refusal> {
    let most = speed.max(1);
    let detail = if order.turns.is_empty() {
        return Ok(());
    } else if order.to.is_some() || order.facing.is_some() || !order.path.is_empty() {
        "Steer either by `turns`, or by `path`, `to` and `facing`.".into()
    } else if order.turns.len() > most as usize {
        format!("At speed {speed} a ship makes at most {}.", counted(most, "turn"))
    } else if order.turns.iter().any(|turn| !(-sharpest..=sharpest).contains(turn)) {
        format!("A ship turns at most {sharpest}° a unit. Spread the turn over several units.")
    } else {
        return Ok(());
    };
    Err(Refusal::new(rule::MOVE, detail).at("turns"))
}

fn waypoints(field: Field, order: &Move) -> Result<VecDeque<Point>, Refusal> {
    if order.path.len() > MAX_WAYPOINTS {
        return Err(Refusal::new(rule::MOVE, format!("A path has at most {MAX_WAYPOINTS} points.")).at("path"));
    }
    // The ship ahead may have left the table earlier in this very move. It keeps its last base.
    let ship = |id: &str| Some(field.find(id).filter(|ship| ship.fate != Some(Fate::Waiting))?.base.centre);
    let last = order.to.as_ref().map(|to| field.ground.locate(to, rule::MOVE, ship)).transpose()?;
    Ok(order.path.iter().copied().chain(last).collect())
}

struct Steering {
    waypoints: VecDeque<Point>,
    facing: Option<Facing>,
    unit: Length,
}

impl Steering {
    /// A point within a unit counts as passed, since a ship that made for it would only circle.
    fn turn(&mut self, base: &Base) -> i32 {
        while self.waypoints.front().is_some_and(|next| base.centre.distance_to(*next) <= self.unit) {
            self.waypoints.pop_front();
        }
        let course = self.waypoints.front().map(|next| base.centre.bearing_to(*next)).or(self.facing);
        course.map_or(0, |course| base.facing.turn_to(course))
    }
}
