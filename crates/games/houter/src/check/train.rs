//! Checks the train's orders.

use sandtable_api::houter::{Move, Throttle};
use sandtable_api::{Length, PlaceId};

use super::Checker;
use crate::plan::{Drive, Task};
use crate::rule;
use crate::train::{Condition, NEXT_TO_CUT, SLOW};
use sandtable_rules::engine::Refusal;
use sandtable_rules::prose::{one_of, quoted};

impl Checker<'_> {
    fn refuse_train(&self, rule: &'static str, predicate: impl AsRef<str>) -> Refusal {
        self.refuse(&self.field.units[&self.field.train.id], rule, predicate)
    }

    /// `houter.train-speed`
    pub(super) fn hold_train(&self) -> Result<Task, Refusal> {
        match self.field.train.speed {
            0 => Ok(Task::Hold { save_rounds: false }),
            _ => Err(self.refuse_train(
                rule::TRAIN_SPEED,
                "is moving, so it cannot hold; `move` it with the throttle at `steady`, `brake` or `stop`",
            )),
        }
    }

    pub(super) fn drive(&self, wanted: &Move) -> Result<Drive, Refusal> {
        let train = &self.field.train;
        if wanted.to.is_some() || !wanted.path.is_empty() || wanted.shape.is_some() || wanted.facing.is_some() {
            return Err(self.refuse_train(
                rule::TRAIN_START,
                "keeps to its rails; give it a `throttle` and a `branch`, and no destination",
            ));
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
        let speed = train.speed;
        let (rule, why) = match throttle {
            Throttle::Accelerate | Throttle::Overspeed if !can_accelerate => {
                (rule::TRAIN_HIT, "has been hit, and cannot start or accelerate this turn".into())
            }
            Throttle::Steady | Throttle::Brake | Throttle::Stop if speed == 0 => {
                (rule::TRAIN_START, "is at rest; `accelerate` to start it, or `hold`".into())
            }
            Throttle::Brake if train.can_stop() => {
                (rule::TRAIN_BRAKE, format!("is slower than {SLOW} already; use `stop`, with a `distance`"))
            }
            Throttle::Stop if !train.can_stop() => {
                (rule::TRAIN_BRAKE, format!("is at speed {speed}, and must `brake` to under {SLOW} before it can stop"))
            }
            _ if wanted.distance.is_some() && throttle != Throttle::Stop => {
                (rule::TRAIN_BRAKE, "takes a `distance` only with the throttle at `stop`".into())
            }
            _ if !(Length::ZERO..=Length::inches(SLOW as i32)).contains(&distance) => {
                (rule::TRAIN_BRAKE, format!("may run from 0 to {SLOW}\" as it stops"))
            }
            _ if wanted.reverse && speed > 0 && !train.reverse => {
                (rule::TRAIN_START, "keeps its direction until it stops; stop it before reversing".into())
            }
            _ => {
                let branch = wanted.branch.as_ref().map(|id| self.branch(id)).transpose()?;
                return Ok(Drive {
                    throttle,
                    branch,
                    reverse: wanted.reverse || (speed > 0 && train.reverse),
                    distance,
                });
            }
        };
        Err(self.refuse_train(rule, why))
    }

    /// The lines that the train can still take.
    pub(crate) fn open_branches(&self) -> impl Iterator<Item = usize> {
        let (railway, train) = (&self.table.board.setup.railway, &self.field.train);
        (0..railway.lines.len()).filter(|&line| railway.are_joined(train.line, line, train.along))
    }

    fn branch(&self, id: &PlaceId) -> Result<usize, Refusal> {
        let railway = &self.table.board.setup.railway;
        self.open_branches().find(|&line| railway.lines[line].id == *id).ok_or_else(|| {
            let open = one_of(self.open_branches().map(|line| quoted(railway.lines[line].id.as_str())));
            self.refuse_train(
                rule::TRAIN_START,
                format!("cannot take {} from where it is; it can take {open}", quoted(id.as_str())),
            )
            .at("branch")
        })
    }

    /// `houter.repair-rails`
    pub(super) fn mend_rails(&self) -> Result<Task, Refusal> {
        let train = &self.field.train;
        if train.speed > 0
            || train.has_stopped_for_good()
            || self.field.cut_by_train(&self.table.board.setup.railway).is_none()
        {
            return Err(self.refuse_train(
                rule::REPAIR_RAILS,
                format!("must be halted, on its rails and within {NEXT_TO_CUT} of a cut, for its crew to mend it"),
            ));
        }
        Ok(Task::Repair)
    }
}
