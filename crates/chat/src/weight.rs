//! How much each event matters to someone reading a channel. A type that is not named here is news.

use sandtable_api::Event;

/// The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// Misses, one man's ammunition, and dice that only measure what another event tells.
    Idle,
    Routine,
    /// The blows that lead to news.
    Blow,
    News,
    Decisive,
    Headline,
}

/// The running of the table, and headings that would be left with nothing under them.
const CHATTER: &[&str] = &[
    "cease_fire",
    "chat",
    "clock",
    "countdown",
    "created",
    "joined",
    "lobby",
    "phase",
    "ready",
    "renamed",
    "saved",
    "undone",
];
const ROUTINE: &[&str] =
    &["alarm", "avoidance", "helm", "mending", "move", "resupplied", "shape", "stand", "standing_order"];
const BLOWS: &[&str] = &["charge", "charge_stopped", "intervention", "loading", "melee"];
const DECISIVE: &[&str] = &[
    "advanced",
    "aground",
    "announcement",
    "called",
    "captured",
    "correction",
    "delivered",
    "destroyed",
    "escape",
    "old_glory",
    "paused",
    "reissued",
    "removed",
    "resumed",
    "ruling",
    "ruling_withdrawn",
    "slip_opened",
    "standing",
    "struck",
    "sunk",
    "timeout",
    "trenches",
];
const BLOW_OUTCOMES: &[&str] = &["crew", "hit", "horse", "inspires", "rallies", "shaken", "speed", "won", "wound"];
/// The outcomes of rolls that no other event tells of.
const NEWS_OUTCOMES: &[&str] =
    &["breaks", "coal_car", "dismayed", "escaped", "explodes", "moderate", "moves", "out_of_ammo", "relieved", "runs"];

/// Nothing for chatter.
pub(crate) fn weight(event: &Event) -> Option<Weight> {
    let outcome = event.outcome.as_ref().map_or("", |outcome| outcome.as_str());
    Some(match event.kind.as_str() {
        kind if CHATTER.contains(&kind) => return None,
        "turn" | "result" => Weight::Headline,
        "roll" if NEWS_OUTCOMES.contains(&outcome) => Weight::News,
        "roll" if BLOW_OUTCOMES.contains(&outcome) => Weight::Blow,
        "empty" | "roll" | "shot" => Weight::Idle,
        "fire" | "shell" if event.count == Some(0) => Weight::Idle,
        kind if ROUTINE.contains(&kind) => Weight::Routine,
        kind if BLOWS.contains(&kind) => Weight::Blow,
        kind if DECISIVE.contains(&kind) => Weight::Decisive,
        _ => Weight::News,
    })
}
