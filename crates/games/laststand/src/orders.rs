//! Turns a seat's orders into a task for each figure, or says which rule forbids them.

use sandtable_rules::engine::Holds;
use sandtable_rules::ground::formation::keep_shape;

use crate::*;

const STANDING_ORDER: &[Term] = &[
    term("duty", &[""], Holds::Word(&["fire", "hold", "make_for_hill"])).needed(),
    term("turns", &["for", ""], Holds::Count(Some("turn"))),
    term("until_within", &[], Holds::Inches),
];

pub(crate) const VERBS: &[Verb] = &[
    verb(&["hold"], &[]),
    verb(&["fire", "shoot"], &[]),
    verb(&["move"], &[Term::TO.needed()]),
    verb(&["standing_order"], STANDING_ORDER),
    verb(&["catch"], &[term("horse", &[""], Holds::Name(&[engine::Kind::Piece])).needed()]),
    verb(&["help"], &[]),
    verb(&["dismount"], &[Term::TO]),
    verb(&["remount"], &[Term::TO]),
    verb(&["barricade"], &[Term::FACING]),
];

/// A destination may be this much farther from the hill than the figure. The move itself never ends farther.
const LEEWAY: Length = Length::hundredths(25);

#[derive(Clone, Default)]
pub struct Plan {
    pub(crate) tasks: Tasks,
    pub(crate) standing: BTreeMap<PieceId, StandingOrder>,
}

merge_fields!(Plan { tasks, standing });

pub(crate) type Tasks = BTreeMap<PieceId, Task>;

/// What one figure does in one cavalry phase.
#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) deed: Deed,
    /// Where it moves toward, if it moves.
    pub(crate) goal: Option<Point>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Deed {
    Hold,
    Fire,
    Move,
    Catch(PieceId),
    Help,
    Dismount,
    Remount,
    Barricade(Option<Facing>),
}

impl Plan {
    pub(crate) fn add(&mut self, field: Field, order: &Directive<Action>) -> Result<(), Refusal> {
        let (subject, pieces) = (&order.subject, &order.pieces);
        order.for_each(|id| Recipient { field, subject, pieces, id }.add_to(self, &order.action)).map(drop)
    }
}

/// One figure, `id`, among the `pieces` that an order is for.
pub(crate) struct Recipient<'a> {
    pub(crate) field: Field<'a>,
    pub(crate) subject: &'a Subject,
    pub(crate) pieces: &'a [PieceId],
    pub(crate) id: &'a PieceId,
}

