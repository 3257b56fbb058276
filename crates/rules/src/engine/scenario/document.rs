//! A scenario file as TOML, with the place in the text of every key and value.

use toml::de::{DeTable, DeValue};

use super::mistake::{MAX_LISTED, Mistake, MistakeAt, USE_A_POINT};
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
        let remark = |error: &toml::de::Error| MistakeAt {
            offset: error.span().map_or(0, |span| span.start),
            detail: error.message().replace('\n', "; "),
        };
        let (lines, mut mistakes) =
            (text.lines().collect::<Vec<_>>(), document.on_lines(errors.iter().map(remark).collect()));
        let written = |mistake: &Mistake| lines.get(mistake.line - 1).copied().unwrap_or_default();
        // One slip sets off complaints about the rest of its line, and an unclosed bracket about every later one.
        mistakes.dedup_by_key(|mistake| mistake.line);
        let first = mistakes[0].line;
        mistakes.retain(|mistake| mistake.line == first || is_broken_alone(written(mistake)));
        for mistake in &mut mistakes {
            if let Some(fix) = likely_fix(written(mistake)) {
                mistake.detail = format!("{}; {fix}", mistake.detail);
            }
        }
        Err(abridged(mistakes))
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

    pub(super) fn mistakes(&self, remarks: Vec<MistakeAt>) -> Vec<Mistake> {
        abridged(self.on_lines(remarks))
    }

    fn on_lines(&self, mut remarks: Vec<MistakeAt>) -> Vec<Mistake> {
        remarks.sort_by_key(|remark| remark.offset);
        let line_ends: Vec<usize> = self.text.match_indices('\n').map(|(offset, _)| offset).collect();
        let on_line =
            |MistakeAt { offset, detail }| Mistake { line: 1 + line_ends.partition_point(|end| *end < offset), detail };
        remarks.into_iter().map(on_line).collect()
    }
}

fn opens_as_many_as_it_closes(line: &str) -> bool {
    line.matches(['[', '{']).count() == line.matches([']', '}']).count()
}

/// Whether a line would be wrong wherever it stood: among keys, or in a list.
fn is_broken_alone(line: &str) -> bool {
    opens_as_many_as_it_closes(line)
        && DeTable::parse(line).is_err()
        && DeTable::parse(&format!("list = [\n{line}\n]")).is_err()
}

fn likely_fix(line: &str) -> Option<&'static str> {
    let has_decimal_comma = |value: &str| {
        let halves = value.trim_start().split_once(',');
        halves.is_some_and(|(whole, rest)| whole.parse::<i64>().is_ok() && rest.starts_with(char::is_numeric))
    };
    Some(match line {
        _ if line.contains(['“', '”']) => "put text in straight quotes, not the curly ones of a word processor",
        _ if line.contains('\u{a0}') => "type this line's spaces again, since one is a no-break space",
        _ if line.matches('"').count() % 2 == 1 => "close the quotes on this line",
        _ if line.contains("= (") => "write a point in square brackets, such as [12, 30.5]",
        _ if line.split('=').skip(1).any(has_decimal_comma) => USE_A_POINT,
        _ if !is_broken_alone(line) => "look here and above for a bracket left open, a missing comma or a repeated key",
        _ => return None,
    })
}

fn abridged(mut mistakes: Vec<Mistake>) -> Vec<Mistake> {
    let rest = mistakes.split_off(mistakes.len().min(MAX_LISTED));
    mistakes.extend(rest.first().map(|next| Mistake {
        line: next.line,
        detail: format!("{} from here on; mend those above to see more", counted(rest.len() as u32, "more mistake")),
    }));
    mistakes
}
