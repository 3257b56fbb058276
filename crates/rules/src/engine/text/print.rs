//! Writes an order as a line that reads back as the same order.

use sandtable_api::{Order, Point};
use serde::Deserialize;
use serde_json::{Value, json};

use super::grammar::{Holds, Kind, Term, spaced};
use super::is_too_long;
use super::parse::{Language, Parser};
use super::words::{bracketed, lines};
use crate::prose::counted;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// As a person would write it.
    Plain,
    /// For a scenario whose ids could be taken for something else, such as a place called `12` or `in line`.
    Exact,
}

impl Language {
    /// `order` must be tidy. Nothing comes of one that names a thing unknown to the seat.
    pub fn print(&self, order: &Order) -> Option<String> {
        let order = json!(order);
        let reads_back = |line: &String| self.read_back(line).is_some_and(|read| read == order);
        [Style::Plain, Style::Exact].into_iter().find_map(|style| self.write(&order, style).filter(reads_back))
    }

    fn read_back(&self, text: &str) -> Option<Value> {
        let line = lines(text).next().filter(|line| line.text == text && !is_too_long(line))?;
        Parser::new(self, line.text).order().ok()
    }

    fn write(&self, order: &Value, style: Style) -> Option<String> {
        let verb = self.verbs.iter().find(|verb| order["type"] == verb.kind())?;
        let mut words = vec![self.subject(order, style)?, spaced(verb.kind())];
        for term in verb.terms {
            let Some(value) = order.get(term.field) else { continue };
            words.push(spaced(if style == Style::Plain { term.usual_lead() } else { term.field }));
            words.push(written(term, value, style)?);
        }
        words.retain(|word| !word.is_empty());
        Some(words.join(" "))
    }

    fn subject(&self, order: &Value, style: Style) -> Option<String> {
        let (field, id) = ["piece", "formation"].into_iter().find_map(|field| Some((field, order[field].as_str()?)))?;
        Some(match style {
            Style::Exact => format!("{field} {}", bracketed(id)),
            Style::Plain if field == "formation" && self.names.with_id(id, &[Kind::Piece]).is_some() => {
                format!("{field} {id}")
            }
            Style::Plain => id.into(),
        })
    }
}

fn written(term: &Term, value: &Value, style: Style) -> Option<String> {
    Some(match (value, term.holds) {
        (Value::Array(items), _) => {
            items.iter().map(|item| written(term, item, style)).collect::<Option<Vec<_>>>()?.join(", ")
        }
        (Value::Object(_), _) => Point::deserialize(value).ok()?.to_string(),
        (Value::String(word), Holds::Word(_)) => spaced(word),
        (Value::String(id), _) if style == Style::Exact => bracketed(id),
        (Value::String(id), _) => id.clone(),
        (Value::Number(count), Holds::Count(Some(noun))) => counted(count.as_u64()?.try_into().ok()?, noun),
        (Value::Number(number), _) => number.as_f64()?.to_string(),
        (Value::Bool(_) | Value::Null, _) => String::new(),
    })
}
