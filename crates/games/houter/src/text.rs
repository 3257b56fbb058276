//! Houter Junction's orders as text.

use sandtable_rules::engine::{Holds, Kind};

use crate::*;

const PIECE: Holds = Holds::Name(&[Kind::Piece]);
const SHAPE: Term = Term::shape(&["line", "column", "skirmish", "mounted", "dismounted", "limbered", "unlimbered"]);
const CANISTER: Term = term("canister", &["canister", ""], Holds::Count(None));
const THROTTLE: Holds = Holds::Word(&["accelerate", "overspeed", "steady", "brake", "stop"]);
const MOVE: &[Term] = &[
    Term::PATH,
    Term::TO,
    SHAPE,
    Term::FACING,
    term("reverse", &["reverse", "in reverse"], Holds::Flag),
    term("branch", &["branch", "on"], Holds::Name(&[Kind::Feature])),
    term("throttle", &[""], THROTTLE),
    term("distance", &["after"], Holds::Inches),
];

pub(crate) const VERBS: &[Verb] = &[
    verb(&["deploy"], &[Term::TO, SHAPE, Term::FACING]),
    verb(&["enter"], &[term("at", &["at", "by", ""], Holds::Name(&[Kind::Place])).needed(), SHAPE]),
    verb(&["ammunition"], &[CANISTER.needed()]),
    verb(&["hold"], &[term("save_rounds", &[], Holds::Flag)]),
    verb(
        &["fire", "shoot"],
        &[term("target", &["at", "on", ""], PIECE), term("round", &["with", ""], Holds::Word(&["shot", "canister"]))],
    ),
    verb(&["move", "march"], MOVE),
    verb(&["charge"], &[term("target", &["", "at"], PIECE).needed()]),
    verb(&["disengage"], &[]),
    verb(&["load"], &[term("onto", &["", "on", "into"], PIECE).needed(), term("from", &[], PIECE)]),
    verb(&["dig"], &[]),
    verb(&["cut"], &[]),
    verb(&["repair"], &[]),
    verb(&["resupply"], &[CANISTER]),
];
