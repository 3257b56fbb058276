//! What the rules use to roll dice and say what happened. A roll writes its own event, so none goes unrecorded.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;

use sandtable_api::{self as api, Comparison, Importance, Modifier, Time};

use super::dice::Dice;
use super::net;
use crate::chronicle::Chronicler;

pub struct Context<'a, E> {
    dice: &'a mut Dice,
    now: Time,
    log: Vec<Entry<E>>,
}

pub(super) struct Entry<E> {
    pub(super) event: E,
    pub(super) roll: Option<Roll>,
}

impl<'a, E> Context<'a, E> {
    pub(super) fn new(dice: &'a mut Dice, now: Time) -> Self {
        Self { dice, now, log: Vec::new() }
    }

    pub(super) fn into_log(self) -> Vec<Entry<E>> {
        self.log
    }

    /// The time of this step.
    pub fn now(&self) -> Time {
        self.now
    }

    pub fn tell(&mut self, event: E) {
        self.log.push(Entry { event, roll: None });
    }

    /// Rolls, and lets `read` say what the dice mean. The roll is as secret as its event.
    pub fn roll<T>(&mut self, throw: Throw, event: E, read: impl FnOnce(&Thrown) -> Reading<T>) -> T {
        let thrown = self.throw(&throw);
        let reading = read(&thrown);
        self.record(throw, thrown, event, reading)
    }

    /// A roll whose total is itself the result, such as inches or turns.
    pub fn total(&mut self, throw: Throw, event: E, outcome: &'static str) -> i32 {
        self.roll(throw, event, |thrown| Reading::new(thrown.total, outcome, ""))
    }

    /// A roll against the throw's `needs`, with an outcome word and a sentence for passing and for failing.
    pub fn test(&mut self, throw: Throw, event: E, pass: [&'static str; 2], fail: [&'static str; 2]) -> bool {
        let thrown = self.throw(&throw);
        let passed = throw.is_passed_by(thrown.total);
        let [outcome, text] = if passed { pass } else { fail };
        self.record(throw, thrown, event, Reading::new(passed, outcome, text))
    }

    /// Two rolls against each other, each `won`, `lost` or `tied`. Gives the first total less the second.
    pub fn contest(&mut self, first: (Throw, E), second: (Throw, E)) -> i32 {
        let thrown = [self.throw(&first.0), self.throw(&second.0)];
        let margin = thrown[0].total - thrown[1].total;
        for (((throw, event), thrown), margin) in [first, second].into_iter().zip(thrown).zip([margin, -margin]) {
            let reading = match margin.cmp(&0) {
                Ordering::Greater => Reading::new((), "won", format!("Wins by {margin}.")),
                Ordering::Less => Reading::new((), "lost", format!("Loses by {}.", -margin)),
                Ordering::Equal => Reading::new((), "tied", "A tie."),
            };
            self.record(throw, thrown, event, reading);
        }
        margin
    }

    fn throw(&mut self, throw: &Throw) -> Thrown {
        let dice = self.dice.roll(throw.rule, throw.count, throw.sides);
        let total = dice.iter().sum::<u32>() as i32 + net(&throw.modifiers);
        Thrown { dice, total }
    }

    fn record<T>(&mut self, throw: Throw, thrown: Thrown, event: E, reading: Reading<T>) -> T {
        let roll = Roll { throw, thrown, outcome: reading.outcome, verdict: reading.text };
        self.log.push(Entry { event, roll: Some(roll) });
        reading.value
    }
}

/// Dice about to be rolled under a rule.
pub struct Throw {
    rule: &'static str,
    pub(crate) count: usize,
    pub(crate) sides: u32,
    pub modifiers: Vec<Modifier>,
    needs: Option<Needs>,
    summed: bool,
}

#[derive(Clone, Copy)]
enum Needs {
    AtLeast(i32),
    AtMost(i32),
}

impl Throw {
    pub(crate) fn is_passed_by(&self, total: i32) -> bool {
        match self.needs {
            Some(Needs::AtLeast(least)) => total >= least,
            Some(Needs::AtMost(most)) => total <= most,
            None => true,
        }
    }