impl Recipient<'_> {
    pub(crate) fn add_to(&self, plan: &mut Plan, action: &Action) -> Result<(), Refusal> {
        let (state, id) = (self.field.state, self.id);
        let Some(soldier) = state.soldiers.get(id) else {
            return self.refuse(rule::FORCES, "is no longer on the table. Order a figure who is");
        };
        let goal = |to: &Option<Destination>| to.as_ref().map(|to| self.goal(to)).transpose();
        let (deed, goal) = match (action, &soldier.horse) {
            (&Action::StandingOrder { duty, turns, until_within }, _) => {
                plan.standing.insert(id.clone(), standing_orders::read(state.turn, duty, turns, until_within)?);
                return Ok(());
            }
            (Action::Hold {}, _) => (Deed::Hold, None),

            (Action::Fire {}, _) if soldier.gun.is_some() => (Deed::Fire, None),
            (Action::Fire {}, _) => self.refuse(rule::REVOLVER, "has only a club. He can still move or hold")?,

            (Action::Move { .. }, Some(Horse::Behind { .. })) => {
                self.refuse(rule::STRAY_HORSE, "rides behind another man. Order the man in front")?
            }
            (Action::Move { .. }, _) if stray_horse::is_held_back(state, id) => {
                self.refuse(rule::MELEE, "cannot ride on while the man behind is in a melee. Fire or hold")?
            }
            (Action::Move { to }, _) => (Deed::Move, Some(self.goal(to)?)),

            (Action::Catch { horse }, _) => (Deed::Catch(horse.clone()), self.way_to_stray(soldier, horse)?),
            (Action::Help {}, Some(Horse::Stray { room: true })) => (Deed::Help, None),
            (Action::Help {}, _) => {
                self.refuse(rule::STRAY_HORSE, "can help only from a stray horse with room for a second man")?
            }

            (Action::Dismount { .. } | Action::Remount { .. } | Action::Barricade { .. }, _)
                if !state.options.mounted =>
            {
                let detail = "The cavalry have no horses in this game. Create one with the option `mounted`.";
                return Err(Refusal::new(rule::MOUNTED, detail));
            }
            (Action::Dismount { to }, Some(Horse::Troop)) => (Deed::Dismount, goal(to)?),
            (Action::Dismount { .. }, _) => {
                self.refuse(rule::MOUNTED, "is not riding a troop horse. Order him to move instead")?
            }
            (Action::Remount { to }, Some(Horse::Held { .. })) => {
                self.ensure_beside_horse(soldier)?;
                (Deed::Remount, goal(to)?)
            }
            (Action::Remount { .. }, _) => {
                self.refuse(rule::MOUNTED, "has no horse waiting for him. Order him to move instead")?
            }
            (Action::Barricade { facing }, Some(Horse::Troop | Horse::Held { .. })) => {
                self.ensure_beside_horse(soldier)?;
                (Deed::Barricade(*facing), None)
            }
            (Action::Barricade { .. }, _) => {
                self.refuse(rule::MOUNTED, "has no troop horse to shoot. Order a man who has")?
            }
        };
        if deed != Deed::Hold {
            self.ensure_free(soldier, &deed)?;
        }
        plan.tasks.insert(id.clone(), Task { deed, goal });
        Ok(())
    }

    fn ensure_free(&self, soldier: &Soldier, deed: &Deed) -> Result<(), Refusal> {
        let (state, id) = (self.field.state, self.id);
        let leaves_horses = !matches!(deed, Deed::Remount | Deed::Barricade(_)) && mounted::horses_held(state, id) > 0;
        if soldier.fleeing.is_some() {
            self.refuse(rule::MORALE, "is running for the table's edge, and obeys nobody. Leave him out")
        } else if state.is_in_melee(id) {
            self.refuse(rule::MELEE, "is in a melee, and can neither move nor fire. Leave him out")
        } else if leaves_horses && matches!(self.subject, Subject::Formation(_)) {
            self.refuse(rule::MOUNTED, "is holding horses. Order him by name to make him let them go")
        } else {
            Ok(())
        }
    }

    /// Where he makes for, unless the horse is already within his grasp.
    fn way_to_stray(&self, soldier: &Soldier, horse: &PieceId) -> Result<Option<Point>, Refusal> {
        let (state, grasp) = (self.field.state, self.field.setup.params.grasp);
        let Some(base) = stray_horse::find(state, horse) else {
            let others = one_of(stray_horse::to_be_had(state).map(|(id, _)| quoted(id.as_str())));
            let advice = if others.is_empty() { "Wait for one to appear".into() } else { format!("Name {others}") };
            let detail = format!("{} is not a stray horse with room for a rider. {advice}.", quoted(horse.as_str()));
            return Err(Refusal::new(rule::STRAY_HORSE, detail).at("horse"));
        };
        let (gap, farthest) = (soldier.spot.base().distance_to(&base), grasp + Gait::OnFoot.best_reach(soldier.wounds));
        if soldier.is_mounted() {
            self.refuse(rule::STRAY_HORSE, "is already mounted. Send a man on foot")
        } else if gap > farthest {
            let why = format!("is {gap} from the horse; he must be within {farthest} to reach it this turn");
            self.refuse(rule::STRAY_HORSE, &why)
        } else {
            (gap > grasp).then(|| self.no_farther_from_hill(base.centre)).transpose()
        }
    }

    fn ensure_beside_horse(&self, soldier: &Soldier) -> Result<(), Refusal> {
        let gap = soldier.spot.base().distance_to(&soldier.horse_spot().base());
        let most = self.field.setup.params.beside_horse;
        if gap > most {
            return self.refuse(rule::MOUNTED, &format!("is {gap} from his horse; he must be within {most}"));
        }
        Ok(())
    }

    /// Where he makes for, when those of the `pieces` that are free to move keep their shape about `to`.
    fn goal(&self, to: &Destination) -> Result<Point, Refusal> {
        let Field { ground, state, .. } = self.field;
        let to = ground.locate(to, rule::MOVE, |id| view::pieces(self.field).get(id)?.centre())?;
        let movers: Vec<&PieceId> = self.pieces.iter().filter(|id| state.is_free(id)).collect();
        let bases: Vec<_> = movers.iter().filter_map(|id| state.base_of(id)).collect();
        let own = movers.iter().zip(keep_shape(&bases, to, None)).find(|(mover, _)| **mover == self.id);
        let goal = ground.clamp(own.map_or(to, |(_, base)| base.centre));
        self.no_farther_from_hill(goal).map_err(|refusal| refusal.at("to"))
    }

    fn no_farther_from_hill(&self, goal: Point) -> Result<Point, Refusal> {
        let hill = &self.field.setup.hill;
        let (name, then) = (&hill.name, hill.distance_from(self.field.ground, goal));
        let Some(now) = movement::tether(self.field, self.id).filter(|now| then > *now + LEEWAY) else {
            return Ok(goal);
        };
        let why = format!("must make for {name}. He is {now} from it, and would be {then}; send him no farther");
        self.refuse(rule::MOVE, &why)
    }

    fn refuse<T>(&self, rule: &'static str, why: &str) -> Result<T, Refusal> {
        Err(Refusal::new(rule, format!("{} {why}.", self.field.setup.name(self.id))))
    }
}
