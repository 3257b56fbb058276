//! What a hit from a gun does to the train.

use crate::*;

#[derive(Clone, Copy, PartialEq)]
enum TrainHit {
    Explodes,
    CoalCar,
    Cargo,
    Moderate,
    Minor,
    Reroll,
    Bounces,
}

/// `houter.train-hit`
fn train_hit(total: i32, is_reroll: bool) -> Reading<TrainHit> {
    match total {
        3 | 11 => {
            Reading::new(TrainHit::CoalCar, "coal_car", "The coal car is wrecked: it will never gather speed again.")
        }
        4 | 10 => Reading::new(TrainHit::Cargo, "cargo", "The shot smashes through a boxcar."),
        5 | 9 => Reading::new(
            TrainHit::Moderate,
            "moderate",
            "The engine is badly damaged, and cannot accelerate next turn.",
        ),
        6 | 8 => Reading::new(TrainHit::Minor, "minor", "The engine loses steam, and cannot accelerate next turn."),
        7 if is_reroll => Reading::new(TrainHit::Bounces, "bounces", "The shot bounces off."),
        7 => Reading::new(TrainHit::Reroll, "reroll", "Roll again."),
        _ => Reading::new(TrainHit::Explodes, "explodes", "The boiler bursts!"),
    }
}

impl Turn<'_, '_> {
    pub(crate) fn hit_train(&mut self) {
        let id = self.field.train.id.clone();
        let mut roll = |is_reroll| {
            let event = Public(self.train_does("roll", "is hit"));
            self.cx.roll(Throw::d6(rule::TRAIN_HIT, 2), event, |thrown| train_hit(thrown.total, is_reroll))
        };
        match Some(roll(false)).filter(|hit| *hit != TrainHit::Reroll).unwrap_or_else(|| roll(true)) {
            TrainHit::Explodes => self.destroy(&id),
            TrainHit::CoalCar if self.field.train.condition == Condition::Sound => {
                self.field.train.condition = Condition::CoalCarHit
            }
            TrainHit::Cargo => self.lose_cargo(),
            TrainHit::Moderate => {
                self.lose_speed();
                let lost = self.roll_for_train(rule::TRAIN_HIT_TOP_SPEED, "loses top speed");
                self.field.train.top_speed = self.field.train.top_speed.saturating_sub(lost);
            }
            TrainHit::Minor => self.lose_speed(),
            TrainHit::CoalCar | TrainHit::Reroll | TrainHit::Bounces => {}
        }
    }

    fn lose_speed(&mut self) {
        let lost = self.roll_for_train(rule::TRAIN_HIT_SPEED, "loses speed");
        self.slow_train(lost);
        let turn = self.field.turn;
        self.field.train.no_steam.retain(|&blocked| blocked == turn);
        self.field.train.no_steam.push(turn + 1);
    }

    /// The die is rolled even for an empty train, so that the Union learns nothing.
    fn lose_cargo(&mut self) {
        let id = self.field.train.id.clone();
        let event = Secret(Army::Confederate, self.train_does("roll", "may lose cargo"));
        let rolled = self.cx.total(Throw::d6(rule::TRAIN_HIT_CARGO, 1), event, "lost") as u32;
        let aboard = self.cargo(&id);
        let lost = rolled.min(*aboard);
        *aboard -= lost;
        let deed = format!("loses {lost} cargo, and has {aboard} aboard.");
        self.cx.tell(Secret(Army::Confederate, self.train_does("cargo_lost", deed).count(lost)));
    }
}
