//! How a ruleset describes its orders to the parser and the printer.

use std::fmt;

/// One type of order.
pub struct Verb {
    /// The order's `type`, and then any other words for it.
    pub(super) words: &'static [&'static str],
    pub terms: &'static [Term],
}

/// One field of an order.
#[derive(Clone, Copy)]
pub struct Term {
    pub field: &'static str,
    leads: &'static [&'static str],
    pub holds: Holds,
    pub(super) is_needed: bool,
}

#[derive(Clone, Copy)]
pub enum Holds {
    /// The id of a thing of one of these kinds. Where two have one name, the earlier kind is meant.
    Name(&'static [Kind]),
    /// A point, or such an id.
    Spot(&'static [Kind]),
    Spots(&'static [Kind]),
    /// Points on the table, for which places may stand.
    Path,
    Points,
    Word(&'static [&'static str]),
    Facing,
    Inches,
    /// A whole number, of these if a noun is given.
    Count(Option<&'static str>),
    /// Whole degrees, which may be negative.
    Angles,
    /// True if its lead is there.
    Flag,
}

/// A kind of thing that an order can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Piece,
    Formation,
    Place,
    /// Terrain that has an id.
    Feature,
    Side,
}

pub const fn verb(words: &'static [&'static str], terms: &'static [Term]) -> Verb {
    Verb { words, terms }
}

/// `leads` are the words that may come before the value, and `""` lets it stand alone. The first is the one that is
/// printed. The field's own name always leads too.
pub const fn term(field: &'static str, leads: &'static [&'static str], holds: Holds) -> Term {
    Term { field, leads, holds, is_needed: false }
}

impl Term {
    pub const TO: Self = Self::to(&[Kind::Piece, Kind::Place]);
    pub const PATH: Self = term("path", &["via", "through"], Holds::Path);
    pub const FACING: Self = term("facing", &["facing", "face", "heading"], Holds::Facing);

    pub const fn to(kinds: &'static [Kind]) -> Self {
        term("to", &["to", "toward", "towards", "into", "at", ""], Holds::Spot(kinds))
    }

    pub const fn shape(shapes: &'static [&'static str]) -> Self {
        term("shape", &["in", "into", "form", ""], Holds::Word(shapes))
    }

    /// The order is not whole without it.
    pub const fn needed(self) -> Self {
        Self { is_needed: true, ..self }
    }

    pub(super) fn leads(&self) -> impl Iterator<Item = &'static str> {
        self.leads.iter().copied().chain([self.field])
    }

    pub(super) fn usual_lead(&self) -> &'static str {
        self.leads.first().unwrap_or(&self.field)
    }
}

impl Verb {
    pub fn kind(&self) -> &'static str {
        self.words[0]
    }
}

impl Kind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Piece => "piece",
            Self::Formation => "formation",
            Self::Place => "place",
            Self::Feature => "line",
            Self::Side => "side",
        }
    }
}

/// A word of the wire as it is written in text.
pub(super) fn spaced(word: &str) -> String {
    word.replace('_', " ")
}

/// Its form, as in the manual: `load PIECE [from PIECE]`.
impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spaced(self.kind()))?;
        self.terms
            .iter()
            .try_for_each(|term| if term.is_needed { write!(f, " {term}") } else { write!(f, " [{term}]") })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match self.holds {
            Holds::Name(kinds) => kinds.iter().map(|kind| kind.noun().to_uppercase()).collect::<Vec<_>>().join("/"),
            Holds::Spot(_) => "WHERE".into(),
            Holds::Spots(_) => "WHERE…".into(),
            Holds::Path | Holds::Points => "POINT…".into(),
            Holds::Word(words) => words.join("/"),
            Holds::Facing => "FACING".into(),
            Holds::Inches => "INCHES".into(),
            Holds::Count(Some(noun)) => format!("N {noun}s"),
            Holds::Count(None) => "N".into(),
            Holds::Angles => "DEGREES…".into(),
            Holds::Flag => String::new(),
        };
        f.write_str(spaced(&format!("{} {value}", self.usual_lead())).trim())
    }
}
