//! Turns a seat's orders into a plan, or says which rule forbids them.

use sandtable_rules::engine::{Holds, Kind};
use sandtable_rules::ground::formation::{abreast, keep_shape};

use crate::charge::Quarry;
use crate::deploy::Deployment;
use crate::fire::{Aim, Aims};
use crate::movement::{Goal, March};
use crate::sight::LinesOfFire;
use crate::units::BATTERY;
use crate::*;

pub(crate) const WIDEST_SPACING: i32 = 6;
const MAX_WAYPOINTS: usize = 12;

const ANYTHING: &[Kind] = &[Kind::Piece, Kind::Formation, Kind::Place];
const ENEMY: Holds = Holds::Name(&[Kind::Piece, Kind::Formation]);

pub(crate) const VERBS: &[Verb] = &[
    verb(&["deploy"], &[Term::to(ANYTHING).needed()]),
    verb(&["move", "march"], &[Term::PATH, Term::to(ANYTHING), term("spacing", &[], Holds::Inches)]),
    verb(&["charge"], &[term("target", &["", "at"], ENEMY).needed()]),
    verb(&["fire", "shoot"], &[term("target", &["at", "on", ""], ENEMY)]),
    verb(&["shell"], &[term("at", &["at", ""], Holds::Spots(ANYTHING)).needed()]),
    verb(&["hold"], &[]),
];

#[derive(Clone, Default)]
pub struct Plan {
    pub(crate) deployments: Vec<Deployment>,
    pub(crate) marches: Vec<March>,
    pub(crate) aims: Aims,
    /// Absent if the battery has no order.
    pub(crate) marks: Option<Vec<Point>>,
}

merge_fields!(Plan { deployments, marches, aims, marks });

impl Plan {
    pub(crate) fn add(&mut self, field: Field, order: &Directive<Action>) -> Result<(), Refusal> {
        ensure_in_phase(field.battle.phase, &order.action)?;
        let able_figures = || order.for_each(|id| able(field, id));
        let is_for_battery = order.pieces.iter().any(|id| *id == BATTERY);
        match &order.action {
            Action::Deploy { to } => {
                let figures = able_figures()?.iter().map(|figure| figure.no).collect();
                self.deployments.push(Deployment { figures, to: field.ground.clamp(locate(field, to, rule::SETUP)?) });
            }
            Action::Move { to, path, spacing } => {
                self.marches.extend(moves(field, &able_figures()?, to.as_ref(), path, *spacing)?);
            }
            Action::Charge { target } => self.marches.extend(charges(field, order, target)?),
            Action::Fire { target } => self.aims.extend(aims(field, order, target.as_ref())?),
            Action::Shell { at } if is_for_battery => self.marks = Some(marks(field, at).map_err(|why| why.at("at"))?),
            Action::Shell { .. } => {
                return Err(Refusal::new(
                    rule::ARTILLERY,
                    format!("Only the piece {} throws shells.", quoted(BATTERY)),
                ));
            }
            Action::Hold {} if is_for_battery => self.marks = Some(Vec::new()),
            Action::Hold {} => {
                let figures = order.pieces.iter().filter_map(|id| field.forces.number(id.as_str()));
                self.aims.extend(figures.map(|figure| (figure, Aim::Hold)));
            }
        }
        Ok(())
    }
}

fn ensure_in_phase(phase: Phase, action: &Action) -> Result<(), Refusal> {
    let (allowed, orders) = match phase {
        Phase::Deploy => (matches!(action, Action::Deploy { .. }), "`deploy`"),
        Phase::AmericanMove | Phase::SpanishMove => {
            (matches!(action, Action::Move { .. } | Action::Charge { .. }), "`move`, `charge`")
        }
        Phase::SpanishFire | Phase::AmericanFire => (matches!(action, Action::Fire { .. }), "`fire`"),
        Phase::Artillery | Phase::Over => (matches!(action, Action::Shell { .. }), "`shell`"),
    };
    if allowed || matches!(action, Action::Hold {}) {
        return Ok(());
    }
    let detail = format!("This is the {} phase, which takes {orders} or `hold`.", word(&phase));
    Err(Refusal::new(rule::SEQUENCE, detail).at("type"))
}

/// A figure that is on the table and not pinned.
fn able<'a>(field: Field<'a>, id: &PieceId) -> Result<Piece<'a>, Refusal> {
    let battery = "The battery stays off the table. Give it `shell` in its own phase.";
    let figure = field.find(id.as_str()).ok_or_else(|| Refusal::new(rule::ARTILLERY, battery))?;
    let (rule, why) = match figure.fate {
        None if !figure.condition.pinned => return Ok(figure),
        None => (rule::PIN, "is pinned, and misses this phase. Order a figure that is standing.".into()),
        Some(Fate::Waiting) => {
            (rule::GATLINGS, format!("arrives on turn {}. Order it then.", field.params.gatling_turn))
        }
        Some(Fate::Killed) => (rule::CASUALTIES, "has been killed. Order a figure that is on the table.".into()),
    };
    Err(Refusal::new(rule, format!("{} {why}", figure.name)))
}

fn locate(field: Field, destination: &Destination, rule: &'static str) -> Result<Point, Refusal> {
    field.ground.locate(destination, rule, |id| {
        let blockhouse = (id == blockhouse::ID).then_some(field.params.blockhouse.base.centre);
        let figure = || Some(field.find_figure(id)?.base.centre);
        let unit = || Some(field.members(field.find_unit(id)?).collect::<Vec<_>>()).filter(|unit| !unit.is_empty());
        let gap = || field.battle.numbered_gaps().find(|(number, _)| id == wire::gap_id(*number).as_str());
        blockhouse.or_else(figure).or_else(|| Some(middle(&unit()?))).or_else(|| Some(gap()?.1.at))
    })
}

