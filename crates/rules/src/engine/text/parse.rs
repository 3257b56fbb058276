//! Reads one order: whom it is for, its verb, and then its terms in any order.

use serde_json::{Map, Value};

use super::grammar::{Kind, Term, Verb};
use super::mistake::{Mistake, Wanted};
use super::names::{Found, Names, Search, Thing};
use super::values::Read;
use super::words::Words;

/// Words that mean nothing between one term and the next.
const FILLERS: &[&str] = &["and", "then", "with", "please"];
/// A piece comes before a formation of the same name, unless the order says which it means.
const SUBJECTS: [(&str, &[Kind]); 3] =
    [("", &[Kind::Piece, Kind::Formation]), ("piece", &[Kind::Piece]), ("formation", &[Kind::Formation])];

/// A ruleset's orders, and the things that one seat can name in them.
pub struct Language {
    pub(super) verbs: &'static [Verb],
    pub(super) names: Names,
}

pub(super) struct Parser<'a> {
    pub(super) language: &'a Language,
    pub(super) words: Words<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(language: &'a Language, order: &'a str) -> Self {
        Self { language, words: Words::of(order) }
    }

    /// The order as JSON.
    pub(super) fn order(&self) -> Result<Value, Mistake> {
        let (subject, verb, at) = self.opening().ok_or_else(|| self.faulty_opening())?;
        let subject = self.only(&subject)?;
        let mut order = self.terms(verb, at)?;
        order.insert("type".into(), verb.kind().into());
        order.insert(subject.kind.noun().into(), subject.id.as_str().into());
        Ok(order.into())
    }

    /// `train move` or `move train`, and where it ends.
    fn opening(&self) -> Option<(Found<'a>, &'static Verb, usize)> {
        let subject_first = self.subjects(0).into_iter().rev().find_map(|subject| {
            let (verb, end) = self.verb(subject.end)?;
            Some((subject, verb, end))
        });
        subject_first.or_else(|| {
            let (verb, at) = self.verb(0)?;
            let subject = self.subjects(at).pop()?;
            let end = subject.end;
            Some((subject, verb, end))
        })
    }

    fn faulty_opening(&self) -> Mistake {
        let (named, len) = (self.subjects(0).pop().map(|subject| subject.end), self.words.len());
        let next_verb = (named.unwrap_or(0)..len).find_map(|at| Some((at, self.verb(at)?)));
        let unknown = |at, wanted| Mistake::Unknown { at, wanted };
        match (named, next_verb) {
            (Some(end), None) => unknown(end, Wanted::Verb),
            // In `l standing ordr fire` the fault is in the verb, and in `talavera 9 move` it is in the name.
            (Some(end), Some((start, _))) if self.is_nearly_a_verb(end..start) => unknown(end, Wanted::Verb),
            (_, Some((0, (verb, end)))) => {
                let is_for_nobody = self.leads(verb, end).any(|(.., start)| start > end);
                unknown(if is_for_nobody { len } else { end }, Wanted::Subject { end: None })
            }
            _ => unknown(0, Wanted::Subject { end: next_verb.map(|(start, _)| start) }),
        }
    }

    /// The longest is last.
    fn subjects(&self, at: usize) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (lead, kinds) in SUBJECTS.into_iter().rev() {
            let search = Search { kinds, prefers_own: true };
            found.extend(
                self.words.after(at, lead).into_iter().flat_map(|at| self.language.names.find(&self.words, at, search)),
            );
        }
        found.sort_by_key(|found| found.end);
        found
    }

    fn verb(&self, at: usize) -> Option<(&'static Verb, usize)> {
        let ends =
            |verb: &'static Verb| verb.words.iter().filter_map(move |word| Some((verb, self.words.after(at, word)?)));
        self.language.verbs.iter().flat_map(ends).max_by_key(|(_, end)| *end)
    }

    pub(super) fn only(&self, found: &Found<'a>) -> Result<&'a Thing, Mistake> {
        match found.things[..] {
            [only] => Ok(only),
            _ => {
                let ids = found.things.iter().map(|thing| thing.id.clone()).collect();
                Err(Mistake::Shared { run: found.start..found.end, ids })
            }
        }
    }

    fn terms(&self, verb: &'static Verb, mut at: usize) -> Result<Map<String, Value>, Mistake> {
        let mut fields = Map::new();
        while at < self.words.len() {
            let Some((term, Read { value, end })) = self.term(verb, at, &fields) else {
                let next = self.words.skip(at, FILLERS);
                at = Some(next).filter(|next| *next > at).ok_or_else(|| self.faulty_term(verb, at))?;
                continue;
            };
            if fields.insert(term.field.into(), value?).is_some() {
                return Err(Mistake::Twice { run: at..end, verb, term });
            }
            at = end;
        }
        match verb.terms.iter().find(|term| term.is_needed && !fields.contains_key(term.field)) {
            Some(term) => Err(Mistake::Unknown { at, wanted: Wanted::Value(verb, vec![term]) }),
            None => Ok(fields),
        }
    }

    /// The reading that takes in most words. Of equals, one led by its field's name comes first, and then a new one.
    fn term(&self, verb: &'static Verb, at: usize, given: &Map<String, Value>) -> Option<(&'static Term, Read)> {
        let readings = self.leads(verb, at).filter_map(|(term, lead, start)| {
            let read = self.value(verb, term, start)?;
            Some(((read.end, lead == term.field, !given.contains_key(term.field)), term, read))
        });
        let best = readings.reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map(|(_, term, read)| (term, read))
    }

    /// Each term that could begin at `at`, with its lead and where its value would start.
    pub(super) fn leads(
        &self,
        verb: &'static Verb,
        at: usize,
    ) -> impl Iterator<Item = (&'static Term, &'static str, usize)> {
        let leads = verb.terms.iter().flat_map(|term| term.leads().map(move |lead| (term, lead)));
        leads.filter_map(move |(term, lead)| Some((term, lead, self.words.after(at, lead)?)))
    }

    fn faulty_term(&self, verb: &'static Verb, at: usize) -> Mistake {
        match self.leads(verb, at).map(|(.., start)| start).max().filter(|start| *start > at) {
            Some(start) => {
                let is_led = |term: &&Term| term.leads().any(|lead| self.words.after(at, lead) == Some(start));
                Mistake::Unknown { at: start, wanted: Wanted::Value(verb, verb.terms.iter().filter(is_led).collect()) }
            }
            None => Mistake::Unknown { at, wanted: Wanted::Term(verb) },
        }
    }
}
