//! Why an order cannot be read, and the nearest word that could have stood there.

use std::ops::Range;

use super::grammar::{Holds, Kind, Term, Verb, spaced};
use super::nearest::{A_SLIP, Nearest, ends_from, nearest};
use super::parse::Parser;
use super::values::COMPASS;
use crate::prose::{all_of, capitalised, one_of, quoted};

const MAX_IDS_LISTED: usize = 5;

pub(super) enum Mistake {
    /// The word at `at` will not do, or the order ends there too soon.
    Unknown {
        at: usize,
        wanted: Wanted,
    },
    Shared {
        run: Range<usize>,
        ids: Vec<String>,
    },
    Twice {
        run: Range<usize>,
        verb: &'static Verb,
        term: &'static Term,
    },
}

pub(super) enum Wanted {
    /// Which runs up to `end`, if a verb shows where that is.
    Subject {
        end: Option<usize>,
    },
    Verb,
    Term(&'static Verb),
    /// For any of these terms.
    Value(&'static Verb, Vec<&'static Term>),
}

impl Parser<'_> {
    /// Looking for the nearest word is the slow part, so it can be left out.
    pub(super) fn explain(&self, mistake: &Mistake, with_nearest: bool) -> String {
        let typed = |run: &Range<usize>| quoted(self.words.typed(run.clone()));
        match mistake {
            Mistake::Unknown { at, wanted } => self.explain_unknown(*at, wanted, with_nearest),
            Mistake::Shared { run, ids } => {
                let listed = one_of(ids.iter().take(MAX_IDS_LISTED).map(|id| quoted(id)));
                format!("{} is the name of {} things. Give an id, such as {listed}.", typed(run), ids.len())
            }
            Mistake::Twice { run, verb, term } => {
                format!("{} gives `{}` a second time. Write `{verb}`.", typed(run), term.field)
            }
        }
    }

    fn explain_unknown(&self, at: usize, wanted: &Wanted, with_nearest: bool) -> String {
        let (what, advice) = (describe(wanted), self.advice(wanted));
        // An article is never the fault.
        let at = self.words.skip(at, &["the"]);
        if at >= self.words.len() {
            return format!("{} is missing. {advice}", capitalised(&what));
        }
        let ends = match wanted {
            Wanted::Subject { end: Some(end) } if *end > at => *end..end + 1,
            _ => ends_from(at, self.words.len()),
        };
        let nearest = with_nearest.then(|| nearest(&self.words, at, ends.clone(), &self.vocabulary(wanted))).flatten();
        let fault = |end| format!("{} is not {what}.", quoted(self.words.typed(at..end)));
        match nearest {
            Some(Nearest { word, likeness, end }) if likeness >= A_SLIP => {
                let question = format!("{} Did you mean {}?", fault(end), quoted(&word));
                // With no lead to go by, the guess may be at the wrong term altogether.
                if matches!(wanted, Wanted::Term(_)) { format!("{question} {advice}") } else { question }
            }
            Some(Nearest { word, .. }) => format!("{} The nearest is {}. {advice}", fault(ends.start), quoted(&word)),
            None => format!("{} {advice}", fault(ends.start)),
        }
    }

    fn advice(&self, wanted: &Wanted) -> String {
        match wanted {
            Wanted::Subject { .. } => "Begin with a piece or formation from your choices, and then its order.".into(),
            Wanted::Verb => {
                let verbs = self.language.verbs.iter().map(|verb| format!("`{}`", spaced(verb.kind())));
                format!("The orders are {}.", all_of(verbs))
            }
            Wanted::Term(verb) | Wanted::Value(verb, _) => format!("Write `{verb}`."),
        }
    }

    pub(super) fn is_nearly_a_verb(&self, run: Range<usize>) -> bool {
        let found = nearest(&self.words, run.start, ends_from(run.start, run.end), &self.vocabulary(&Wanted::Verb));
        found.is_some_and(|verb| verb.likeness > A_SLIP)
    }

    fn vocabulary(&self, wanted: &Wanted) -> Vec<String> {
        match wanted {
            Wanted::Subject { .. } => {
                self.language.names.all().filter(|(_, thing)| thing.is_own).map(|(word, _)| word.into()).collect()
            }
            Wanted::Verb => self.language.verbs.iter().flat_map(|verb| verb.words).map(|word| spaced(word)).collect(),
            Wanted::Term(verb) => {
                let leads = verb.terms.iter().flat_map(Term::leads);
                let alone = verb.terms.iter().filter(|term| term.leads().any(str::is_empty));
                leads.map(spaced).chain(alone.flat_map(|term| self.values_of(term))).collect()
            }
            Wanted::Value(_, terms) => terms.iter().flat_map(|term| self.values_of(term)).collect(),
        }
    }

    fn values_of(&self, term: &Term) -> Vec<String> {
        let kinds = match term.holds {
            Holds::Name(kinds) | Holds::Spot(kinds) | Holds::Spots(kinds) => kinds,
            Holds::Path => &[Kind::Place],
            Holds::Word(words) => return words.iter().map(|word| spaced(word)).collect(),
            Holds::Facing => return COMPASS.map(|[word, _]| word.into()).into(),
            _ => &[],
        };
        self.language
            .names
            .all()
            .filter(|(_, thing)| kinds.contains(&thing.kind))
            .map(|(word, _)| word.into())
            .collect()
    }
}

fn describe(wanted: &Wanted) -> String {
    match wanted {
        Wanted::Subject { .. } => "a piece or formation".into(),
        Wanted::Verb => "an order".into(),
        Wanted::Term(verb) => format!("part of the order `{}`", spaced(verb.kind())),
        Wanted::Value(_, terms) => one_of(terms.iter().flat_map(|term| things_for(term))),
    }
}

fn things_for(term: &Term) -> Vec<String> {
    const POINT: &str = "a point such as 30,12";
    let (kinds, other): (&[Kind], _) = match term.holds {
        Holds::Name(kinds) => (kinds, None),
        Holds::Spot(kinds) | Holds::Spots(kinds) => (kinds, Some(POINT)),
        Holds::Path => (&[Kind::Place], Some(POINT)),
        Holds::Points => (&[], Some(POINT)),
        Holds::Word(words) => return words.iter().map(|word| format!("`{}`", spaced(word))).collect(),
        Holds::Facing => (&[], Some("a facing such as 90 or east")),
        Holds::Inches => (&[], Some("a number of inches")),
        Holds::Count(_) => (&[], Some("a whole number from 0 up")),
        Holds::Angles => (&[], Some("a whole number of degrees")),
        Holds::Flag => (&[], None),
    };
    kinds.iter().map(|kind| format!("a {}", kind.noun())).chain(other.map(String::from)).collect()
}
