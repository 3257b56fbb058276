//! A handful of dice thrown by one unit at another, in shooting or in melee.

use sandtable_api::Modifier;

use super::event::Event;
use super::state::Battle;
use sandtable_rules::engine::{Context, Throw, net};

const FACES: i32 = 6;

pub struct Attack {
    pub(super) rule: &'static str,
    pub(super) attacker: usize,
    pub(super) target: usize,
    pub(super) dice: u32,
    pub(super) needs: i32,
    /// They apply to each die.
    pub(super) modifiers: Vec<Modifier>,
}

/// A die for each full group of figures, and at least one.
pub(super) fn dice_for(figures: u32, group: u32) -> u32 {
    (figures / group).max(1)
}

impl Attack {
    /// Marks the hits on the target. They are taken once the generals have had their chance.
    pub(super) fn roll(&self, battle: &mut Battle, cx: &mut Context<Event>) {
        for _ in 0..self.dice {
            let throw = Throw::d6(self.rule, 1).modified(self.modifiers.clone()).needing(self.needs);
            let event = Event::Attack { rule: self.rule, attacker: self.attacker, target: self.target };
            battle.pieces[self.target].hits += u32::from(cx.test(throw, event, ["hit", "Hit."], ["miss", "Miss."]));
        }
    }

    /// The lowest face that hits.
    pub(super) fn lowest_hit(&self) -> i32 {
        self.needs - net(&self.modifiers)
    }

    fn chance_a_die(&self) -> f64 {
        f64::from(FACES + 1 - self.lowest_hit()) / f64::from(FACES)
    }

    pub fn expected_hits(&self) -> f64 {
        f64::from(self.dice) * self.chance_a_die()
    }

    /// The chance of no hit, of one, and so on.
    pub fn chances(&self) -> impl Iterator<Item = f64> {
        let (dice, hits) = (self.dice, self.chance_a_die());
        let next = move |chance: &mut f64, count: u32| {
            let more = *chance * hits / (1.0 - hits) * f64::from(dice - count) / f64::from(count + 1);
            Some(std::mem::replace(chance, more))
        };
        (0..=dice).scan(1.0 - self.chance_of_a_hit(), next)
    }

    pub(super) fn chance_of_a_hit(&self) -> f64 {
        1.0 - (0..self.dice).map(|_| 1.0 - self.chance_a_die()).product::<f64>()
    }
}
