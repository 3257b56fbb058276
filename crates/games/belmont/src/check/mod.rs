//! Checks a seat's orders against the rules, and turns them into a plan.

mod general;
mod marching;
mod shooting;

use sandtable_api::PieceId;
use sandtable_api::belmont::Action;
use sandtable_rules::engine::Side as _;

use super::field::{Field, Piece};
use super::plan::{Aim, Plan};
use super::rule;
use super::state::Phase;
use sandtable_rules::engine::{Directive, Refusal, check_each};
use sandtable_rules::prose::{one_of, quoted};

pub(super) fn check(field: Field, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
    let mut plan = Plan::default();
    check_each(orders, |order| add(field, order, &mut plan))?;
    Ok(plan)
}

fn add(field: Field, order: &Directive<Action>, plan: &mut Plan) -> Result<(), Refusal> {
    match &order.action {
        Action::Move { to, path, shape, facing } => {
            let wish = marching::Wish { path, shape: *shape, facing: *facing };
            plan.marches.extend(marching::moves(field, order, to.as_ref(), wish)?);
        }
        Action::Charge { target, shape } => plan.marches.extend(marching::charges(field, order, target, *shape)?),
        Action::Shoot { target } => plan.aims.extend(order.for_each(|id| shooting::aim(field, id, target.as_ref()))?),
        Action::Hold {} => {
            ensure_orders_phase(field)?;
            plan.aims.extend(order.for_each(|id| Ok((own(field, id)?.number, Aim::HoldFire)))?);
        }
        Action::Intervene { unit, effect } => {
            plan.interventions.extend(order.for_each(|id| general::joining(field, id, unit.as_ref(), *effect))?);
        }
        Action::StandingOrder { intervention } => {
            let told = order.for_each(|id| Ok((general::named(field, id, rule::COMMANDER)?.army, *intervention)))?;
            plan.standing_orders.extend(told);
        }
        Action::Initiative { first } => plan.first = order.for_each(|id| general::first(field, id, first))?.pop(),
    }
    // `belmont.sequence`: a unit moves or shoots.
    plan.aims.extend(plan.marches.iter().map(|march| (march.piece, Aim::HoldFire)));
    Ok(())
}

fn own<'a>(field: Field<'a>, id: &PieceId) -> Result<Piece<'a>, Refusal> {
    let unknown = || Refusal::new(rule::SEQUENCE, format!("There is no piece {}.", quoted(id.as_str())));
    field.find(id.as_str()).ok_or_else(unknown)
}

fn ensure_orders_phase(field: Field) -> Result<(), Refusal> {
    let wanted = match field.battle.phase {
        Phase::Orders => return Ok(()),
        Phase::Initiative => "initiative",
        _ => "intervene",
    };
    let detail = format!("Units do not take orders now. Give your general an `{wanted}` order, or send no orders.");
    Err(Refusal::new(rule::SEQUENCE, detail))
}

/// A piece that is free to move or shoot.
fn free<'a>(field: Field<'a>, id: &PieceId) -> Result<Piece<'a>, Refusal> {
    ensure_orders_phase(field)?;
    let piece = own(field, id)?;
    let Some(enemy) = field.opponent(piece) else { return Ok(piece) };
    let detail =
        format!("{} is locked in melee with {}, and fights on without orders until one wins.", piece.name, enemy.name);
    Err(Refusal::new(rule::MELEE, detail))
}

/// The enemy unit that `piece` is told to attack under `rule`.
fn enemy_unit<'a>(field: Field<'a>, piece: Piece, id: &str, rule: &'static str) -> Result<Piece<'a>, Refusal> {
    const EXAMPLES: usize = 3;
    let (rule, fault) = match field.find(id).filter(|target| target.on_table && target.army != piece.army) {
        Some(target) if target.is_unit() => return Ok(target),
        Some(general) => (rule::COMMANDER, format!("{} is a general, and cannot be attacked", general.name)),
        None => (rule, format!("There is no enemy unit {} on the table", quoted(id))),
    };
    let units = field.units_of(piece.army.enemy()).take(EXAMPLES).map(|unit| quoted(unit.id.as_str()));
    Err(Refusal::new(rule, format!("{fault}. Name an enemy unit, such as {}.", one_of(units))))
}
