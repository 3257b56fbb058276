//! A record cut into turns, and the names and sides of what took part.

use std::collections::BTreeMap;

use sandtable_api::{Event, Piece, PieceId, Record, ScenarioDetails, Seq, SideId, View};

use super::{Chronicler, distinct};
use crate::Scenario;
use crate::prose::{capitalised, spoken};

pub struct Turn<'a> {
    /// 0 is the setting up.
    pub number: u32,
    pub events: Vec<&'a Event>,
    /// One step may end several turns, when nobody is asked for orders between them.
    pub ends_at: Seq,
}

impl Turn<'_> {
    /// Whether the turn has an event of one of these types about the same piece.
    pub fn also_tells(&self, event: &Event, kinds: &[&str]) -> bool {
        self.events.iter().any(|other| other.piece == event.piece && kinds.contains(&other.kind.as_str()))
    }
}

pub fn turns(record: &Record) -> Vec<Turn<'_>> {
    let mut turns = Vec::new();
    let mut turn = Turn { number: 0, events: Vec::new(), ends_at: Seq::FIRST };
    for step in &record.steps {
        turn.ends_at = step.seq;
        for event in &step.events {
            match event.turn.filter(|_| event.kind == "turn") {
                Some(number) => {
                    turns.push(std::mem::replace(&mut turn, Turn { number, events: Vec::new(), ends_at: step.seq }));
                }
                None => turn.events.push(event),
            }
        }
    }
    turns.push(turn);
    turns
}

pub struct History<'a> {
    pub scenario: &'a ScenarioDetails,
    pub chronicler: &'static dyn Chronicler,
    pub record: &'a Record,
    pub turns: Vec<Turn<'a>>,
    pub views: &'a [View],
    pub first: &'a View,
    pub last: &'a View,
    pieces: BTreeMap<&'a PieceId, &'a Piece>,
}

impl<'a> History<'a> {
    pub fn new(scenario: &'a Scenario, record: &'a Record, views: &'a [View]) -> Self {
        let (first, last) = views.first().zip(views.last()).expect("a report is given a view of each of its moments");
        let pieces = views.iter().flat_map(|view| &view.pieces).collect();
        let (scenario, chronicler) = (scenario.details(), scenario.module().chronicler);
        Self { scenario, chronicler, record, turns: turns(record), views, first, last, pieces }
    }

    pub fn events(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        self.record.steps.iter().flat_map(|step| &step.events)
    }

    pub fn view_after(&self, turn: &Turn) -> &'a View {
        self.views.iter().find(|view| view.seq >= turn.ends_at).unwrap_or(self.last)
    }

    /// Those with seats, and then any that the rules play.
    pub fn sides(&self) -> Vec<&'a SideId> {
        distinct(self.scenario.summary.sides.iter().chain(self.last.score.keys()))
    }

    fn seatless_side(&self) -> Option<&'a SideId> {
        self.last.score.keys().find(|side| !self.scenario.summary.sides.contains(side))
    }

    /// As it stands in a sentence: "the Confederates".
    pub fn side_name(&self, side: &SideId) -> String {
        let named = self.scenario.summary.side_names.get(side).cloned();
        named.unwrap_or_else(|| format!("the {}", spoken(side.as_str())))
    }

    /// As it stands in a table: "Confederates".
    pub fn side_title(&self, side: &SideId) -> String {
        capitalised(self.side_name(side).trim_start_matches("the "))
    }

    /// Each as it was last seen. One that came and went between two views was never seen.
    pub fn piece(&self, id: &PieceId) -> Option<&'a Piece> {
        self.pieces.get(id).copied()
    }

    pub fn name(&self, piece: &PieceId) -> String {
        let from_id = || piece.as_str().split('-').map(capitalised).collect::<Vec<_>>().join(" ");
        self.piece(piece).map_or_else(from_id, |piece| piece.name.clone())
    }

    /// As it stands in a sentence: "the Train", but "Wagon 1".
    pub fn called(&self, piece: &PieceId) -> String {
        self.chronicler.called(self, piece)
    }

    /// A player's pieces stay in the view when they are gone, so one that fought and is in no view was the rules'.
    pub(super) fn side_of_fighter(&self, piece: &PieceId) -> Option<&'a SideId> {
        self.piece(piece).map_or_else(|| self.seatless_side(), |piece| piece.side.as_ref())
    }

    /// The side that an event names, or else that of its piece.
    pub fn side_of<'e>(&'e self, event: &'e Event) -> Option<&'e SideId> {
        if event.side.is_some() {
            return event.side.as_ref();
        }
        let piece = event.piece.as_ref().or(event.pieces.first()).or(event.moves.first().map(|each| &each.piece))?;
        let fought = event.target.is_some() || event.needs.is_some() || event.kind == "killed";
        if fought { self.side_of_fighter(piece) } else { self.piece(piece)?.side.as_ref() }
    }
}