    pub fn new(rule: &'static str, count: u32, sides: u32) -> Self {
        Self { rule, count: count as usize, sides, modifiers: Vec::new(), needs: None, summed: true }
    }

    pub fn d6(rule: &'static str, count: u32) -> Self {
        Self::new(rule, count, 6)
    }

    /// Modifiers of 0 are left out.
    pub fn modified(mut self, modifiers: impl IntoIterator<Item = Modifier>) -> Self {
        self.modifiers.extend(modifiers.into_iter().filter(|modifier| modifier.value != 0));
        self
    }

    pub fn needing(self, least: i32) -> Self {
        Self { needs: Some(Needs::AtLeast(least)), ..self }
    }

    pub fn needing_at_most(self, most: i32) -> Self {
        Self { needs: Some(Needs::AtMost(most)), ..self }
    }

    /// The dice are read one by one, so their text shows no sum.
    pub fn read_singly(self) -> Self {
        Self { summed: false, ..self }
    }
}

/// Dice as they fell.
pub struct Thrown {
    pub dice: Vec<u32>,
    /// The dice plus the modifiers.
    pub total: i32,
}

/// What a roll means: a value for the rules, a word for programs and a sentence, perhaps empty, for people.
pub struct Reading<T> {
    pub(crate) value: T,
    outcome: &'static str,
    text: Cow<'static, str>,
}

impl<T> Reading<T> {
    pub fn new(value: T, outcome: &'static str, text: impl Into<Cow<'static, str>>) -> Self {
        Self { value, outcome, text: text.into() }
    }
}

pub(super) struct Roll {
    throw: Throw,
    thrown: Thrown,
    outcome: &'static str,
    verdict: Cow<'static, str>,
}

impl Roll {
    /// Makes a roll event of the words that lead up to the dice.
    pub(super) fn complete(&self, lead: api::Event, chronicler: &dyn Chronicler) -> api::Event {
        let mut roll = api::Event {
            kind: "roll".into(),
            rule: Some(self.throw.rule.into()),
            dice: self.thrown.dice.clone(),
            sides: Some(self.throw.sides),
            modifiers: Some(self.throw.modifiers.clone()),
            needs: self.throw.needs.map(|(Needs::AtLeast(needs) | Needs::AtMost(needs))| needs),
            compare: self.throw.needs.map(|needs| match (needs, self.throw.summed) {
                (Needs::AtLeast(_), true) => Comparison::AtLeast,
                (Needs::AtMost(_), true) => Comparison::AtMost,
                (Needs::AtLeast(_), false) => Comparison::EachAtLeast,
                (Needs::AtMost(_), false) => Comparison::EachAtMost,
            }),
            outcome: Some(self.outcome.into()),
            ..lead
        };
        if roll.brief.is_none() && chronicler.rate(&roll) >= Importance::News {
            roll.brief = Some(format!("{}. {}", roll.text, self.verdict).trim_end().into());
        }
        roll.text = format!("{}: {}. {}", roll.text, self.working(), self.verdict).trim_end().into();
        roll
    }

    /// Such as "4+5−1 = 8, needing 8".
    fn working(&self) -> String {
        let Self { throw, thrown, .. } = self;
        let dice: Vec<String> = thrown.dice.iter().map(u32::to_string).collect();
        let mut text = dice.join(if throw.summed { "+" } else { ", " });
        for modifier in &throw.modifiers {
            let _ = write!(text, "{:+}", modifier.value);
        }
        if throw.summed && dice.len() + throw.modifiers.len() > 1 {
            let _ = write!(text, " = {}", thrown.total);
        }
        let _ = match throw.needs {
            Some(Needs::AtLeast(least)) => write!(text, ", needing {least}"),
            Some(Needs::AtMost(most)) => write!(text, ", needing {most} or less"),
            None => Ok(()),
        };
        text.replace('-', "−")
    }
}
