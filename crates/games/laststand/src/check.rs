//! Turns a seat's orders into a task for each figure, or says which rule forbids them.

use sandtable_api::laststand::Action;
use sandtable_api::{Destination, Facing, Length, PieceId, Point, Subject};

use super::movement::{Gait, tether};
use super::plan::{Deed, Plan, Task};
use super::state::{Horse, Soldier, Spot};
use super::stray_horse::WITHIN_GRASP;
use super::{LastStand, mounted, rule, standing_orders, stray_horse};
use sandtable_rules::engine::{Directive, Refusal, Table, check_each};
use sandtable_rules::ground::formation::keep_shape;
use sandtable_rules::prose::{one_of, quoted};

/// A destination may be this much farther from the hill than the figure. The move itself never ends farther.
const LEEWAY: Length = Length::hundredths(25);

pub(super) fn plan(table: &Table<LastStand>, orders: &[Directive<Action>]) -> Result<Plan, Vec<Refusal>> {
    let mut plan = Plan::default();
    check_each(orders, |order| {
        let command = Command { table, subject: &order.subject, pieces: &order.pieces };
        order.for_each(|id| command.add_to(&mut plan, id, &order.action)).map(drop)
    })?;
    Ok(plan)
}

/// The figures that one order is for.
pub(super) struct Command<'a> {
    pub(super) table: &'a Table<LastStand>,
    pub(super) subject: &'a Subject,
    pub(super) pieces: &'a [PieceId],
}

