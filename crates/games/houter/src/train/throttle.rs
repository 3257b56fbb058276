//! How far the train will run this turn: starting, accelerating, braking and overspeed.

use super::running::Run;
use crate::*;

/// `houter.train-overspeed`: each inch `over` top speed adds to the chance of failure.
pub(crate) fn overspeed_throw(params: &Params, over: u32) -> Throw {
    Throw::new(rule::TRAIN_OVERSPEED, 1, 100).needing(params.overspeed_percent * over as i32 + 1)
}

impl Train {
    /// Its speed this turn, given the D6 if the throttle calls for one.
    fn speed_after(&self, throttle: Throttle, die: u32) -> u32 {
        match throttle {
            Throttle::Accelerate => (self.speed + die).min(self.top_speed.max(self.speed)),
            Throttle::Overspeed => self.speed + die,
            Throttle::Brake => self.speed.div_ceil(2),
            Throttle::Steady | Throttle::Stop => self.speed,
        }
    }

    /// The same, for a preview. With its coal car hit the train cannot accelerate, and the D6 is what it loses.
    pub(crate) fn speed_foreseen(&self, throttle: Throttle, die: u32) -> u32 {
        let lost = if self.condition == Condition::CoalCarHit { die } else { 0 };
        Self { speed: self.speed.saturating_sub(lost), ..self.clone() }.speed_after(throttle, die)
    }
}

impl Turn<'_, '_> {
    pub(crate) fn open_throttle(&mut self) -> Option<Run> {
        let id = self.field.train.id.clone();
        if !self.field.units[&id].takes_orders() {
            return None;
        }
        let drive = if let Some(Task::Drive(drive)) = self.tasks.get(&id) { *drive } else { Drive::STEADY };
        self.secrets.branch = drive.branch.or(self.secrets.branch);

        self.lose_steam();
        let speed = self.field.train.speed;
        match drive.throttle {
            Throttle::Accelerate | Throttle::Overspeed => self.accelerate(drive),
            Throttle::Brake if speed > 0 => {
                self.field.train.speed = self.field.train.speed_after(Throttle::Brake, 0);
                let event = self.train_does("brake", format!("brakes to {}\" a turn.", self.field.train.speed));
                self.cx.tell(Public(event.rule(rule::TRAIN_BRAKE)));
            }
            Throttle::Stop if speed > 0 => return Some(self.begin_run(drive.distance, true)),
            _ => {}
        }
        let speed = self.field.train.speed;
        if speed == 0 {
            return None;
        }
        let distance = Length::inches(speed as i32);
        if self.survives_its_speed() {
            return Some(self.begin_run(distance, false));
        }
        self.field.train.condition = Condition::Failed;
        Some(self.begin_run(distance / 2, true))
    }

    /// `houter.train-hit`: with its coal car hit, it slows by D6 a turn.
    fn lose_steam(&mut self) {
        if self.field.train.condition == Condition::CoalCarHit && self.field.train.speed > 0 {
            let lost = self.roll_for_train(rule::TRAIN_HIT_COAL, "slows for want of coal");
            self.slow_train(lost);
        }
    }

    /// `houter.train-start`, `houter.train-speed`
    fn accelerate(&mut self, drive: Drive) {
        if !self.field.train.can_accelerate(self.field.turn) {
            return;
        }
        let gained = if self.field.train.speed == 0 {
            self.field.train.reverse = drive.reverse;
            self.roll_for_train(rule::TRAIN_START, "gets up steam, and rolls for its speed")
        } else {
            self.roll_for_train(rule::TRAIN_SPEED, "gathers speed")
        };
        self.field.train.speed = self.field.train.speed_after(drive.throttle, gained);
    }

    /// `houter.train-overspeed`
    fn survives_its_speed(&mut self) -> bool {
        let train = &self.field.train;
        let over = train.speed.saturating_sub(train.top_speed);
        over == 0
            || self.cx.test(
                overspeed_throw(self.params, over),
                Public(self.train_does("roll", format!("is driven {over}\" past its top speed"))),
                ["holds", "It holds."],
                ["fails", "Something gives way, and it will never move again."],
            )
    }

    /// A D6 of speed, gained or lost.
    pub(super) fn roll_for_train(&mut self, rule: &'static str, deed: &str) -> u32 {
        self.cx.total(Throw::d6(rule, 1), Public(self.train_does("roll", deed)), "speed") as u32
    }

    pub(super) fn slow_train(&mut self, by: u32) {
        let train = &mut self.field.train;
        let was_moving = train.speed > 0;
        train.speed = train.speed.saturating_sub(by);
        if was_moving && train.speed == 0 {
            self.cx.tell(Public(self.train_halts()));
        }
    }
}
