//! Discord's Markdown: keeping text out of it, and cutting text that is in it.

use sandtable_api::Time;

/// A backslash changes only how a mention is drawn, so mentions are broken with this.
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Text that Discord shows as it was written, with no formatting, link, mention or timestamp.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let block_mark = block_mark(line);
        for (at, letter) in line.char_indices() {
            let runs_on = line[at + letter.len_utf8()..].starts_with(|next: char| !next.is_whitespace());
            let is_inline_mark = matches!(letter, '\\' | '*' | '_' | '~' | '|' | '`' | '[' | ']' | '<');
            // A colon that runs on makes a link or an emoji.
            if is_inline_mark || block_mark == Some(at) || (letter == ':' && runs_on) {
                escaped.push('\\');
            }
            escaped.push(letter);
            if letter == '@' {
                escaped.push(ZERO_WIDTH_SPACE);
            }
        }
    }
    escaped
}

/// Where a line has the mark that would make it a heading, a quotation or an item of a list.
fn block_mark(line: &str) -> Option<usize> {
    let words = line.trim_start();
    let after_number = words.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let marks: &[char] = if after_number.len() == words.len() { &['#', '>', '-', '+'] } else { &['.', ')'] };
    after_number.starts_with(marks).then_some(line.len() - after_number.len())
}

/// Discord does not say what it takes for a character. UTF-16 units are never fewer than code points, so are safe.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// At most `most` characters, ending in "…" if any are lost. It never parts a backslash from what that escapes.
pub fn clip(text: &str, most: usize) -> String {
    if length(text) <= most {
        return text.into();
    }
    let Some(mut room) = most.checked_sub(1) else { return String::new() };
    let fits = |letter: &char| room.checked_sub(letter.len_utf16()).map(|left| room = left).is_some();
    let mut kept: String = text.chars().take_while(fits).collect();
    if kept.chars().rev().take_while(|&letter| letter == '\\').count() % 2 == 1 {
        kept.pop();
    }
    kept + "…"
}

/// Each reader sees it as a time from now, such as "in 3 hours".
pub fn timestamp(time: Time) -> String {
    format!("<t:{}:R>", time.as_millis().div_euclid(1000))
}

/// Text that can be copied as it stands. Nothing can be escaped in code, so backticks are dropped.
pub fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', ""))
}
