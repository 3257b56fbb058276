//! Small pieces of English for events and refusals.

use std::fmt::Display;

/// "1 stand", "3 stands".
pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a, b and c".
pub(crate) fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub(crate) fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// A user's word, quoted back at a length that suits a message.
pub(crate) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < word.len() { "…" } else { "" })
}
