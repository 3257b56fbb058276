//! A document as one HTML file, which needs no script and fetches nothing.

use sandtable_rules::chronicle::{Block, Column, DataTable, Row};

use super::atlas::Atlas;
use super::{Document, on_one_line};
use crate::Painter;
use crate::looks::Looks;
use crate::markup::escaped;

const STYLE: &str = include_str!("report.css");

pub(super) fn write(document: &Document, painter: &Painter) -> String {
    let mut atlas = Atlas::new(painter);
    let body: String = document.blocks.iter().map(|each| block(each, &painter.looks, &mut atlas) + "\n").collect();
    let (title, byline, definitions) = (text(&document.title), text(&document.byline), atlas.definitions());
    format!(
        r#"<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<link rel="icon" href="data:,"/>
<title>{title}: battle report</title>
<style>{STYLE}</style>
</head>
<body>
<header><p class="kicker">Battle report</p><h1>{title}</h1><p>{byline}</p></header>
<main>
{body}</main>
<footer>Played on Sandtable</footer>
{definitions}
</body>
</html>
"#
    )
}

fn text(plain: &str) -> String {
    escaped(&on_one_line(plain))
}

fn block(block: &Block, looks: &Looks, atlas: &mut Atlas) -> String {
    match block {
        Block::Heading(words) => format!("<h2>{}</h2>", text(words)),
        Block::Subheading(words) => format!("<h3>{}</h3>", text(words)),
        Block::Result(words) => format!(r#"<p class="result">{}</p>"#, text(words)),
        Block::Paragraph(words) => format!("<p>{}</p>", text(words)),
        Block::Headed(head, words) => format!("<p><strong>{}</strong> {}</p>", text(head), text(words)),
        Block::Note(words) => format!(r#"<p class="note">{}</p>"#, text(words)),
        Block::Table(each) => table(each, looks),
        Block::Map(map) => {
            format!("<figure>{}<figcaption>{}</figcaption></figure>", atlas.draw(map), text(&map.caption))
        }
        Block::Code(label, value) => format!("<p><strong>{label}</strong> <code>{}</code></p>", text(value)),
        Block::Link { text: words, url } => format!(r#"<p><a href="{}">{}</a></p>"#, escaped(url), text(words)),
    }
}

/// A wide table scrolls by itself, and takes the focus so that a keyboard can scroll it.
fn table(DataTable { columns, rows }: &DataTable, looks: &Looks) -> String {
    let cell = |tag: &str, column: &Column, words: &str| {
        format!("<{tag}{}>{}</{tag}>", if column.is_numeric { r#" class="number""# } else { "" }, text(words))
    };
    let row = |row: &Row| {
        let total = if row.is_total { r#" class="total""# } else { "" };
        let colour = row.side.as_ref().map(|side| format!(r#" style="--side:{}""#, looks.livery_of(Some(side)).colour));
        let cells: String = columns.iter().zip(&row.cells).map(|(column, words)| cell("td", column, words)).collect();
        format!("<tr{total}{}>{cells}</tr>\n", colour.unwrap_or_default())
    };
    let head: String = columns.iter().map(|column| cell("th", column, &column.title)).collect();
    let body: String = rows.iter().map(row).collect();
    format!(
        r#"<div class="table" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"#
    )
}
