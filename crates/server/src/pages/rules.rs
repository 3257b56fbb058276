//! A game's page of the manual as HTML, with an anchor at each rule so that rolls and refusals can link to it.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use rust_embed::Embed;
use sandtable_rules::Catalogue;

use crate::error::{Error, Result};

/// The name under which the rules common to all games are served.
const COMMON: &str = "common";

#[derive(Embed)]
#[folder = "../../docs/rules"]
struct Manual;

/// Each page's name, and its file. A ruleset's file is named after its first scenario.
fn pages(catalogue: Catalogue) -> impl Iterator<Item = (&'static str, String)> {
    let games = catalogue.0.iter().map(|game| (game.ruleset, format!("{}.md", game.scenarios[0].0)));
    games.chain([(COMMON, "README.md".into())])
}

pub(super) fn page(catalogue: Catalogue, name: &str, template: &str) -> Result<String> {
    let file = pages(catalogue).filter(|(each, _)| *each == name).find_map(|(_, file)| Manual::get(&file));
    let markdown = String::from_utf8_lossy(&file.ok_or_else(Error::unknown_route)?.data).into_owned();
    let mut events: Vec<Event> = Parser::new_ext(&markdown, Options::ENABLE_TABLES).collect();
    anchor_rules(&mut events, name);
    relink(&mut events, catalogue);
    let headings = anchor_headings(&mut events);
    let of_level = |wanted| headings.iter().filter(move |(level, ..)| *level == wanted);
    let contents: String =
        of_level(HeadingLevel::H2).map(|(_, id, text)| format!(r##"<li><a href="#{id}">{text}</a></li>"##)).collect();
    let title = of_level(HeadingLevel::H1).next().map_or("Rules", |(.., text)| text);
    let page = template.replace("<!--title-->", title).replace("<!--contents-->", &contents);
    Ok(page.replace("<!--page-->", &to_html(events)))
}

fn to_html<'a>(events: impl IntoIterator<Item = Event<'a>>) -> String {
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    text
}

/// A rule is set out where its id first opens a table's cell or a bracket.
fn anchor_rules(events: &mut [Event], ruleset: &str) {
    let mut anchored = BTreeSet::new();
    for index in 1..events.len() {
        let opens = match &events[index - 1] {
            Event::Text(text) => text.ends_with('('),
            before => *before == Event::Start(Tag::TableCell),
        };
        if let Event::Code(id) = &events[index]
            && opens
            && is_rule(id, ruleset)
            && anchored.insert(id.to_string())
        {
            events[index] = Event::InlineHtml(format!(r#"<code id="{id}">{id}</code>"#).into());
        }
    }
}

fn is_rule(code: &str, ruleset: &str) -> bool {
    let name = code.strip_prefix(ruleset).and_then(|rest| rest.strip_prefix('.'));
    name.is_some_and(|name| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-')))
}

/// Links to other rule pages follow them. Those to files that are not served become plain text.
fn relink(events: &mut [Event], catalogue: Catalogue) {
    let mut is_dropped = false;
    for event in events {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with(['#']) => {
                match pages(catalogue).find(|(_, file)| file == dest_url.as_ref()) {
                    Some((name, _)) => *dest_url = name.into(),
                    None => (*event, is_dropped) = (Event::Text("".into()), true),
                }
            }
            Event::End(TagEnd::Link) if is_dropped => (*event, is_dropped) = (Event::Text("".into()), false),
            _ => {}
        }
    }
}

/// Gives each heading's level, anchor and HTML.
fn anchor_headings(events: &mut [Event]) -> Vec<(HeadingLevel, String, String)> {
    let mut headings = Vec::new();
    for index in 1..events.len() {
        let Event::Text(text) = events[index].clone() else { continue };
        if let Event::Start(Tag::Heading { level, id, .. }) = &mut events[index - 1] {
            let anchor = text
                .to_lowercase()
                .replace(' ', "-")
                .replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "");
            *id = Some(anchor.clone().into());
            headings.push((*level, anchor, to_html([Event::Text(text)])));
        }
    }
    headings
}

#[cfg(test)]
mod tests {
    use sandtable_catalogue::CATALOGUE;

    use super::*;

    #[test]
    fn every_rule_that_a_page_names_and_every_link_within_it_has_an_anchor() {
        for (name, _) in pages(CATALOGUE).filter(|(name, _)| *name != COMMON) {
            let html = page(CATALOGUE, name, "<!--contents--><!--page-->").unwrap();
            let after = |mark, end| html.split(mark).skip(1).filter_map(move |rest: &str| rest.split(end).next());
            let rules = after("<code>", '<').filter(|code| is_rule(code, name));
            let wanted: Vec<&str> = rules.chain(after("href=\"#", '"')).collect();
            assert!(wanted.len() > 10 && !html.contains(".md\""), "{html}");
            for anchor in wanted {
                assert_eq!(html.matches(&format!(" id=\"{anchor}\"")).count(), 1, "{name} #{anchor}");
            }
        }
    }
}
