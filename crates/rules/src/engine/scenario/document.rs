//! A scenario file as TOML, with the place in the text of every key and value.

use toml::de::{DeTable, DeValue};

use super::mistake::{MOST_LISTED, Mistake, Remark};
use crate::prose::counted;

pub(super) struct Document<'a> {
    text: &'a str,
    root: DeTable<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Vec<Mistake>> {
        let (root, errors) = DeTable::parse_recoverable(text);
        let document = Self { text, root: root.into_inner() };
        if errors.is_empty() {
            return Ok(document);
        }
        let remark = |error: &toml::de::Error| Remark {
            offset: error.span().map_or(0, |span| span.start),
            detail: error.message().replace('\n', "; "),
        };
        // One slip sets off several complaints about the rest of its line.
        let mut mistakes = document.on_lines(errors.iter().map(remark).collect());
        mistakes.dedup_by_key(|mistake| mistake.line);
        let mut mistakes = abridged(mistakes);
        for Mistake { line, detail } in mistakes.iter_mut().take(MOST_LISTED) {
            if text.lines().nth(*line - 1).is_some_and(|written| written.contains(['“', '”', '‘', '’'])) {
                detail.push_str("; put text in straight quotes, not the curly ones of a word processor");
            }
        }
        Err(mistakes)
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    pub(super) fn root(&self) -> &DeTable<'a> {
        &self.root
    }

    pub(super) fn format(&self) -> Option<u32> {
        self.value("format")?.as_integer()?.as_str().parse().ok()
    }

    pub(super) fn ruleset(&self) -> Option<&str> {
        self.value("ruleset")?.as_str()
    }

    fn value(&self, key: &str) -> Option<&DeValue<'a>> {
        self.root.get(key).map(|value| value.get_ref())
    }

    /// The first line, if the file has no such key at its top.
    pub(super) fn line_of_key(&self, key: &str) -> usize {
        let offset = self.root.get(key).map_or(0, |value| value.span().start);
        1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
    }

    pub(super) fn mistakes(&self, remarks: Vec<Remark>) -> Vec<Mistake> {
        abridged(self.on_lines(remarks))
    }

    fn on_lines(&self, mut remarks: Vec<Remark>) -> Vec<Mistake> {
        remarks.sort_by_key(|remark| remark.offset);
        let line_ends: Vec<usize> = self.text.match_indices('\n').map(|(offset, _)| offset).collect();
        let on_line =
            |Remark { offset, detail }| Mistake { line: 1 + line_ends.partition_point(|end| *end < offset), detail };
        remarks.into_iter().map(on_line).collect()
    }
}

fn abridged(mut mistakes: Vec<Mistake>) -> Vec<Mistake> {
    let rest = mistakes.split_off(mistakes.len().min(MOST_LISTED));
    mistakes.extend(rest.first().map(|next| Mistake {
        line: next.line,
        detail: format!("{} from here on; mend those above to see more", counted(rest.len() as u32, "more mistake")),
    }));
    mistakes
}
