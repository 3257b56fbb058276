//! How a battle for Houter Junction is told.

mod cargo;

use sandtable_api::{Comparison, Event, Importance, PieceId, PieceNote};
use sandtable_rules::chronicle::{Block, Chronicler, History, Placing, Sentence, Turn, alike, charges, losing, totals};
use sandtable_rules::prose::all_of;

use crate::rule;

pub(crate) struct Chronicle;

impl Chronicler for Chronicle {
    fn importance(&self, event: &Event) -> Option<Importance> {
        Some(match (event.kind.as_str(), outcome(event)) {
            ("brake" | "entry_planned" | "loading" | "mending" | "resupplied", _) => Importance::Routine,
            ("loaded", _) if event.count == Some(0) => Importance::Routine,
            ("charge", "short") | ("roll", "crew" | "horse" | "rallies" | "shaken" | "speed") => Importance::Minor,
            ("roll", "breaks" | "coal_car" | "explodes" | "moderate") => Importance::News,
            // A unit that fails is told of by its rout, but an engine that fails is not.
            ("roll", "fails") if event.sides == Some(100) => Importance::News,
            ("delivered" | "derailed" | "old_glory", _) => Importance::Major,
            _ => return None,
        })
    }

    fn placing(&self, turn: &Turn, event: &Event) -> Option<Placing> {
        let is_overrun = || turn.events.iter().any(|other| other.kind == "overrun" && other.target == event.piece);
        Some(match event.kind.as_str() {
            "stand_lost" if turn.also_tells(event, &["beaten", "destroyed"]) || is_overrun() => Placing::LeftOut,
            "charge" if turn.also_tells(event, &["charge_stopped"]) => Placing::LeftOut,
            "left" if turn.also_tells(event, &["delivered"]) => Placing::LeftOut,
            // Loading goes on behind the lines, and would break into the fighting.
            "loaded" if event.count > Some(0) => Placing::First,
            "delivered" => Placing::Gathered,
            _ => return None,
        })
    }

    fn sum_up(&self, battle: &History, events: &[&Event]) -> Option<Vec<Sentence>> {
        let by_outcome = events.chunk_by(|one, next| one.outcome == next.outcome);
        Some(by_outcome.flat_map(|events| sum_up(battle, events)).collect())
    }

    fn called(&self, battle: &History, id: &PieceId) -> String {
        let has_article = battle.piece(id).is_some_and(|piece| piece.kind == "train" || piece.formation.is_none());
        format!("{}{}", if has_article { "the " } else { "" }, battle.name(id))
    }

    fn wrecks(&self) -> &[&str] {
        &["abandoned", "captured", "derailed"]
    }

    fn sections(&self, battle: &History) -> Vec<Block<'static>> {
        cargo::blocks(battle)
    }

    fn stored_comparison(&self, roll: &Event) -> Comparison {
        if roll.rule == Some(rule::MELEE.into()) { Comparison::EachAtLeast } else { Comparison::AtLeast }
    }

    fn piece_notes(&self) -> Vec<PieceNote> {
        vec![
            PieceNote::new("{/morale}"),
            PieceNote::new("{/rounds/shot} shot and {/rounds/canister} canister"),
            PieceNote { heading: Some("Cargo".into()), ..PieceNote::new("{/cargo}") },
        ]
    }
}

fn outcome(event: &Event) -> &str {
    event.outcome.as_ref().map_or("", |outcome| outcome.as_str())
}

/// Events of one type and one outcome.
fn sum_up(battle: &History, events: &[&Event]) -> Vec<Sentence> {
    let all = |one, several| alike(battle, events, one, several);
    vec![match (events[0].kind.as_str(), outcome(events[0])) {
        ("routed", _) => all("routs", "rout"),
        ("fled", _) => all("flees the field", "flee the field"),
        ("left", _) => all("gets away", "get away"),
        ("works", _) => all("is dug in", "are dug in"),
        ("charge_stopped", _) => all("is stopped by fire as it charges", "are stopped by fire as they charge"),
        ("beaten", "overwhelmed") => all("is overwhelmed", "are overwhelmed"),
        ("beaten", "beaten_back") => all("is beaten back", "are beaten back"),
        ("beaten", _) => all("is beaten", "are beaten"),
        ("destroyed", _) if events.iter().all(|event| event.count.is_none()) => all("is destroyed", "are destroyed"),
        ("charge", "home" | "") => charges(battle, events),
        ("stand_lost", _) => losing(battle, events, "stand"),
        ("loaded", _) => {
            let loads = totals(battle, events).into_iter().map(|(name, cargo)| format!("{cargo} cargo onto {name}"));
            Sentence::new(format!("The loaders put {}.", all_of(loads)))
        }
        ("delivered", _) => return totals(battle, events).into_iter().map(delivery).collect(),
        _ => return events.iter().copied().map(Sentence::of).collect(),
    }]
}

fn delivery((name, cargo): (String, u32)) -> Sentence {
    Sentence::Deed(name, if cargo == 0 { "gets away, empty".into() } else { format!("gets away with {cargo} cargo") })
}