fn moves(
    field: Field,
    figures: &[Piece],
    to: Option<&Destination>,
    path: &[Point],
    spacing: Option<Length>,
) -> Result<Vec<March>, Refusal> {
    let refuse = |at, detail: String| Err(Refusal::new(rule::MOVE, detail).at(at));
    if path.len() > MAX_WAYPOINTS {
        return refuse("path", format!("A path has at most {MAX_WAYPOINTS} points."));
    }
    if spacing.is_some_and(|spacing| !(Length::ZERO..=Length::inches(WIDEST_SPACING)).contains(&spacing)) {
        return refuse("spacing", format!("Spacing is from 0 to {WIDEST_SPACING} inches."));
    }
    let (end, via) = match (to, path.split_last()) {
        (Some(to), _) => (locate(field, to, rule::MOVE)?, path),
        (None, Some((last, before))) => (*last, before),
        (None, None) => return refuse("to", "A move needs `to`, `path` or both.".into()),
    };
    let end = field.ground.clamp(end);

    let bases: Vec<Base> = figures.iter().map(|figure| figure.base).collect();
    let spots = match spacing {
        Some(spacing) => abreast(&bases, end, figures[0].side.facing(), spacing),
        None => keep_shape(&bases, end, None),
    };
    let centre = middle(figures);
    let march = |(figure, spot): (&Piece, Base)| {
        let own = figure.base.centre;
        let in_shape = |point: &Point| Point { x: point.x + own.x - centre.x, y: point.y + own.y - centre.y };
        March {
            figure: figure.no,
            via: via.iter().map(|point| field.ground.keep_on(figure.base.at(in_shape(point))).centre).collect(),
            goal: if field.params.blockhouse.contains(end) { Goal::Blockhouse } else { Goal::Point(spot.centre) },
        }
    };
    Ok(figures.iter().zip(spots).map(march).collect())
}

fn charges(field: Field, order: &Directive<Action>, target: &Word) -> Result<Vec<March>, Refusal> {
    let figures = order.for_each(|id| match able(field, id)? {
        gun if !gun.unit.can_charge => {
            Err(Refusal::new(rule::MELEE, "Guns do not charge. Give them `move` or `hold`."))
        }
        soldier => Ok(soldier),
    })?;
    let enemy = figures[0].side.enemy();
    let quarry = if *target == blockhouse::ID {
        if field.garrison(enemy).next().is_none() {
            let detail = "No enemy is in the blockhouse. To enter it, `move` to it.";
            return Err(Refusal::new(rule::MELEE, detail).at("target"));
        }
        Quarry::Blockhouse
    } else {
        let unit = enemy_unit(field, enemy, target, rule::MELEE)?;
        field.forces.number(target.as_str()).map_or(Quarry::Unit(unit), Quarry::Figure)
    };
    Ok(figures.iter().map(|figure| March { figure: figure.no, via: Vec::new(), goal: Goal::Charge(quarry) }).collect())
}

/// The enemy unit that has this id, or a figure on the table with it.
fn enemy_unit(field: Field, enemy: Army, id: &Word, rule: &'static str) -> Result<UnitNo, Refusal> {
    let present = || field.unit_numbers(enemy).filter(|&unit| field.members(unit).next().is_some());
    let named = field.find_unit(id.as_str()).or_else(|| Some(field.find_figure(id.as_str())?.traits.unit));
    present().find(|unit| Some(*unit) == named).ok_or_else(|| {
        let advice = match one_of(present().map(|unit| quoted(field.unit(unit).id.as_str()))) {
            units if units.is_empty() => "No enemy is left.".into(),
            units => format!("Name {units}."),
        };
        Refusal::new(rule, format!("{} is no enemy on the table. {advice}", quoted(id.as_str()))).at("target")
    })
}

fn aims(field: Field, order: &Directive<Action>, target: Option<&Word>) -> Result<Aims, Refusal> {
    let lines = LinesOfFire::new(field);
    let aim = |id: &PieceId| {
        let firer = able(field, id)?;
        let (name, condition) = (&firer.name, firer.condition);
        if condition.out_of_ammo {
            return Err(Refusal::new(rule::MACHINE_GUN, format!("{name} is out of ammunition. Fire another gun.")));
        }
        if condition.moved {
            let detail = format!("{name} has moved this turn. A figure must stay where it is to fire.");
            return Err(Refusal::new(rule::MOVE, detail));
        }
        let Some(target) = target else { return Ok(None) };
        let unit = enemy_unit(field, firer.side.enemy(), target, rule::CASUALTIES)?;
        if !lines.sees(firer, unit) {
            let target = &field.unit(unit).name;
            let detail =
                format!("Other units stand between {name} and the {target}. Choose another target, or `hold`.");
            return Err(Refusal::new(rule::SIGHT, detail).at("target"));
        }
        Ok(Some((firer.no, Aim::At(unit))))
    };
    Ok(order.for_each(aim)?.into_iter().flatten().collect())
}

fn marks(field: Field, at: &[Destination]) -> Result<Vec<Point>, Refusal> {
    let (refusal, shells) = (|detail: String| Refusal::new(rule::ARTILLERY, detail), field.params.shells);
    if !(1..=shells).contains(&at.len()) {
        return Err(refusal(format!("Name from 1 to {shells} aiming points, or `hold` to throw none.")));
    }
    let (width, height) = (field.ground.map().width, field.ground.map().height);
    let mark = |destination| match locate(field, destination, rule::ARTILLERY)? {
        point if field.ground.contains(point) => Ok(point),
        point => Err(refusal(format!("{point} is off the table. Aim within its {width} by {height}."))),
    };
    at.iter().map(mark).collect()
}
