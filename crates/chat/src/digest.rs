//! A turn's events as one message.

use std::cmp::Reverse;

use sandtable_api::{Event, Importance};

use crate::markup::{clip, escape, length};

const BOLD: &str = "**";

struct Line {
    /// Its place in the story.
    place: usize,
    importance: Importance,
    text: String,
}

/// The events in order, escaped, one to a line and in at most `most` characters. A new turn and the result are in bold.
///
/// Chatter and cues are left out, so the digest may be empty. If the rest is too long the least important goes, and a last line
/// says how much. Whatever is passed is told: for a channel, pass only public events.
pub fn digest(events: &[Event], most: usize) -> String {
    let line = |(place, event): (usize, &Event)| {
        let (importance, text) = (event.importance(), escape(event.text.trim()));
        (importance > Importance::Cue && !text.is_empty()).then_some(Line { place, importance, text })
    };
    let mut lines: Vec<Line> = events.iter().enumerate().filter_map(line).collect();
    if lines.iter().map(Line::room).sum::<usize>() <= most.saturating_add(1) {
        return lines.iter().map(Line::marked_up).collect::<Vec<_>>().join("\n");
    }

    let all = lines.len();
    let mut room = most.saturating_sub(length(&left_out(all.max(2))));
    // Some of the misses would tell a reader no more than none.
    lines.retain(|line| line.importance > Importance::Detail);
    lines.sort_by_key(|line| Reverse(line.importance));
    if let Some(chief) = lines.first_mut() {
        let marks = chief.room() - length(&chief.text);
        chief.text = clip(&chief.text, room.saturating_sub(marks).max(1));
    }
    let fits = |line: &Line| room.checked_sub(line.room()).map(|left| room = left).is_some();
    let mut kept: Vec<Line> = lines.into_iter().take_while(fits).collect();
    kept.sort_by_key(|line| line.place);

    let note = (kept.len() < all).then(|| left_out(all - kept.len())).filter(|note| length(note) <= most);
    kept.iter().map(Line::marked_up).chain(note).collect::<Vec<_>>().join("\n")
}

impl Line {
    fn marked_up(&self) -> String {
        match self.importance {
            Importance::Headline => format!("{BOLD}{}{BOLD}", self.text),
            _ => self.text.clone(),
        }
    }

    /// With its line break.
    fn room(&self) -> usize {
        length(&self.marked_up()) + 1
    }
}

/// In small print.
fn left_out(count: usize) -> String {
    match count {
        1 => "-# 1 lesser event is left out.".into(),
        _ => format!("-# {count} lesser events are left out."),
    }
}