impl Command<'_> {
    /// Whether any of its figures could carry out an action.
    pub(super) fn allows(&self, action: &Action) -> bool {
        self.pieces.iter().any(|id| self.add_to(&mut Plan::default(), id, action).is_ok())
    }

    fn add_to(&self, plan: &mut Plan, id: &PieceId, action: &Action) -> Result<(), Refusal> {
        let Some(soldier) = self.table.seen.soldiers.get(id) else {
            return Err(self.refuse(id, rule::FORCES, "is no longer on the table. Order a figure who is"));
        };
        let task = match action {
            &Action::StandingOrder { duty, turns, until_within } => {
                let order = standing_orders::read(self.table.seen.turn, duty, turns, until_within)?;
                plan.standing.insert(id.clone(), order);
                return Ok(());
            }
            Action::Hold {} => Deed::Hold.into(),
            Action::Fire {} => self.fire(id, soldier)?,
            Action::Move { to } => self.go(id, soldier, to)?,
            Action::Catch { horse } => self.catch(id, soldier, horse)?,
            Action::Help {} => self.help(id, soldier)?,
            Action::Dismount { to } => self.dismount(id, soldier, to.as_ref())?,
            Action::Remount { to } => self.remount(id, soldier, to.as_ref())?,
            Action::Barricade { facing } => self.barricade(id, soldier, *facing)?,
        };
        if task.deed != Deed::Hold {
            self.ensure_free(id, soldier, &task.deed)?;
        }
        plan.tasks.insert(id.clone(), task);
        Ok(())
    }

    fn ensure_free(&self, id: &PieceId, soldier: &Soldier, deed: &Deed) -> Result<(), Refusal> {
        let state = &self.table.seen;
        let leaves_horses = !matches!(deed, Deed::Remount | Deed::Barricade(_)) && mounted::horses_held(state, id) > 0;
        if soldier.fleeing.is_some() {
            Err(self.refuse(id, rule::MORALE, "is running for the table's edge, and obeys nobody. Leave him out"))
        } else if state.is_in_melee(id) {
            Err(self.refuse(id, rule::MELEE, "is in a melee, and can neither move nor fire. Leave him out"))
        } else if leaves_horses && matches!(self.subject, Subject::Formation(_)) {
            Err(self.refuse(id, rule::MOUNTED, "is holding horses. Order him by name to make him let them go"))
        } else {
            Ok(())
        }
    }

    fn fire(&self, id: &PieceId, soldier: &Soldier) -> Result<Task, Refusal> {
        let empty = || self.refuse(id, rule::REVOLVER, "has only a club. He can still move or hold");
        soldier.gun.map(|_| Deed::Fire.into()).ok_or_else(empty)
    }

    fn go(&self, id: &PieceId, soldier: &Soldier, to: &Destination) -> Result<Task, Refusal> {
        if matches!(soldier.horse, Some(Horse::Behind { .. })) {
            return Err(self.refuse(id, rule::STRAY_HORSE, "rides behind another man. Order the man in front"));
        }
        if stray_horse::is_held_back(&self.table.seen, id) {
            return Err(self.refuse(
                id,
                rule::MELEE,
                "cannot ride on while the man behind is in a melee. Fire or hold",
            ));
        }
        Ok(Task::going(Deed::Move, self.goal(id, to)?))
    }

    fn catch(&self, id: &PieceId, soldier: &Soldier, horse: &PieceId) -> Result<Task, Refusal> {
        let state = &self.table.seen;
        let Some(base) = stray_horse::find(state, horse) else {
            let others = one_of(stray_horse::to_be_had(state).map(|(id, _)| quoted(id.as_str())));
            let advice = if others.is_empty() { "Wait for one to appear".into() } else { format!("Name {others}") };
            let detail = format!("{} is not a stray horse with room for a rider. {advice}.", quoted(horse.as_str()));
            return Err(Refusal::new(rule::STRAY_HORSE, detail).at("horse"));
        };
        if soldier.is_mounted() {
            return Err(self.refuse(id, rule::STRAY_HORSE, "is already mounted. Send a man on foot"));
        }
        let (gap, deed) = (soldier.spot.base().distance_to(&base), Deed::Catch(horse.clone()));
        let farthest = WITHIN_GRASP + Gait::OnFoot.best_reach(soldier.wounds);
        if gap <= WITHIN_GRASP {
            Ok(deed.into())
        } else if gap <= farthest {
            Ok(Task::going(deed, self.no_farther_from_hill(id, base.centre)?))
        } else {
            let why = format!("is {gap} from the horse; he must be within {farthest} to reach it this turn");
            Err(self.refuse(id, rule::STRAY_HORSE, &why))
        }
    }

    fn help(&self, id: &PieceId, soldier: &Soldier) -> Result<Task, Refusal> {
        match soldier.horse {
            Some(Horse::Stray { room: true }) => Ok(Deed::Help.into()),
            _ => Err(self.refuse(id, rule::STRAY_HORSE, "can help only from a stray horse with room for a second man")),
        }
    }

    fn dismount(&self, id: &PieceId, soldier: &Soldier, to: Option<&Destination>) -> Result<Task, Refusal> {
        self.ensure_mounted_option()?;
        if soldier.horse != Some(Horse::Troop) {
            return Err(self.refuse(id, rule::MOUNTED, "is not riding a troop horse. Order him to move instead"));
        }
        Ok(Task { deed: Deed::Dismount, goal: to.map(|to| self.goal(id, to)).transpose()? })
    }

    fn remount(&self, id: &PieceId, soldier: &Soldier, to: Option<&Destination>) -> Result<Task, Refusal> {
        self.ensure_mounted_option()?;
        let Some(Horse::Held { spot, .. }) = &soldier.horse else {
            return Err(self.refuse(id, rule::MOUNTED, "has no horse waiting for him. Order him to move instead"));
        };
        self.ensure_beside_horse(id, soldier, *spot)?;
        Ok(Task { deed: Deed::Remount, goal: to.map(|to| self.goal(id, to)).transpose()? })
    }

    fn barricade(&self, id: &PieceId, soldier: &Soldier, facing: Option<Facing>) -> Result<Task, Refusal> {
        self.ensure_mounted_option()?;
        match soldier.horse {
            Some(Horse::Troop) => {}
            Some(Horse::Held { spot, .. }) => self.ensure_beside_horse(id, soldier, spot)?,
            _ => return Err(self.refuse(id, rule::MOUNTED, "has no troop horse to shoot. Order a man who has")),
        }
        Ok(Deed::Barricade(facing).into())
    }

    fn ensure_beside_horse(&self, id: &PieceId, soldier: &Soldier, horse: Spot) -> Result<(), Refusal> {
        let (gap, most) = (soldier.spot.base().distance_to(&horse.base()), mounted::BESIDE_HORSE);
        if gap > most {
            return Err(self.refuse(id, rule::MOUNTED, &format!("is {gap} from his horse; he must be within {most}")));
        }
        Ok(())
    }

    fn ensure_mounted_option(&self) -> Result<(), Refusal> {
        let detail = "The cavalry have no horses in this game. Create one with the option `mounted`.";
        if self.table.seen.options.mounted { Ok(()) } else { Err(Refusal::new(rule::MOUNTED, detail)) }
    }

    /// Where one figure makes for, when those of the command that are free to move keep their shape about `to`.
    fn goal(&self, id: &PieceId, to: &Destination) -> Result<Point, Refusal> {
        let (state, to) = (&self.table.seen, self.locate(to)?);
        let movers: Vec<&PieceId> = self.pieces.iter().filter(|id| standing_orders::is_free(state, id)).collect();
        let bases: Vec<_> = movers.iter().filter_map(|id| state.base_of(id)).collect();
        let own = movers.iter().zip(keep_shape(&bases, to, None)).find(|(mover, _)| **mover == id);
        let goal = self.table.board.ground.clamp(own.map_or(to, |(_, base)| base.centre));
        self.no_farther_from_hill(id, goal).map_err(|refusal| refusal.at("to"))
    }

    fn locate(&self, to: &Destination) -> Result<Point, Refusal> {
        let piece = |id: &str| super::view::pieces(&self.table.board.setup, &self.table.seen).get(id)?.centre();
        self.table.board.ground.locate(to, rule::MOVE, piece)
    }

    fn no_farther_from_hill(&self, id: &PieceId, goal: Point) -> Result<Point, Refusal> {
        let (ground, setup) = (&self.table.board.ground, &self.table.board.setup);
        let (hill, distance) = (&setup.hill.name, setup.hill.distance_from(ground, goal));
        match tether(ground, setup, &self.table.seen, id) {
            Some(now) if distance > now + LEEWAY => {
                let why =
                    format!("must make for {hill}. He is {now} from it, and would be {distance}; send him no farther");
                Err(self.refuse(id, rule::MOVE, &why))
            }
            _ => Ok(goal),
        }
    }

    fn refuse(&self, id: &PieceId, rule: &'static str, why: &str) -> Refusal {
        Refusal::new(rule, format!("{} {why}.", self.table.board.setup.name(id)))
    }
}
