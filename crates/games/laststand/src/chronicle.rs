//! How a last stand is told.

use sandtable_api::laststand::Grade;
use sandtable_api::{Comparison, Event, Importance, PieceId, SideId};
use sandtable_rules::chronicle::{Block, Chronicler, History, Placing, Sentence, Turn, deaths};
use sandtable_rules::prose::in_words;

use crate::state::CRAZY_HORSE;
use crate::{WARRIORS, rule};

pub(crate) struct Chronicle;

impl Chronicler for Chronicle {
    fn importance(&self, event: &Event) -> Option<Importance> {
        Some(match (event.kind.as_str(), event.outcome.as_ref().map(|outcome| outcome.as_str())) {
            ("empty", _) => Importance::Detail,
            ("alarm", _) => Importance::Routine,
            ("roll", Some("horse" | "wound")) => Importance::Minor,
            ("roll", Some("dismayed" | "escaped" | "relieved" | "runs")) => Importance::News,
            ("escape", _) => Importance::Major,
            _ => return None,
        })
    }

    fn placing(&self, _: &Turn, event: &Event) -> Option<Placing> {
        matches!(event.kind.as_str(), "empty" | "killed").then_some(Placing::Gathered)
    }

    fn sum_up(&self, battle: &History, events: &[&Event]) -> Option<Vec<Sentence>> {
        Some(match (events[0].kind.as_str(), events.len()) {
            ("killed", 2..) => deaths(battle, &Vec::from_iter(events.iter().flat_map(|event| &event.piece)), ""),
            ("empty", ..4) => Vec::new(),
            ("empty", guns) => vec![Sentence::new(format!("{} guns run dry.", in_words(guns)))],
            _ => return None,
        })
    }

    fn is_somebody(&self, battle: &History, piece: &PieceId) -> bool {
        let grade = battle.piece(piece).and_then(|piece| piece.facts.laststand.grade);
        *piece == CRAZY_HORSE || grade.is_some_and(|grade| grade != Grade::Trooper)
    }

    /// The warriors have no formations, and their dead leave the view.
    fn losses(&self, battle: &History, side: &SideId) -> Option<Block<'static>> {
        let killed = battle.events().filter(|it| it.kind == "killed" && battle.side_of(it) == Some(side)).count();
        let left = battle.last.pieces.values().filter(|piece| piece.side.as_ref() == Some(side)).count();
        (*side == WARRIORS).then(|| Block::Paragraph(format!("{killed} killed, with {left} on the field at the end.")))
    }

    fn stored_comparison(&self, roll: &Event) -> Comparison {
        let tests_spirit = roll.rule.as_ref().is_some_and(|it| *it == rule::SPIRIT || *it == rule::MELEE_SPIRIT);
        if tests_spirit { Comparison::AtMost } else { Comparison::AtLeast }
    }
}
