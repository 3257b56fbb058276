//! Checks orders to work in place: load, dig, cut, repair and resupply.

use super::{Checker, refuse};
use crate::*;

impl Checker<'_> {
    /// `houter.loading`. Nothing here looks at a count: loading from an empty depot is a fair bluff.
    pub(super) fn load(&self, unit: &Unit, onto: &PieceId, from: Option<&PieceId>) -> Result<Task, Refusal> {
        let Params { loading_reach, max_loaders, .. } = *self.params;
        if unit.loading_throw().is_none() {
            let why = "cannot load; only Confederate cavalry, and infantry with all four stands, can";
            return Err(self.refuse(unit, rule::LOADING, why));
        }
        let Some(vehicle) = self.field.convoy().find(|vehicle| vehicle.id == *onto && vehicle.takes_orders()) else {
            let why = "is not a train, supply wagon or mule team that is on the table with its crew";
            return Err(refuse(rule::LOADING, format!("{} {why}.", quoted(onto.as_str()))).at("onto"));
        };
        let (from, store) = self.store(unit, from, onto)?;
        if !self.field.vehicles_at(self.params, &from, store).any(|near| near.id == *onto) {
            let gap = vehicle.base().distance_to(&store);
            let why = match gap > loading_reach {
                true => format!("is {gap} from {}; it must be within {loading_reach} to load", self.name(&from)),
                false => "must stand still to be loaded, and cannot be loaded from itself".into(),
            };
            return Err(self.refuse(vehicle, rule::LOADING, why).at("onto"));
        }
        let is_loading_there = |task: &&Task| matches!(task, Task::Load { from: other, .. } if *other == from);
        if self.plan.tasks.values().filter(is_loading_there).count() >= max_loaders {
            let why = format!("would be one too many; at most {max_loaders} regiments load at {}", self.name(&from));
            return Err(self.refuse(unit, rule::LOADING, why));
        }
        Ok(Task::Load { onto: onto.clone(), from })
    }

    /// What a regiment loads from: the store named, or else one that it touches.
    fn store(&self, unit: &Unit, named: Option<&PieceId>, onto: &PieceId) -> Result<(PieceId, Base), Refusal> {
        let stores = self.field.stores().filter(|(id, _)| named.map_or(*id != onto, |named| named == *id));
        let Some((id, store)) =
            stores.min_by_key(|(_, store)| (!unit.base().touches(store)).then(|| unit.base().distance_to(store)))
        else {
            let why =
                "cargo is loaded only from the depot, dropped cargo or a stranded vehicle that has not been captured.";
            return Err(refuse(rule::SALVAGE, why));
        };
        if !unit.base().touches(&store) {
            let (gap, name) = (unit.base().distance_to(&store), self.name(id));
            let why = format!(
                "is {gap} from {name}, and must touch it to load; first `move` it `to` {}",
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
            let why = "is to move this turn; tell it to `hold`, or load another vehicle";
            return Err(self.refuse(&self.field.units[onto], rule::LOADING, why).at("onto"));
        }
        Ok(())
    }

    /// `houter.cut-rails`, `houter.works`
    pub(super) fn work(&self, unit: &Unit, job: Job) -> Result<Task, Refusal> {
        let railway = &self.table.board.setup.railway;
        let why = match job {
            _ if !unit.kind.is_troops() => "has no hands to spare; give the work to a regiment or a gun".into(),
            _ if unit.is(Shape::Mounted) => "must dismount first".into(),
            Job::Cut if railway.touched_by(&unit.base()).is_none() => {
                let nearest = railway.nearest_point(unit.centre);
                format!("must touch the track to cut it; the nearest point of it is {nearest}")
            }
            _ => return Ok(Task::Work(job)),
        };
        Err(self.refuse(unit, job.rule(), why))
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
        let Params { resupply_reach, rounds_a_turn, .. } = *self.params;
        let canister = canister.unwrap_or(1);
        let why = match unit.kind {
            Kind::Gun if self.field.wagon_by(self.params, unit).is_none() => {
                format!("must be within {resupply_reach} of your ammunition wagon to draw rounds")
            }
            Kind::Gun if canister > rounds_a_turn => {
                format!("takes {rounds_a_turn} rounds a turn; ask for 0 to {rounds_a_turn} of canister")
            }
            Kind::Gun => return Ok(Task::Resupply { canister }),
            _ => "is not a gun, so it needs no rounds".into(),
        };
        Err(self.refuse(unit, rule::AMMUNITION, why))
    }
}
