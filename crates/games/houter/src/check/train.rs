//! Checks the train's orders.

use super::Checker;
use crate::*;

impl Checker<'_> {
    fn refuse_train(&self, rule: &'static str, predicate: impl AsRef<str>) -> Refusal {
        self.refuse(&self.field.units[&self.field.train.id], rule, predicate)
    }

    /// `houter.train-speed`
    pub(super) fn hold_train(&self) -> Result<Task, Refusal> {
        if self.field.train.speed > 0 {
            let why = "is moving, so it cannot hold; `move` it with the throttle at `steady`, `brake` or `stop`";
            return Err(self.refuse_train(rule::TRAIN_SPEED, why));
        }
        Ok(Task::Hold { save_rounds: false })
    }

    pub(super) fn drive(&self, wanted: &Move) -> Result<Drive, Refusal> {
        let train = &self.field.train;
        if wanted.to.is_some() || !wanted.path.is_empty() || wanted.shape.is_some() || wanted.facing.is_some() {
            let why = "keeps to its rails; give it a `throttle` and a `branch`, and no destination";
            return Err(self.refuse_train(rule::TRAIN_START, why));
        }
        if train.has_stopped_for_good() {
            let rule = match train.condition {
                Condition::Failed => rule::TRAIN_OVERSPEED,
                Condition::Derailed => rule::TRAIN_DERAIL,
                _ => rule::TRAIN_HIT,
            };
            return Err(
                self.refuse_train(rule, "will never move again; a regiment can load its cargo onto another vehicle")
            );
        }
        let can_accelerate = train.can_accelerate(self.field.turn);
        let usual = if can_accelerate || train.speed == 0 { Throttle::Accelerate } else { Throttle::Steady };
        let throttle = wanted.throttle.unwrap_or(usual);
        let distance = wanted.distance.unwrap_or_default();
        let (speed, slow) = (train.speed, self.params.slow);
        let (rule, why) = match throttle {
            Throttle::Accelerate | Throttle::Overspeed if !can_accelerate => {
                (rule::TRAIN_HIT, "has been hit, and cannot start or accelerate this turn".into())
            }
            Throttle::Steady | Throttle::Brake | Throttle::Stop if speed == 0 => {
                (rule::TRAIN_START, "is at rest; `accelerate` to start it, or `hold`".into())
            }
            Throttle::Brake if train.can_stop(self.params) => {
                (rule::TRAIN_BRAKE, format!("is slower than {slow} already; use `stop`, with a `distance`"))
            }
            Throttle::Stop if !train.can_stop(self.params) => {
                (rule::TRAIN_BRAKE, format!("is at speed {speed}, and must `brake` to under {slow} before it can stop"))
            }
            _ if wanted.distance.is_some() && throttle != Throttle::Stop => {
                (rule::TRAIN_BRAKE, "takes a `distance` only with the throttle at `stop`".into())
            }
            _ if !(Length::ZERO..=Length::inches(slow as i32)).contains(&distance) => {
                (rule::TRAIN_BRAKE, format!("may run from 0 to {slow}\" as it stops"))
            }
            _ if wanted.reverse && speed > 0 && !train.reverse => {
                (rule::TRAIN_START, "keeps its direction until it stops; stop it before reversing".into())
            }
            _ => {
                let branch = wanted.branch.as_ref().map(|id| self.branch(id)).transpose()?;
                let reverse = wanted.reverse || (speed > 0 && train.reverse);
                return Ok(Drive { throttle, branch, reverse, distance });
            }
        };
        Err(self.refuse_train(rule, why))
    }

    fn branch(&self, id: &PlaceId) -> Result<usize, Refusal> {
        let railway = &self.table.board.setup.railway;
        let branches = || self.field.train.branches(railway);
        branches().find(|&line| railway.lines[line].id == *id).ok_or_else(|| {
            let open = one_of(branches().map(|line| quoted(railway.lines[line].id.as_str())));
            let why = format!("cannot take {} from where it is; it can take {open}", quoted(id.as_str()));
            self.refuse_train(rule::TRAIN_START, why).at("branch")
        })
    }

    /// `houter.repair-rails`
    pub(super) fn mend_rails(&self) -> Result<Task, Refusal> {
        let (train, railway) = (&self.field.train, &self.table.board.setup.railway);
        if train.speed > 0 || train.has_stopped_for_good() || self.field.cut_by_train(railway).is_none() {
            let why =
                format!("must be halted, on its rails and within {NEXT_TO_CUT} of a cut, for its crew to mend it");
            return Err(self.refuse_train(rule::REPAIR_RAILS, why));
        }
        Ok(Task::Repair)
    }
}
