//! Belmont Island's orders as text.

use sandtable_rules::engine::{Holds, Kind, Term, Verb, term, verb};

const PIECE: Holds = Holds::Name(&[Kind::Piece]);
const SHAPE: Term = Term::shape(&["line", "column", "skirmish"]);

pub(super) const VERBS: &[Verb] = &[
    verb(&["move", "march"], &[Term::PATH, Term::TO, SHAPE, Term::FACING]),
    verb(&["charge"], &[term("target", &["", "at"], PIECE).needed(), SHAPE]),
    verb(&["shoot", "fire"], &[term("target", &["at", "on", ""], PIECE)]),
    verb(&["hold"], &[]),
    verb(
        &["intervene"],
        &[term("unit", &["with", ""], PIECE), term("effect", &["to", ""], Holds::Word(&["cancel", "inflict"]))],
    ),
    verb(&["standing_order"], &[term("intervention", &[""], Holds::Word(&["ask", "always", "never"])).needed()]),
    verb(&["initiative"], &[term("first", &["to", ""], Holds::Name(&[Kind::Side])).needed()]),
];
