//! Work done in place: digging, cutting and mending rails, and drawing ammunition.

use crate::unit::Work;
use crate::*;

const WORKS_DEPTH: Length = Length::hundredths(25);

impl Field {
    /// Its side's ammunition wagon, if a gun is near enough to draw from it.
    pub(crate) fn wagon_by(&self, params: &Params, gun: &Unit) -> Option<&Unit> {
        let mut wagons = self.units_of(gun.side).filter(|unit| unit.kind == Kind::AmmunitionWagon);
        wagons.find(|wagon| wagon.base().is_within(params.resupply_reach, &gun.base()))
    }
}

impl Unit {
    /// `houter.cut-rails`, `houter.works`: a roll of BMP or more makes progress.
    pub(crate) fn work_throw(&self, job: Job) -> Throw {
        Throw::d6(job.rule(), 1).needing(self.bmp as i32)
    }
}

impl Turn<'_, '_> {
    /// It comes at the end of movement, so a cut made this turn catches only a later train.
    pub(crate) fn labour(&mut self) {
        for (id, task) in self.live_tasks() {
            match task {
                Task::Work(job) if !self.moved.contains(&id) => self.work(&id, job),
                Task::Repair => self.begin_mending(),
                Task::Resupply { canister } if !self.moved.contains(&id) => self.resupply(&id, canister),
                _ => {}
            }
        }
        self.mend_rails();
    }

    /// `houter.cut-rails`, `houter.works`: a roll that makes progress adds its pips, and the work is done at twice BMP.
    fn work(&mut self, id: &PieceId, job: Job) {
        let unit = &self.field.units[id];
        let (base, bmp) = (unit.base(), unit.bmp);
        let (kind, made, [doing, deed]) = match (job, self.board.setup.railway.touched_by(&base)) {
            (Job::Dig, _) => {
                let centre = base.front().offset(base.facing, WORKS_DEPTH / 2, Length::ZERO);
                (FixtureKind::Works, Base { centre, depth: WORKS_DEPTH, ..base }, ["digs in", "finishes its works"])
            }
            (Job::Cut, Some(centre)) => {
                let gap = Base { centre, width: Length::inches(1), depth: Length::inches(1), ..base };
                (FixtureKind::Cut, gap, ["tears at the rails", "cuts the line"])
            }
            (Job::Cut, None) => return,
        };
        let done = unit.work.filter(|work| work.job == job).map_or(0, |work| work.pips);
        let event = Public(self.does(id, "roll", doing));
        let pips = self.cx.roll(unit.work_throw(job), event, |thrown| match thrown.total as u32 {
            die if die >= bmp => {
                Reading::new(done + die, "progress", format!("The work stands at {} of {}.", done + die, 2 * bmp))
            }
            _ => Reading::new(done, "none", "No progress."),
        });
        self.field.unit_mut(id).work = (pips < 2 * bmp).then_some(Work { job, pips });
        if pips >= 2 * bmp {
            let piece = self.field.add_fixture(kind, made);
            let event = self.does(id, word(&kind), format!("{deed} {}.", self.board.ground.whereabouts(made.centre)));
            self.cx.tell(Public(event.target(&piece).point(made.centre)));
        }
    }

    /// `houter.repair-rails`
    fn begin_mending(&mut self) {
        let train = &self.field.train;
        if let (Some(cut), None) = (self.field.cut_by_train(&self.board.setup.railway).cloned(), &train.mending) {
            let event =
                Public(self.train_does("roll", "has stopped at a cut, and its crew reckon the turns to mend it"));
            let turns = self.cx.total(Throw::d6(rule::REPAIR_RAILS, 2), event, "turns");
            self.field.train.mending = Some((cut, turns as u32));
        }
    }

    /// Once begun, the work goes on without orders until the train moves.
    fn mend_rails(&mut self) {
        let train = &self.field.units[&self.field.train.id];
        let Some((cut, turns)) = self.field.train.mending.clone().filter(|_| train.takes_orders()) else { return };
        let gap = self.field.fixtures[&cut].base;
        let is_too_near = |enemy: &Unit| enemy.base().distance_to_point(gap.centre) <= self.params.too_near_to_mend;
        let event = if self.field.enemy_troops(train.side).any(is_too_near) {
            self.train_does("mending", "waits, for the enemy are too near for its crew to work.")
        } else if turns > 1 {
            self.field.train.mending = Some((cut, turns - 1));
            let deed = format!("waits while its crew mend the line: {} to go.", counted(turns - 1, "turn"));
            self.train_does("mending", deed).count(turns - 1)
        } else {
            self.field.train.mending = None;
            self.field.fixtures.remove(&cut);
            self.train_does("repaired", "has a clear line again: its crew have mended the cut.")
        };
        self.cx.tell(Public(event));
    }

    /// `houter.ammunition`
    fn resupply(&mut self, id: &PieceId, canister: u32) {
        let gun = &self.field.units[id];
        let Some(wagon) = self.field.wagon_by(self.params, gun) else { return };
        let stock = self.secrets.stock.entry(wagon.id.clone()).or_default();
        let taken = self.params.rounds_a_turn.min(*stock);
        *stock -= taken;
        let rounds = self.secrets.rounds.entry(id.clone()).or_default();
        rounds.canister += canister.min(taken);
        rounds.shot += taken - canister.min(taken);
        let deed = format!("draws {} from the wagon, which has {stock} left.", counted(taken, "round"));
        self.cx.tell(Secret(gun.side, self.does(id, "resupplied", deed).count(taken)));
    }
}
