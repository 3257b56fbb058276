//! Turns a seat's orders into a plan, or says why the rules forbid them. It sees only what that seat sees.

mod fighting;
mod moving;
mod setting_up;
mod train;
mod working;

use crate::*;

pub(crate) fn check(table: &Table, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
    let mut checker = Checker::new(table);
    let mut refusals = check_each(orders, |order| checker.take(order)).err().unwrap_or_default();
    refusals.extend(check_each(orders, |order| checker.vehicle_stands_still(order)).err().unwrap_or_default());
    if refusals.is_empty() { Ok(checker.plan) } else { Err(refusals) }
}

pub(crate) struct Checker<'a> {
    table: &'a Table,
    params: &'a Params,
    field: &'a Field,
    plan: Plan,
    /// Places alongside a piece that earlier orders have taken.
    berths: Vec<Base>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(table: &'a Table) -> Self {
        let (params, field) = (&table.board.setup.params, &*table.seen.field);
        Self { table, params, field, plan: Plan::default(), berths: Vec::new() }
    }

    fn take(&mut self, order: &Directive<Action>) -> Result<(), Refusal> {
        match (self.field.stage, &order.action) {
            (Stage::Deploy, Action::Deploy { to, facing, shape }) => self.deploy(order, to.as_ref(), *facing, *shape),
            (Stage::Entry, Action::Enter { at, shape }) => self.enter(order, at, *shape),
            (Stage::Deploy | Stage::Entry, Action::Ammunition { canister }) => self.ammunition(order, *canister),
            (Stage::Deploy, _) => {
                untimely(rule::DEPLOY, "Until you have deployed, the only orders are `deploy` and `ammunition`.")
            }
            (Stage::Entry, _) => {
                untimely(rule::ENTRY, "Until your entry is planned, the only orders are `enter` and `ammunition`.")
            }
            (_, Action::Move(wanted)) if order.pieces != [self.field.train.id.clone()] => self.march(order, wanted),
            (_, action) => order
                .for_each(|id| self.task(id, action).map(|task| _ = self.plan.tasks.insert(id.clone(), task)))
                .map(drop),
        }
    }

    /// What an order means for one unit, for every order that does not depend on the rest of its brigade.
    pub(crate) fn task(&self, id: &PieceId, action: &Action) -> Result<Task, Refusal> {
        let unit = self.ready(id)?;
        match action {
            Action::Hold { .. } if unit.kind == Kind::Train => self.hold_train(),
            Action::Hold { save_rounds } => Ok(Task::Hold { save_rounds: *save_rounds && unit.kind == Kind::Gun }),
            Action::Move(wanted) => self.drive(wanted).map(Task::Drive),
            Action::Fire { target, round } => self.fire(unit, target.as_ref(), *round),
            Action::Charge { target } => self.charge(unit, target),
            Action::Disengage {} => self.disengage(unit),
            Action::Load { onto, from } => self.load(unit, onto, from.as_ref()),
            Action::Dig {} => self.work(unit, Job::Dig),
            Action::Cut {} => self.work(unit, Job::Cut),
            Action::Repair {} => self.repair(unit),
            Action::Resupply { canister } => self.resupply(unit, *canister),
            Action::Deploy { .. } | Action::Enter { .. } | Action::Ammunition { .. } => untimely(
                rule::SEQUENCE,
                "That order is given only before turn 1. Your choices list what can be done now.",
            ),
        }
    }

    /// A unit that can be given an order this turn.
    fn ready(&self, id: &PieceId) -> Result<&'a Unit, Refusal> {
        let unit = &self.field.units[id];
        let (rule, why) = match unit.presence {
            Presence::OnTable if unit.morale == Morale::Routed => {
                (rule::MORALE, "is routed, and takes no orders until it rallies")
            }
            Presence::OnTable => return Ok(unit),
            Presence::Waiting => (rule::ENTRY, "has not marched on yet; order it on the turn that it does"),
            Presence::Abandoned => (rule::ORDERS, "is abandoned, with nobody to take orders"),
            _ => (rule::ORDERS, "is no longer on the table; leave it out"),
        };
        Err(self.refuse(unit, rule, why))
    }

    /// A refusal whose sentence begins with the unit's name.
    fn refuse(&self, unit: &Unit, rule: &'static str, predicate: impl AsRef<str>) -> Refusal {
        refuse(rule, format!("{} {}.", self.name(&unit.id), predicate.as_ref()))
    }

    fn name(&self, id: &PieceId) -> &'a str {
        self.table.board.setup.mention(id)
    }
}

fn refuse(rule: &'static str, sentence: impl AsRef<str>) -> Refusal {
    Refusal::new(rule, capitalised(sentence.as_ref()))
}

fn untimely<T>(rule: &'static str, why: &str) -> Result<T, Refusal> {
    Err(Refusal::new(rule, why).at("type"))
}

fn is_for_brigade(order: &Directive<Action>) -> bool {
    matches!(order.subject, Subject::Formation(_))
}
