//! Turns a seat's orders into a plan, or says which rule forbids them.

use sandtable_api::sanjuan::Action;
use sandtable_api::{Destination, Length, PieceId, Point, Word};
use sandtable_rules::engine::Side as _;

use super::artillery::BALLS;
use super::charge::Quarry;
use super::deploy::{Deployment, GATLING_TURN};
use super::field::{Field, Figure, middle};
use super::fire::{Aim, Aims};
use super::forces::{Army, BATTERY, UnitNo};
use super::movement::{Goal, March};
use super::sight::Sight;
use super::state::{Phase, Post};
use super::{Table, blockhouse, rule, wire};
use sandtable_rules::engine::{Directive, Refusal, check_each};
use sandtable_rules::ground::formation::{abreast, keep_shape};
use sandtable_rules::ground::{Base, mean};
use sandtable_rules::prose::{one_of, quoted};

pub(super) const WIDEST_SPACING: i32 = 6;
const MAX_WAYPOINTS: usize = 12;

type Order = Directive<Action>;

#[derive(Clone, Default)]
pub struct Plan {
    pub(super) deployments: Vec<Deployment>,
    pub(super) marches: Vec<March>,
    pub(super) aims: Aims,
    /// Absent if the battery has no order.
    pub(super) marks: Option<Vec<Point>>,
}

sandtable_rules::merge_fields!(Plan { deployments, marches, aims, marks });

pub(super) fn check(table: &Table, orders: &[Order]) -> Result<Plan, Vec<Refusal>> {
    let field = table.seen.on(&table.board);
    let mut plan = Plan::default();
    check_each(orders, |order| {
        ensure_in_phase(field.state.phase, &order.action)?;
        match &order.action {
            Action::Deploy { to } => plan.deployments.push(deployment(field, order, to)?),
            Action::Move { to, path, spacing } => {
                plan.marches.extend(moves(field, order, to.as_ref(), path, *spacing)?)
            }
            Action::Charge { target } => plan.marches.extend(charges(field, order, target)?),
            Action::Fire { target } => plan.aims.extend(aims(field, order, target.as_ref())?),
            Action::Shell { at } => plan.marks = Some(marks(field, order, at)?),
            Action::Hold {} if is_for_battery(order) => plan.marks = Some(Vec::new()),
            Action::Hold {} => {
                let figures = order.pieces.iter().filter_map(|id| field.forces().figure(id.as_str()));
                plan.aims.extend(figures.map(|figure| (figure, Aim::Hold)));
            }
        }
        Ok(())
    })?;
    Ok(plan)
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
    let detail = format!("This is the {} phase, which takes {orders} or `hold`.", phase.word());
    Err(Refusal::new(rule::SEQUENCE, detail).at("type"))
}

fn is_for_battery(order: &Order) -> bool {
    order.pieces.iter().any(|id| *id == BATTERY)
}

/// A figure that is on the table and not pinned.
fn able(field: Field, id: &PieceId) -> Result<Figure, Refusal> {
    let Some(no) = field.forces().figure(id.as_str()) else {
        return Err(Refusal::new(
            rule::ARTILLERY,
            "The battery stays off the table. Give it `shell` in its own phase.",
        ));
    };
    let name = &field.forces()[no].name;
    let (rule, detail) = match field.figure(no) {
        Some(figure) if !figure.pinned => return Ok(figure),
        Some(_) => (rule::PIN, format!("{name} is pinned, and misses this phase. Order a figure that is standing.")),
        None if field.state[no].post == Post::Waiting => {
            (rule::GATLINGS, format!("{name} arrives on turn {GATLING_TURN}. Order it then."))
        }
        None => (rule::CASUALTIES, format!("{name} has been killed. Order a figure that is on the table.")),
    };
    Err(Refusal::new(rule, detail))
}

fn locate(field: Field, destination: &Destination, rule: &'static str) -> Result<Point, Refusal> {
    field.ground.locate(destination, rule, |id| {
        let blockhouse = (id == blockhouse::ID).then_some(field.setup.blockhouse.base.centre);
        let figure = || Some(field.figure(field.forces().figure(id)?)?.base.centre);
        let unit = || Some(field.unit(field.forces().unit(id)?).collect::<Vec<_>>()).filter(|unit| !unit.is_empty());
        let gap = || field.state.numbered_gaps().find(|(number, _)| id == wire::gap_id(*number).as_str());
        blockhouse.or_else(figure).or_else(|| Some(middle(&unit()?))).or_else(|| Some(gap()?.1.at))
    })
}

fn deployment(field: Field, order: &Order, to: &Destination) -> Result<Deployment, Refusal> {
    let figures = order.for_each(|id| able(field, id))?;
    let to = field.ground.clamp(locate(field, to, rule::SETUP)?);
    Ok(Deployment { figures: figures.iter().map(|figure| figure.no).collect(), to })
}

