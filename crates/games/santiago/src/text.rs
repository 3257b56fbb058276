//! Santiago's orders as text.

use sandtable_rules::engine::{Holds, Kind, Term, Verb, term, verb};

const ZONE: Holds = Holds::Word(&["waterline", "hull", "funnel", "bridge", "turret", "upperworks", "miss"]);
const MOVE: &[Term] = &[
    Term::PATH,
    Term::TO,
    term("speed", &["speed", "at speed"], Holds::Count(None)),
    Term::FACING,
    term("turns", &["turning", "turn"], Holds::Angles),
];
const FIRE: &[Term] = &[
    term("target", &["at", "on", ""], Holds::Name(&[Kind::Piece])),
    term("at", &["", "aim at", "aiming at"], ZONE),
    term("shots", &[""], Holds::Count(Some("shot"))),
    term("aim", &["aiming at", "aim at", "at"], Holds::Points),
];

pub(super) const VERBS: &[Verb] =
    &[verb(&["move", "steer"], MOVE), verb(&["scuttle"], &[]), verb(&["fire", "shoot"], FIRE), verb(&["hold"], &[])];
