//! Small pieces of English for events and refusals.

use std::fmt::Display;

/// "1 stand", "3 stands".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// For the start of a sentence, where a figure looks wrong: "eight", but "21".
pub fn in_words(count: usize) -> String {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen twenty";
    WORDS.split(' ').nth(count).map_or_else(|| count.to_string(), Into::into)
}

pub fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// A word of a ruleset's, such as `broken_down` or `melee-spirit`, as it is said.
pub fn spoken(word: &str) -> String {
    word.replace(['_', '-', '.'], " ")
}

/// "45 seconds", "1 minute and 30 seconds", "2 days and 12 hours": the two largest units, rounded down.
pub fn lasting(seconds: u32) -> String {
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    let units = [(hours / 24, "day"), (hours % 24, "hour"), (minutes % 60, "minute"), (seconds % 60, "second")];
    let largest = units.into_iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
    if seconds == 0 { "a moment".into() } else { all_of(largest.map(|(count, unit)| counted(count, unit))) }
}

/// "a, b and c".
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    capitalised + letters.as_str()
}

/// A user's word, quoted back at a length that suits a message.
pub fn quoted(word: &str) -> String {
    quoted_up_to(40, word)
}

pub fn quoted_up_to(characters: usize, text: &str) -> String {
    let shown: String = text.chars().take(characters).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}