fn moves(
    field: Field,
    order: &Order,
    to: Option<&Destination>,
    path: &[Point],
    spacing: Option<Length>,
) -> Result<Vec<March>, Refusal> {
    let refuse = |at, detail: String| Err(Refusal::new(rule::MOVE, detail).at(at));
    let figures = order.for_each(|id| able(field, id))?;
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
    let centre = mean(bases.iter().map(|base| base.centre));
    let march = |(figure, spot): (&Figure, Base)| {
        let own = figure.base.centre;
        let in_shape = |point: &Point| Point { x: point.x + own.x - centre.x, y: point.y + own.y - centre.y };
        March {
            figure: figure.no,
            via: via.iter().map(|point| field.ground.keep_on(figure.base.at(in_shape(point))).centre).collect(),
            goal: if field.setup.blockhouse.contains(end) { Goal::Blockhouse } else { Goal::Point(spot.centre) },
        }
    };
    Ok(figures.iter().zip(spots).map(march).collect())
}

fn charges(field: Field, order: &Order, target: &Word) -> Result<Vec<March>, Refusal> {
    let figures = order.for_each(|id| match able(field, id)? {
        gun if gun.kind.is_gun() => Err(Refusal::new(rule::MELEE, "Guns do not charge. Give them `move` or `hold`.")),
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
        field.forces().figure(target.as_str()).map_or(Quarry::Unit(unit), Quarry::Figure)
    };
    Ok(figures.iter().map(|figure| March { figure: figure.no, via: Vec::new(), goal: Goal::Charge(quarry) }).collect())
}

/// The enemy unit that has this id, or a figure on the table with it.
fn enemy_unit(field: Field, enemy: Army, id: &Word, rule: &'static str) -> Result<UnitNo, Refusal> {
    let forces = field.forces();
    let present = || forces.units_of(enemy).filter(|unit| field.unit(*unit).next().is_some());
    let named = forces.unit(id.as_str()).or_else(|| Some(field.figure(forces.figure(id.as_str())?)?.unit));
    present().find(|unit| Some(*unit) == named).ok_or_else(|| {
        let advice = match one_of(present().map(|unit| quoted(forces[unit].id.as_str()))) {
            units if units.is_empty() => "No enemy is left.".into(),
            units => format!("Name {units}."),
        };
        Refusal::new(rule, format!("{} is no enemy on the table. {advice}", quoted(id.as_str()))).at("target")
    })
}

fn aims(field: Field, order: &Order, target: Option<&Word>) -> Result<Aims, Refusal> {
    let sight = Sight::new(field);
    let aim = |id: &PieceId| {
        let firer = able(field, id)?;
        let (name, condition) = (&field.forces()[firer.no].name, field.state[firer.no]);
        if condition.out_of_ammo {
            return Err(Refusal::new(rule::MACHINE_GUN, format!("{name} is out of ammunition. Fire another gun.")));
        }
        if condition.moved {
            let detail = format!("{name} has moved this turn. A figure must stay where it is to fire.");
            return Err(Refusal::new(rule::MOVE, detail));
        }
        let Some(target) = target else { return Ok(None) };
        let unit = enemy_unit(field, firer.side.enemy(), target, rule::CASUALTIES)?;
        if !sight.sees(firer, unit) {
            let target = &field.forces()[unit].name;
            let detail =
                format!("Other units stand between {name} and the {target}. Choose another target, or `hold`.");
            return Err(Refusal::new(rule::SIGHT, detail).at("target"));
        }
        Ok(Some((firer.no, Aim::At(unit))))
    };
    Ok(order.for_each(aim)?.into_iter().flatten().collect())
}

fn marks(field: Field, order: &Order, at: &[Destination]) -> Result<Vec<Point>, Refusal> {
    let refusal = |detail: String| Refusal::new(rule::ARTILLERY, detail);
    if !is_for_battery(order) {
        return Err(refusal(format!("Only the piece {} throws shells.", quoted(BATTERY))));
    }
    if !(1..=BALLS).contains(&at.len()) {
        return Err(refusal(format!("Name from 1 to {BALLS} aiming points, or `hold` to throw none.")).at("at"));
    }
    let (width, height) = (field.ground.map().width, field.ground.map().height);
    let mark = |destination| match locate(field, destination, rule::ARTILLERY)? {
        point if field.ground.contains(point) => Ok(point),
        point => Err(refusal(format!("{point} is off the table. Aim within its {width} by {height}."))),
    };
    at.iter().map(mark).collect::<Result<_, _>>().map_err(|why| why.at("at"))
}
