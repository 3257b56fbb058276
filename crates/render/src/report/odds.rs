//! What rolls should have given, beside what they gave.

use std::collections::BTreeMap;
use std::iter::Sum;

use sandtable_api::{Comparison, Event};
use sandtable_rules::chronicle::Chronicler;

/// Tries at something whose odds are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Trials {
    pub(super) tries: u32,
    pub(super) successes: u32,
    pub(super) expected: f64,
    pub(super) variance: f64,
}

impl Trials {
    fn one(succeeded: bool, chance: f64) -> Self {
        Self { tries: 1, successes: succeeded.into(), expected: chance, variance: chance * (1.0 - chance) }
    }

    /// A roll with `needs`.
    pub(super) fn of_test(roll: &Event, chronicler: &dyn Chronicler) -> Option<Self> {
        let (needs, compare) = (roll.needs?, roll.compare.unwrap_or_else(|| chronicler.stored_comparison(roll)));
        let is_at_most = matches!(compare, Comparison::AtMost | Comparison::EachAtMost);
        let passes = |total: i32| if is_at_most { total <= needs } else { total >= needs };
        let is_summed = matches!(compare, Comparison::AtLeast | Comparison::AtMost);
        let together = if is_summed { roll.dice.len().max(1) } else { 1 };
        let chance = totals(roll, together).into_iter().filter(|(total, _)| passes(*total)).map(|(_, it)| it).sum();
        Some(roll.dice.chunks(together).map(|dice| Self::one(passes(total(roll, dice)), chance)).sum())
    }

    /// A roll that wins by beating another.
    pub(super) fn of_contest(own: &Event, other: &Event) -> Self {
        let theirs = totals(other, other.dice.len());
        let beats = |total: i32| theirs.range(..total).map(|(_, chance)| chance).sum::<f64>();
        let chance = totals(own, own.dice.len()).into_iter().map(|(total, chance)| chance * beats(total)).sum();
        Self::one(total(own, &own.dice) > total(other, &other.dice), chance)
    }

    /// In standard deviations. Nothing, when there is too little to go on for that measure to mean much.
    pub(super) fn deviation(self) -> Option<f64> {
        const LEAST_VARIANCE: f64 = 4.0;
        (self.variance >= LEAST_VARIANCE).then(|| (f64::from(self.successes) - self.expected) / self.variance.sqrt())
    }
}

impl Sum for Trials {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, each| Self {
            tries: sum.tries + each.tries,
            successes: sum.successes + each.successes,
            expected: sum.expected + each.expected,
            variance: sum.variance + each.variance,
        })
    }
}

fn total(roll: &Event, dice: &[u32]) -> i32 {
    dice.iter().sum::<u32>() as i32 + roll.modifiers.iter().flatten().map(|modifier| modifier.value).sum::<i32>()
}

/// The chance of each total, for this many of a roll's dice and its modifiers.
fn totals(roll: &Event, dice: usize) -> BTreeMap<i32, f64> {
    let sides = roll.sides.unwrap_or(1) as i32;
    (0..dice).fold(BTreeMap::from([(total(roll, &[]), 1.0)]), |before, _| {
        let mut after = BTreeMap::new();
        for (total, chance) in before {
            (1..=sides).for_each(|face| *after.entry(total + face).or_default() += chance / f64::from(sides));
        }
        after
    })
}

#[derive(Clone, Copy)]
pub(super) struct Die {
    pub(super) sides: u32,
    pub(super) face: u32,
}

pub(super) fn fair_average(sides: u32) -> f64 {
    f64::from(sides + 1) / 2.0
}

/// How high the dice fell, in standard deviations. Each counts alike, whatever its sides.
pub(super) fn height(dice: &[Die]) -> Option<f64> {
    const FEWEST_DICE: usize = 20;
    let deviation = |&Die { sides, face }: &Die| {
        let variance = (f64::from(sides).powi(2) - 1.0) / 12.0;
        if variance > 0.0 { (f64::from(face) - fair_average(sides)) / variance.sqrt() } else { 0.0 }
    };
    (dice.len() >= FEWEST_DICE).then(|| dice.iter().map(deviation).sum::<f64>() / (dice.len() as f64).sqrt())
}
