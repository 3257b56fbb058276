//! The story: chapters of a turn or a few, each with its map.

use sandtable_api::View;
use sandtable_rules::chronicle::{Block, History, MapFigure, Turn};

use super::telling;

/// A longer game has several turns to a chapter.
const MOST_CHAPTERS: usize = 20;
const PARAGRAPH_LENGTH: usize = 420;

pub(super) fn blocks<'a>(battle: &History<'a>) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::Heading("The battle".into())];
    for turns in chapters(&battle.turns) {
        let (first, last) = (&turns[0], &turns[turns.len() - 1]);
        blocks.push(Block::Subheading(match (first.number, last.number) {
            (0, _) => "Setting up".into(),
            (first, last) if first == last => format!("Turn {first}"),
            (first, last) if first + 1 == last => format!("Turns {first} and {last}"),
            (first, last) => format!("Turns {first} to {last}"),
        }));
        for turn in turns {
            let mut paragraphs = paragraphs(telling::sentences(battle, turn)).into_iter();
            if turns.len() > 1 {
                blocks.extend(paragraphs.next().map(|text| Block::Headed(format!("Turn {}.", turn.number), text)));
            }
            blocks.extend(paragraphs.map(Block::Paragraph));
        }
        let view = battle.view_after(last);
        let events = turns.iter().flat_map(|turn| turn.events.iter().copied()).collect();
        blocks.push(Block::Map(MapFigure { view, events, caption: caption(battle, last, view) }));
    }
    blocks
}

/// A chapter can end only where a step does, since there is no view of anything between.
fn chapters<'b, 'a>(turns: &'b [Turn<'a>]) -> Vec<&'b [Turn<'a>]> {
    let (setting_up, mut rest) = turns.split_at(1);
    let shortest = rest.len().div_ceil(MOST_CHAPTERS);
    let mut chapters = vec![setting_up];
    while !rest.is_empty() {
        let length = (shortest..rest.len()).find(|&next| rest[next].ends_at != rest[next - 1].ends_at);
        let (chapter, later) = rest.split_at(length.unwrap_or(rest.len()));
        chapters.push(chapter);
        rest = later;
    }
    chapters
}

/// Of much the same length, so that none is a stray sentence.
fn paragraphs(sentences: Vec<String>) -> Vec<String> {
    let length: usize = sentences.iter().map(String::len).sum();
    let share = length / length.div_ceil(PARAGRAPH_LENGTH).max(1);
    let mut paragraphs: Vec<String> = Vec::new();
    let mut written = 0;
    for sentence in sentences {
        let has_room = written + sentence.len() / 2 <= share * paragraphs.len();
        written += sentence.len();
        match paragraphs.last_mut().filter(|_| has_room) {
            Some(paragraph) => *paragraph += &format!(" {sentence}"),
            None => paragraphs.push(sentence),
        }
    }
    paragraphs
}

fn caption(battle: &History, turn: &Turn, view: &View) -> String {
    let when = match turn.number {
        0 => return "The table at the start.".into(),
        number if number == battle.last.turn => "The table at the end".into(),
        number => format!("After turn {number}"),
    };
    let score = |side| Some(format!("{} {}", battle.side_title(side), view.score.get(side)?));
    format!("{when}. Score: {}.", battle.sides().into_iter().filter_map(score).collect::<Vec<_>>().join(", "))
}
