//! Last Stand Hill's orders as text.

use sandtable_rules::engine::{Holds, Kind, Term, Verb, term, verb};

const STANDING_ORDER: &[Term] = &[
    term("duty", &[""], Holds::Word(&["fire", "hold", "make_for_hill"])).needed(),
    term("turns", &["for", ""], Holds::Count(Some("turn"))),
    term("until_within", &[], Holds::Inches),
];

pub(super) const VERBS: &[Verb] = &[
    verb(&["hold"], &[]),
    verb(&["fire", "shoot"], &[]),
    verb(&["move"], &[Term::TO.needed()]),
    verb(&["standing_order"], STANDING_ORDER),
    verb(&["catch"], &[term("horse", &[""], Holds::Name(&[Kind::Piece])).needed()]),
    verb(&["help"], &[]),
    verb(&["dismount"], &[Term::TO]),
    verb(&["remount"], &[Term::TO]),
    verb(&["barricade"], &[Term::FACING]),
];
