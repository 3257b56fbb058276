//! The battle report of a finished game. It is built once as a document, and written out as HTML or Markdown.

mod atlas;
mod dice;
mod html;
mod losses;
mod markdown;
mod odds;
mod opening;
mod story;
mod telling;
#[cfg(test)]
mod tests;

use sandtable_api::{Importance, Input, Record, RecordedStep, Seq, View};
use sandtable_rules::Scenario;
use sandtable_rules::chronicle::{self, Block, History};

use crate::Painter;

/// A finished game, to be written up. It is made from the record and the views alone, and never runs the rules.
pub struct Report<'a> {
    pub scenario: &'a Scenario,
    pub record: &'a Record,
    /// The umpire's view at each of [`Report::moments`]. Writing a report with none panics.
    pub views: &'a [View],
    /// Such as `https://host/v1/games/ID`.
    pub game_url: &'a str,
}

impl Report<'_> {
    /// Whether it reads anything of a step. Its record need not have the others, which may be very many.
    pub fn needs(step: &RecordedStep) -> bool {
        matches!(step.input, Input::Create { .. } | Input::Join { .. } | Input::Rename { .. })
            || step.events.iter().any(|event| !matches!(event.importance(), Importance::Chatter | Importance::Notice))
    }

    /// The steps whose views it needs, in order: the first, each that ends a turn, and the last.
    pub fn moments(record: &Record) -> Vec<Seq> {
        let first = record.steps.first().map(|step| step.seq);
        let mut moments: Vec<Seq> =
            first.into_iter().chain(chronicle::turns(record).iter().map(|turn| turn.ends_at)).collect();
        moments.dedup();
        moments
    }

    /// One file, with its maps and style inside it and no script.
    pub fn html(&self) -> String {
        html::write(&self.document(), &Painter::new(self.scenario))
    }

    /// CommonMark with tables. Its maps are links to the server's pictures, which show no secrets.
    pub fn markdown(&self) -> String {
        markdown::write(&self.document(), self.game_url)
    }

    fn document(&self) -> Document<'_> {
        let battle = History::new(self.scenario, self.record, self.views);
        let sections = [
            opening::blocks(&battle),
            story::blocks(&battle),
            losses::blocks(&battle),
            battle.chronicler.sections(&battle),
            dice::blocks(&battle),
            dice::proof(&self.record.dice, self.game_url),
        ];
        Document {
            title: opening::title(&battle),
            byline: opening::byline(&battle),
            blocks: sections.into_iter().flatten().collect(),
        }
    }
}

/// What a report says, in no particular markup.
struct Document<'a> {
    title: String,
    byline: String,
    blocks: Vec<Block<'a>>,
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
