//! A turn's events as sentences. The game's chronicler may say which to tell, and how to sum them up.

use sandtable_api::{Event, Importance, Move, SideId};
use sandtable_rules::chronicle::{History, Placing, Sentence, Turn, alike, charges, grouped, losing};

use crate::markup::coord;

/// A turn with fewer sentences than this also has each side's chief move.
const BUSY: usize = 3;

/// Events of one type, to be told together.
struct Passage<'a> {
    placing: Placing,
    side: Option<&'a SideId>,
    events: Vec<&'a Event>,
}

pub(super) fn sentences(battle: &History, turn: &Turn) -> Vec<String> {
    let mut told = tell(battle, turn, &[]);
    if told.len() < BUSY {
        told = tell(battle, turn, &chief_moves(battle, turn));
    }
    if told.is_empty() && turn.number > 0 {
        told.push("Nothing of note happens.".into());
    }
    told
}

fn tell(battle: &History, turn: &Turn, moves: &[&Event]) -> Vec<String> {
    let mut passages: Vec<Passage> = Vec::new();
    for &event in &turn.events {
        let is_chief_move = moves.iter().any(|chief| std::ptr::eq(*chief, event));
        let is_news =
            matches!(battle.chronicler.rate(event), Importance::News | Importance::Major | Importance::Headline);
        let usual = if is_news || is_chief_move { Placing::InOrder } else { Placing::LeftOut };
        let placing = battle.chronicler.placing(turn, event).unwrap_or(usual);
        let reach = match placing {
            Placing::LeftOut => continue,
            Placing::InOrder => 1,
            Placing::Gathered | Placing::GatheredBySide | Placing::First => passages.len(),
        };
        let side = battle.side_of(event).filter(|_| placing == Placing::GatheredBySide);
        let fits = |it: &&mut Passage| (it.placing, it.side, &it.events[0].kind) == (placing, side, &event.kind);
        match passages.iter_mut().rev().take(reach).find(fits) {
            Some(passage) => passage.events.push(event),
            None => passages.push(Passage { placing, side, events: vec![event] }),
        }
    }
    passages.sort_by_key(|passage| passage.placing != Placing::First);
    let mut sentences: Vec<Sentence> = passages.iter().flat_map(|passage| sum_up(battle, &passage.events)).collect();
    sentences.dedup_by(|next, sentence| joined(sentence, next).map(|both| *sentence = both).is_some());
    sentences.into_iter().map(Sentence::written).collect()
}

/// As the game would, or else as suits the types that the engine and the kit tell.
fn sum_up(battle: &History, events: &[&Event]) -> Vec<Sentence> {
    let all_have = |has: fn(&Event) -> bool| events.iter().all(|event| event.piece.is_some() && has(event));
    battle.chronicler.sum_up(battle, events).unwrap_or_else(|| match events[0].kind.as_str() {
        "charge" if all_have(|event| event.target.is_some()) => vec![charges(battle, events)],
        "casualties" if all_have(|event| event.count.is_some()) => vec![losing(battle, events, "figure")],
        "retreat" if all_have(|_| true) => vec![alike(battle, events, "falls back", "fall back")],
        "late" if events.len() > 3 => vec![Sentence::new(format!("Play goes on without {} players.", events.len()))],
        _ => events.iter().copied().map(Sentence::of).collect(),
    })
}

/// Two deeds of one piece, as one sentence.
fn joined(first: &Sentence, second: &Sentence) -> Option<Sentence> {
    let (Sentence::Deed(name, deed), Sentence::Deed(same, sequel)) = (first, second) else { return None };
    (name == same).then(|| Sentence::new(format!("{name} {deed}, and {sequel}.")))
}

/// In hundredths of an inch, as the crow flies.
fn distance(way: &Move) -> u64 {
    let gone = way.path.last().zip(way.path.first()).map(|(to, from)| coord(*to) - coord(*from)).unwrap_or_default();
    (gone.x.hypot(gone.y) * 100.0) as u64
}

/// For each side, the move that shifts the most the farthest, unless that is only a shuffle.
fn chief_moves<'a>(battle: &History, turn: &Turn<'a>) -> Vec<&'a Event> {
    const SHUFFLE: u64 = 500;
    let covered = |event: &&Event| event.moves.iter().map(distance).sum::<u64>();
    let moves = turn.events.iter().copied().filter(|event| event.kind == "move" && covered(event) > SHUFFLE);
    let by_side = grouped(moves.filter_map(|event| Some((battle.side_of(event)?, event))));
    by_side.into_iter().filter_map(|(_, moves)| moves.into_iter().max_by_key(covered)).collect()
}
