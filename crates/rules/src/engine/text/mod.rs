//! Orders as text, for any ruleset. Each describes its orders as [`Verb`]s, and `docs/text-orders.md` has the grammar.
//!
//! Text becomes orders before it becomes a step, so no record depends on how it was read.

mod grammar;
mod mistake;
mod names;
mod nearest;
mod parse;
mod print;
mod values;
mod words;

use sandtable_api::{CheckedOrders, Choices, Order, OrderError, PromptId, SeatId, Time};
use serde::de::IgnoredAny;

pub use self::grammar::{Holds, Kind, Term, Verb, term, verb};
use self::names::Names;
pub use self::parse::Language;
use self::parse::Parser;
use self::words::Line;
use super::orders::already_ordered;
use super::seats::Authority;
use super::steps::ensure_in_period;
use super::{Game, Rejection, Ruleset, Table};
use crate::prose::quoted_up_to;

const POINTER: &str = "/text";
/// In characters, like the next two.
const LONGEST_TEXT: usize = 100_000;
const LONGEST_ORDER: usize = 2_000;
const LONGEST_QUOTE: usize = 80;
/// Later mistakes are reported too, but without the search for their nearest word.
const MAX_NEAREST_WORDS: usize = 20;

impl Language {
    /// In characters.
    pub const LONGEST_ORDER: usize = LONGEST_ORDER;

    pub(super) fn on<R: Ruleset>(table: &Table<R>) -> Self {
        Self { verbs: R::VERBS, names: Names::on(table) }
    }

    /// The order that each line stands for, whether or not the rules allow it, or else its mistake.
    pub fn read_each<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Result<Order, String>> + 'a {
        words::lines(text).map(|line| self.read(&line, false))
    }

    /// The ids of the things of these kinds that an order can name.
    pub fn ids(&self, kinds: &[Kind]) -> Vec<&str> {
        let things = self.names.all().map(|(_, thing)| thing);
        things.filter(|thing| kinds.contains(&thing.kind)).map(|thing| thing.id.as_str()).collect()
    }

    fn read(&self, line: &Line, with_nearest: bool) -> Result<Order, String> {
        if is_too_long(line) {
            return Err(format!("An order has at most {LONGEST_ORDER} characters. Put each on a line of its own."));
        }
        let parser = Parser::new(self, line.text);
        let order = parser.order().map_err(|mistake| parser.explain(&mistake, with_nearest))?;
        Ok(serde_json::from_value(order).expect("any JSON is an order that has yet to be read"))
    }
}

fn is_too_long(line: &Line) -> bool {
    line.text.chars().nth(LONGEST_ORDER).is_some()
}

/// Some text, sorted into orders and mistakes. Each has its place in `lines`.
#[derive(Default)]
struct Transcript<'a> {
    lines: Vec<Line<'a>>,
    orders: Vec<Order>,
    sources: Vec<usize>,
    mistakes: Vec<(usize, OrderError)>,
}

impl Transcript<'_> {
    /// The mistakes and what the rules made of the rest, in the order of the lines.
    fn errors(mut self, refusals: Vec<OrderError>) -> Vec<OrderError> {
        let mut errors = std::mem::take(&mut self.mistakes);
        for refusal in refusals {
            let source = self.sources[refusal.order_index().expect("a refusal names an order")];
            let detail = refusal.clashes_with.and_then(|earlier| self.clash(earlier)).unwrap_or(refusal.detail);
            errors.push((source, OrderError { detail, clashes_with: None, ..refusal }));
        }
        errors.sort_by_key(|(source, _)| *source);
        let locate = |(source, error): (usize, OrderError)| {
            let Line { number, text } = self.lines[source];
            let detail = format!("Line {number}, {}: {}", quoted_up_to(LONGEST_QUOTE, text), error.detail);
            OrderError { pointer: POINTER.into(), detail, ..error }
        };
        errors.into_iter().map(locate).collect()
    }

    /// Words a clash with an earlier order by that order's line, since text has no `orders` to point into.
    fn clash(&self, earlier: usize) -> Option<String> {
        let (subject, IgnoredAny) = self.orders[earlier].read().ok()?;
        Some(already_ordered(&subject, &format!("on line {}", self.lines[self.sources[earlier]].number)))
    }
}

impl Game {
    /// How a seat that has a prompt reads and writes orders.
    pub fn language(&self, seat: &SeatId, now: Time) -> Result<Language, Rejection> {
        Ok(self.position.language(&self.open_question(seat, None)?.command, now))
    }

    /// [`Self::choices`], each with its `example_text`, which a computer player has no use for.
    pub fn choices_with_text(&self, seat: &SeatId, now: Time) -> Choices {
        let mut choices = self.choices(seat, now);
        if let Ok(question) = self.open_question(seat, None) {
            let language = self.position.language(&question.command, now);
            for choice in choices.pieces.values_mut().chain(choices.formations.values_mut()).flatten() {
                choice.example_text = language.print(&choice.example).unwrap_or_default();
            }
        }
        choices
    }

    /// The orders that text stands for, if the seat could give them now. Otherwise every faulty line is reported.
    pub fn read_text(&self, seat: &SeatId, prompt: &PromptId, text: &str, now: Time) -> Result<Vec<Order>, Rejection> {
        self.ensure_running()?;
        let question = self.open_question(seat, Some(prompt))?;
        ensure_in_period(&question.prompt, now)?;
        let transcript = self.transcribe(&question.command, text, now)?;
        match self.position.accept(&question.command, &transcript.orders, now) {
            Ok(accepted) if transcript.mistakes.is_empty() => Ok(accepted.orders),
            accepted => Err(Rejection::orders(transcript.errors(accepted.err().unwrap_or_default()))),
        }
    }

    /// As [`Self::check`], for orders as text.
    pub fn check_text(
        &self,
        seat: &SeatId,
        prompt: &PromptId,
        text: &str,
        now: Time,
    ) -> Result<CheckedOrders, Rejection> {
        let command = self.open_question(seat, Some(prompt))?.command;
        let transcript = self.transcribe(&command, text, now)?;
        let CheckedOrders { errors, preview, text } = self.position.check(&command, &transcript.orders, now);
        let text = text.filter(|_| transcript.mistakes.is_empty());
        Ok(CheckedOrders { errors: transcript.errors(errors), preview, text })
    }

    fn transcribe<'a>(&self, command: &Authority, text: &'a str, now: Time) -> Result<Transcript<'a>, Rejection> {
        if text.chars().nth(LONGEST_TEXT).is_some() {
            return Err(Rejection::field(
                POINTER,
                format!("The text is too long. Send at most {LONGEST_TEXT} characters."),
            ));
        }
        let lines: Vec<Line> = words::lines(text).collect();
        if lines.len() > Self::MAX_ORDERS {
            let detail = format!("There are {} orders. Send at most {}.", lines.len(), Self::MAX_ORDERS);
            return Err(Rejection::field(POINTER, detail));
        }
        let (language, mut transcript) = (self.position.language(command, now), Transcript::default());
        for (source, line) in lines.iter().enumerate() {
            match language.read(line, transcript.mistakes.len() < MAX_NEAREST_WORDS) {
                Ok(order) => {
                    transcript.orders.push(order);
                    transcript.sources.push(source);
                }
                Err(detail) => transcript.mistakes.push((source, OrderError::new(POINTER, detail))),
            }
        }
        Ok(Transcript { lines, ..transcript })
    }
}
