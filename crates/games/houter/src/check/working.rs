//! Checks orders to work in place: load, dig, cut, repair and resupply.

use sandtable_api::PieceId;
use sandtable_api::houter::{Action, Shape};

use super::{Checker, refuse};
use crate::field::DEPOT;
use crate::labour::{RESUPPLY_REACH, ROUNDS_A_TURN};
use crate::loading::{LOADING_REACH, MAX_LOADERS};
use crate::plan::Task;
use crate::unit::Job;
use crate::{Kind, Unit, rule};
use sandtable_rules::engine::{Directive, Refusal};
use sandtable_rules::ground::Base;
use sandtable_rules::prose::quoted;

impl Checker<'_> {
    /// `houter.loading`. Nothing here looks at a count: loading from an empty depot is a fair bluff.
    pub(super) fn load(&self, unit: &Unit, onto: &PieceId, from: Option<&PieceId>) -> Result<Task, Refusal> {
        if unit.loading_die().is_none() {
            return Err(self.refuse(
                unit,
                rule::LOADING,
                "cannot load; only Confederate cavalry, and infantry with all four stands, can",
            ));
        }
        let Some(vehicle) =
            self.field.units.get(onto).filter(|other| other.kind.carries_cargo() && other.takes_orders())
        else {
            let why = format!(
                "{} is not a train, supply wagon or mule team that is on the table with its crew.",
                quoted(onto.as_str())
            );
            return Err(refuse(rule::LOADING, why).at("onto"));
        };
        let (from, store) = self.store(unit, from, onto)?;
        if !self.field.vehicles_at(&from, store).any(|near| near.id == *onto) {
            let gap = vehicle.base().distance_to(&store);
            let why = match gap > LOADING_REACH {
                true => format!("is {gap} from {}; it must be within {LOADING_REACH} to load", self.name(&from)),
                false => "must stand still to be loaded, and cannot be loaded from itself".into(),
            };
            return Err(self.refuse(vehicle, rule::LOADING, why).at("onto"));
        }
        let is_loading_there = |task: &&Task| matches!(task, Task::Load { from: other, .. } if *other == from);
        if self.plan.tasks.values().filter(is_loading_there).count() >= MAX_LOADERS {
            return Err(self.refuse(
                unit,
                rule::LOADING,
                format!("would be one too many; at most {MAX_LOADERS} regiments load at {}", self.name(&from)),
            ));
        }
        Ok(Task::Load { onto: onto.clone(), from })
    }

    /// What a regiment loads from: the store named, or else one that it touches.
    fn store(&self, unit: &Unit, named: Option<&PieceId>, onto: &PieceId) -> Result<(PieceId, Base), Refusal> {
        let stores = self.field.stores().filter(|(id, _)| named.map_or(*id != onto, |named| named == *id));
        let Some((id, store)) =
            stores.min_by_key(|(_, store)| (!unit.base().touches(store)).then(|| unit.base().distance_to(store)))
        else {
            return Err(refuse(
                rule::SALVAGE,
                "cargo is loaded only from the depot, dropped cargo or a stranded vehicle that has not been captured.",
            ));
        };
        if !unit.base().touches(&store) {
            let why = format!(
                "is {} from {}, and must touch it to load; first `move` it `to` {}",
                unit.base().distance_to(&store),
                self.name(id),
                quoted(id.as_str())
            );
            return Err(self.refuse(unit, if *id == DEPOT { rule::LOADING } else { rule::SALVAGE }, why));
        }
        Ok((id.clone(), store))
    }

    /// `houter.loading`: the vehicle must not move that turn. This can be judged only once every order is known.
    pub(super) fn vehicle_stands_still(&self, order: &Directive<Action>) -> Result<(), Refusal> {
        let Action::Load { onto, .. } = &order.action else { return Ok(()) };
        let moves = match self.plan.tasks.get(onto) {
            Some(task) => matches!(task, Task::Move(_) | Task::Drive(_)),
            None => self.table.commands(onto) && self.table.seen.known.marches.contains_key(onto),
        };
        if moves {
            return Err(self
                .refuse(
                    &self.field.units[onto],
                    rule::LOADING,
                    "is to move this turn; tell it to `hold`, or load another vehicle",
                )
                .at("onto"));
        }
        Ok(())
    }

    /// `houter.cut-rails`, `houter.works`
    pub(super) fn work(&self, unit: &Unit, job: Job) -> Result<Task, Refusal> {
        let rule = if job == Job::Cut { rule::CUT_RAILS } else { rule::WORKS };
        let railway = &self.table.board.setup.railway;
        let why = match job {
            _ if !unit.kind.is_troops() => "has no hands to spare; give the work to a regiment or a gun".into(),
            _ if unit.is(Shape::Mounted) => "must dismount first".into(),
            Job::Cut if railway.touched_by(&unit.base()).is_none() => {
                let (line, along) = railway.nearest(unit.centre);
                format!(
                    "must touch the track to cut it; the nearest point of it is {}",
                    railway.path(line).point_at(along)
                )
            }
            _ => return Ok(Task::Work(job)),
        };
        Err(self.refuse(unit, rule, why))
    }

    pub(super) fn repair(&self, unit: &Unit) -> Result<Task, Refusal> {
        match unit.kind {
            Kind::Train => self.mend_rails(),
            _ if unit.repair_turns.is_some() => Ok(Task::Hold { save_rounds: false }),
            _ => Err(self.refuse(unit, rule::REPAIR_RAILS, "has nothing to repair; only the train's crew mends rails")),
        }
    }

    /// `houter.ammunition`
    pub(super) fn resupply(&self, unit: &Unit, canister: Option<u32>) -> Result<Task, Refusal> {
        let canister = canister.unwrap_or(1);
        let why = match unit.kind {
            Kind::Gun if self.field.wagon_by(unit).is_none() => {
                format!("must be within {RESUPPLY_REACH} of your ammunition wagon to draw rounds")
            }
            Kind::Gun if canister > ROUNDS_A_TURN => {
                format!("takes {ROUNDS_A_TURN} rounds a turn; ask for 0 to {ROUNDS_A_TURN} of canister")
            }
            Kind::Gun => return Ok(Task::Resupply { canister }),
            _ => "is not a gun, so it needs no rounds".into(),
        };
        Err(self.refuse(unit, rule::AMMUNITION, why))
    }
}
