//! Rolls that give their own odds, so that a preview cannot differ from the rule.

use sandtable_api::{Modifier, Odds, PieceId};

use crate::engine::{Context, Reading, Throw, Thrown, net};

const FACES: i32 = 6;

/// A throw, and the table on which it is read.
pub struct Test<'a, T> {
    pub throw: Throw,
    read: Box<Read<'a, T>>,
}

type Read<'a, T> = dyn Fn(&Thrown) -> Reading<T> + 'a;

impl<'a, T> Test<'a, T> {
    pub fn new(throw: Throw, read: impl Fn(&Thrown) -> Reading<T> + 'a) -> Self {
        Self { throw, read: Box::new(read) }
    }

    pub fn roll<E>(self, event: E, cx: &mut Context<E>) -> T {
        cx.roll(self.throw, event, self.read)
    }

    pub fn chance(&self, counts: impl Fn(T) -> bool) -> f64 {
        self.expected(|value| f64::from(counts(value)))
    }

    pub fn expected(&self, worth: impl Fn(T) -> f64) -> f64 {
        self.throw.mean(|thrown| worth((self.read)(thrown).value))
    }
}

impl Throw {
    /// The mean of `worth` over every way that the dice can fall. It is for a handful of dice, since it tries each way.
    pub fn mean(&self, worth: impl Fn(&Thrown) -> f64) -> f64 {
        let (ways, modifier) = (self.sides.pow(self.count as u32), net(&self.modifiers));
        let mut thrown = Thrown { dice: vec![1; self.count], total: 0 };
        let mut sum = 0.0;
        for mut way in 0..ways {
            for die in &mut thrown.dice {
                (*die, way) = (way % self.sides + 1, way / self.sides);
            }
            thrown.total = thrown.dice.iter().sum::<u32>() as i32 + modifier;
            sum += worth(&thrown);
        }
        sum / f64::from(ways)
    }

    pub fn chance(&self, counts: impl Fn(&Thrown) -> bool) -> f64 {
        self.mean(|thrown| f64::from(counts(thrown)))
    }

    /// Of passing [`Context::test`].
    pub fn chance_to_pass(&self) -> f64 {
        self.chance(|thrown| self.is_passed_by(thrown.total))
    }

    /// Of winning a [`Context::contest`] in which ties are rolled again.
    pub fn chance_to_beat(&self, other: &Self) -> f64 {
        let wins = self.mean(|own| other.chance(|theirs| own.total > theirs.total));
        let losses = self.mean(|own| other.chance(|theirs| own.total < theirs.total));
        wins / (wins + losses)
    }
}

/// Some D6, each of which hits or misses by itself.
pub struct DicePool {
    pub rule: &'static str,
    pub dice: u32,
    pub needs: i32,
    /// They apply to each die.
    pub modifiers: Vec<Modifier>,
}

impl DicePool {
    /// Each die is a roll of its own, told as `event`. Gives the hits.
    pub fn roll<E: Clone>(&self, event: &E, cx: &mut Context<E>) -> u32 {
        let throw = || Throw::d6(self.rule, 1).modified(self.modifiers.clone()).needing(self.needs);
        (0..self.dice).map(|_| u32::from(cx.test(throw(), event.clone(), ["hit", "Hit."], ["miss", "Miss."]))).sum()
    }

    /// The lowest face that hits.
    pub fn lowest_hit(&self) -> i32 {
        self.needs - net(&self.modifiers)
    }

    fn chance_a_die(&self) -> f64 {
        f64::from((FACES + 1 - self.lowest_hit()).clamp(0, FACES)) / f64::from(FACES)
    }

    pub fn expected_hits(&self) -> f64 {
        f64::from(self.dice) * self.chance_a_die()
    }

    pub fn chance_of_a_hit(&self) -> f64 {
        1.0 - (0..self.dice).map(|_| 1.0 - self.chance_a_die()).product::<f64>()
    }

    /// The chance of no hit, of one, and so on.
    pub fn chances(&self) -> impl Iterator<Item = f64> {
        let (dice, hits) = (self.dice, self.chance_a_die());
        let next = move |chance: &mut f64, count: u32| {
            let more = *chance * hits / (1.0 - hits) * f64::from(dice - count) / f64::from(count + 1);
            let exactly = std::mem::replace(chance, more);
            Some(if hits == 1.0 { f64::from(count == dice) } else { exactly })
        };
        (0..=dice).scan(1.0 - self.chance_of_a_hit(), next)
    }

    /// For a preview. `text` describes a hit.
    pub fn odds(&self, piece: &PieceId, target: Option<&PieceId>, text: String) -> Odds {
        Odds {
            piece: piece.clone(),
            target: target.cloned(),
            rule: self.rule.into(),
            text,
            modifiers: self.modifiers.clone(),
            chance: Some(self.chance_of_a_hit()),
            expected: Some(self.expected_hits()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::modifier;

    #[track_caller]
    fn assert_is(chance: f64, [ways, of]: [u32; 2]) {
        assert!((chance - f64::from(ways) / f64::from(of)).abs() < 1e-12, "{chance} is not {ways} in {of}");
    }

    #[test]
    fn throws_give_the_odds_that_counting_the_dice_gives() {
        let (one, two) = (|| Throw::d6("", 1), || Throw::d6("", 2));
        assert_is(two().needing(8).chance_to_pass(), [15, 36]);
        assert_is(two().modified([modifier("", 1)]).needing_at_most(4).chance_to_pass(), [3, 36]);
        assert_is(one().modified([modifier("", 1)]).chance_to_beat(&one()), [21, 31]);
        let doubles = Test::new(two(), |thrown| Reading::new(thrown.dice[0] == thrown.dice[1], "", ""));
        assert_is(doubles.chance(|is_double| is_double), [1, 6]);
    }

    #[test]
    fn a_pool_gives_the_chance_of_each_number_of_hits_even_if_none_or_all_must_hit() {
        for (needs, ways) in [(5, [4, 4, 1]), (8, [9, 0, 0]), (0, [0, 0, 9])] {
            let pool = DicePool { rule: "", dice: 2, needs, modifiers: Vec::new() };
            assert_eq!(pool.chances().count(), 3);
            pool.chances().zip(ways).for_each(|(chance, ways)| assert_is(chance, [ways, 9]));
        }
    }
}
