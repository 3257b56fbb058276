//! How a battle for San Juan Hill is told.

use sandtable_api::sanjuan::Rank;
use sandtable_api::{Event, Importance, PieceId};
use sandtable_rules::chronicle::{Chronicler, History, Placing, Sentence, Turn, agreeing, alike, deaths};
use sandtable_rules::prose::in_words;

pub(crate) struct Chronicle;

impl Chronicler for Chronicle {
    fn importance(&self, event: &Event) -> Option<Importance> {
        Some(match event.kind.as_str() {
            "fire" | "shell" if event.count.unwrap_or(0) == 0 => Importance::Detail,
            "stand" => Importance::Routine,
            "melee" => Importance::Minor,
            "roll" if event.outcome == Some("out_of_ammo".into()) => Importance::News,
            "standing" | "trenches" => Importance::Major,
            _ => return None,
        })
    }

    fn placing(&self, _: &Turn, event: &Event) -> Option<Placing> {
        match event.kind.as_str() {
            "fire" => Some(Placing::GatheredBySide),
            "gap" | "melee" => Some(Placing::Gathered),
            _ => None,
        }
    }

    fn sum_up(&self, battle: &History, events: &[&Event]) -> Option<Vec<Sentence>> {
        let total: u32 = events.iter().filter_map(|event| event.count).sum();
        Some(match events[0].kind.as_str() {
            "fire" => volleys(battle, events, total),
            "roll" => vec![alike(battle, events, "runs out of ammunition", "run out of ammunition")],
            "gap" if events.len() > 1 => vec![Sentence::new(format!("The wire is opened in {total} places."))],
            "melee" if events.len() > 1 => {
                deaths(battle, &Vec::from_iter(events.iter().flat_map(|event| &event.target)), " hand to hand")
            }
            _ => return None,
        })
    }

    fn is_somebody(&self, battle: &History, piece: &PieceId) -> bool {
        battle.piece(piece).is_some_and(|piece| piece.facts.sanjuan.rank != Some(Rank::Private))
    }
}

/// A volley has an outcome if it kills somebody of note or leaves nobody, and is then told too.
fn volleys(battle: &History, volleys: &[&Event], killed: u32) -> Vec<Sentence> {
    let mut told: Vec<_> = volleys.iter().copied().filter(|it| it.outcome.is_some()).map(Sentence::of).collect();
    if let Some(side) = battle.side_of(volleys[0]).filter(|_| told.len() < volleys.len()) {
        let (number, side) = (in_words(volleys.len()), battle.side_name(side));
        let (noun, verb) = (agreeing(volleys, "volley", "volleys"), agreeing(volleys, "kills", "kill"));
        let toll = if killed == 0 { "nobody".into() } else { killed.to_string() };
        told.insert(0, Sentence::new(format!("{number} {noun} from {side} {verb} {toll}.")));
    }
    told
}
