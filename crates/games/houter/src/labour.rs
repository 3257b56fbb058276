//! Work done in place: digging, cutting and mending rails, and drawing ammunition.

use sandtable_api::{Length, PieceId};

use super::event::{Event, TrainNews, TrainRoll};
use super::plan::Task;
use super::turn::Turn;
use super::unit::{Job, Work};
use super::{Field, FixtureKind, Kind, Unit, rule};
use sandtable_rules::engine::{Reading, Throw};
use sandtable_rules::ground::{Base, Geometry};

/// `houter.repair-rails`: the crew cannot work with an enemy this near.
const TOO_NEAR_TO_MEND: Length = Length::inches(12);
/// `houter.ammunition`
pub(super) const RESUPPLY_REACH: Length = Length::inches(2);
pub(super) const ROUNDS_A_TURN: u32 = 4;
const WORKS_DEPTH: Length = Length::hundredths(25);

impl Field {
    /// Its side's ammunition wagon, if a gun is near enough to draw from it.
    pub fn wagon_by<'a>(&'a self, gun: &Unit) -> Option<&'a Unit> {
        let mut wagons = self.units_of(gun.side).filter(|unit| unit.kind == Kind::AmmunitionWagon);
        wagons.find(|wagon| wagon.base().is_within(RESUPPLY_REACH, &gun.base()))
    }
}

impl Turn<'_, '_> {
    /// It comes at the end of movement, so a cut made this turn catches only a later train.
    pub(super) fn labour(&mut self) {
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

    /// `houter.cut-rails`, `houter.works`: a roll of BMP or more adds its pips, and the work is done at twice BMP.
    fn work(&mut self, id: &PieceId, job: Job) {
        let unit = &self.field.units[id];
        let (base, bmp) = (unit.base(), unit.bmp);
        let (rule, kind, made) = match (job, self.board.setup.railway.touched_by(&base)) {
            (Job::Dig, _) => {
                let centre = base.front().offset(base.facing, WORKS_DEPTH / 2, Length::ZERO);
                (rule::WORKS, FixtureKind::Works, Base { centre, depth: WORKS_DEPTH, ..base })
            }
            (Job::Cut, Some(centre)) => (
                rule::CUT_RAILS,
                FixtureKind::Cut,
                Base { centre, width: Length::inches(1), depth: Length::inches(1), ..base },
            ),
            (Job::Cut, None) => return,
        };
        let done = unit.work.filter(|work| work.job == job).map_or(0, |work| work.pips);
        let throw = Throw::d6(rule, 1).needing(bmp as i32);
        let pips = self.cx.roll(throw, Event::Works { unit: id.clone(), job }, |thrown| match thrown.total as u32 {
            die if die >= bmp => {
                Reading::new(done + die, "progress", format!("The work stands at {} of {}.", done + die, 2 * bmp))
            }
            _ => Reading::new(done, "none", "No progress."),
        });
        self.field.unit_mut(id).work = (pips < 2 * bmp).then_some(Work { job, pips });
        if pips >= 2 * bmp {
            let piece = self.field.add_fixture(kind, made);
            self.cx.tell(Event::WorkDone { unit: id.clone(), job, piece, point: made.centre });
        }
    }

    /// `houter.repair-rails`
    fn begin_mending(&mut self) {
        let train = &self.field.train;
        if let (Some(cut), None) = (self.field.cut_by_train(&self.board.setup.railway).cloned(), &train.mending) {
            let event = Event::Train(train.id.clone(), TrainNews::Roll(TrainRoll::Mending));
            let turns = self.cx.total(Throw::d6(rule::REPAIR_RAILS, 2), event, "turns");
            self.field.train.mending = Some((cut, turns as u32));
        }
    }

    /// Once begun, the work goes on without orders until the train moves.
    fn mend_rails(&mut self) {
        let id = self.field.train.id.clone();
        let train = &self.field.units[&id];
        let Some((cut, turns)) = self.field.train.mending.clone().filter(|_| train.takes_orders()) else { return };
        let gap = self.field.fixtures[&cut].base;
        let news = if self
            .field
            .enemy_troops(train.side)
            .any(|enemy| enemy.base().distance_to_point(gap.centre) <= TOO_NEAR_TO_MEND)
        {
            TrainNews::CannotMend
        } else if turns > 1 {
            self.field.train.mending = Some((cut, turns - 1));
            TrainNews::Mending(turns - 1)
        } else {
            self.field.train.mending = None;
            self.field.fixtures.remove(&cut);
            TrainNews::Mended
        };
        self.cx.tell(Event::Train(id, news));
    }

    /// `houter.ammunition`
    fn resupply(&mut self, id: &PieceId, canister: u32) {
        let gun = &self.field.units[id];
        let Some(wagon) = self.field.wagon_by(gun) else { return };
        let stock = self.secrets.stock.entry(wagon.id.clone()).or_default();
        let taken = ROUNDS_A_TURN.min(*stock);
        *stock -= taken;
        let rounds = self.secrets.rounds.entry(id.clone()).or_default();
        rounds.canister += canister.min(taken);
        rounds.shot += taken - canister.min(taken);
        self.cx.tell(Event::Resupplied { gun: id.clone(), side: gun.side, taken, left: *stock });
    }
}
