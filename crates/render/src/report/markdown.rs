//! A document as CommonMark with tables.

use sandtable_rules::chronicle::{Block, DataTable, Row};

use super::{Document, on_one_line};

/// Unseen, but it keeps a blog from finding a link, a mention or a template tag, which no backslash does.
const WORD_JOINER: char = '\u{2060}';

pub(super) fn write(document: &Document, game_url: &str) -> String {
    let top = [format!("# {}", text(&document.title)), format!("Battle report · {}", text(&document.byline))];
    let blocks = document.blocks.iter().map(|each| block(each, game_url));
    top.into_iter().chain(blocks).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn block(block: &Block, game_url: &str) -> String {
    match block {
        Block::Heading(words) => format!("## {}", text(words)),
        Block::Subheading(words) => format!("### {}", text(words)),
        Block::Result(words) => format!("> {}", line(words)),
        Block::Paragraph(words) | Block::Note(words) => line(words),
        Block::Headed(head, words) => format!("**{}** {}", text(head), text(words)),
        Block::Table(each) => table(each),
        Block::Map(map) => {
            let (caption, url) = (text(&map.caption), address(&format!("{game_url}/board.png?at={}", map.view.seq)));
            format!("![{caption}]({url})\n\n*{caption}*")
        }
        Block::Code(label, value) => format!("**{label}** `{}`", value.replace(|it: char| !it.is_alphanumeric(), "")),
        Block::Link { text: words, url } => format!("[{}]({})", text(words), address(url)),
    }
}

fn table(DataTable { columns, rows }: &DataTable) -> String {
    let ruled = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |row: &Row| {
        let cell = |words: &String| match row.is_total && !words.is_empty() {
            true => format!("**{}**", text(words)),
            false => text(words),
        };
        ruled(row.cells.iter().map(cell).collect())
    };
    let head = ruled(columns.iter().map(|column| text(&column.title)).collect());
    let rule = ruled(columns.iter().map(|column| if column.is_numeric { "--:" } else { "---" }.into()).collect());
    [head, rule].into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>().join("\n")
}

/// Text that stays text, anywhere but at the start of a line.
fn text(plain: &str) -> String {
    let plain = on_one_line(plain);
    let mut written = String::new();
    for (at, letter) in plain.char_indices().filter(|(_, letter)| !letter.is_control()) {
        let (before, after) = (&plain[..at], &plain[at + letter.len_utf8()..]);
        let ends_www = || before.get(at.saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www"));
        if (letter == '.' && ends_www()) || (letter == ':' && after.starts_with("//")) {
            written.push(WORD_JOINER);
        }
        if r"\`*_[]<>|#&~${}^".contains(letter) {
            written.push('\\');
        }
        written.push(letter);
        if matches!(letter, '@' | '{') {
            written.push(WORD_JOINER);
        }
    }
    written
}

/// Text that starts a line, where "- " or "1. " would start a list.
fn line(plain: &str) -> String {
    let mut written = text(plain);
    let marker = written.find(|letter: char| !letter.is_ascii_digit());
    if let Some(at) = marker.filter(|&at| written[at..].starts_with(['.', ')', '-', '+', '=', ':'])) {
        written.insert(at, '\\');
    }
    written
}

/// A URL that cannot end its link early.
fn address(url: &str) -> String {
    let byte = |byte: u8| match byte.is_ascii_graphic() && !br#"()<>\"`"#.contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    url.bytes().map(byte).collect()
}
