//! San Juan Hill's orders as text.

use sandtable_rules::engine::{Holds, Kind, Term, Verb, term, verb};

const ANYTHING: &[Kind] = &[Kind::Piece, Kind::Formation, Kind::Place];
const ENEMY: Holds = Holds::Name(&[Kind::Piece, Kind::Formation]);

pub(super) const VERBS: &[Verb] = &[
    verb(&["deploy"], &[Term::to(ANYTHING).needed()]),
    verb(&["move", "march"], &[Term::PATH, Term::to(ANYTHING), term("spacing", &[], Holds::Inches)]),
    verb(&["charge"], &[term("target", &["", "at"], ENEMY).needed()]),
    verb(&["fire", "shoot"], &[term("target", &["at", "on", ""], ENEMY)]),
    verb(&["shell"], &[term("at", &["at", ""], Holds::Spots(ANYTHING)).needed()]),
    verb(&["hold"], &[]),
];
