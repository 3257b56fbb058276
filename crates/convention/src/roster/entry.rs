//! A player's name and club, cleaned of what nobody meant to type, and the key by which two spellings are compared.

use sandtable_api::{is_blank, tidy_name};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) club: Option<String>,
}

/// The field, `name` or `club`, and what is wrong with it.
type Fault = (&'static str, String);

impl Entry {
    pub(crate) fn new(name: &str, club: Option<&str>) -> Result<Self, Fault> {
        Ok(Self { name: checked_name(name)?, club: checked_club(club)? })
    }
}

/// The same for two spellings that differ only in case, spacing, Unicode form or style of apostrophe.
pub(crate) fn match_key(text: &str) -> String {
    let apostrophe = |letter| if "‘’‛ʼʻ`´′".contains(letter) { '\'' } else { letter };
    let plain: String = clean(text).chars().filter(|letter| !JOINERS.contains(letter)).map(apostrophe).nfkd().collect();
    // By way of capitals, ß meets SS and ς meets σ. The Turkish İ leaves a dot behind.
    let folded = plain.to_lowercase().to_uppercase().to_lowercase().replace("i\u{307}", "i");
    // A space between letters is kept, since Li Nan is not Lin An.
    let stops = ['.', ',', '-', '\''];
    let mut key = String::new();
    for word in folded.split_whitespace() {
        if !key.is_empty() && !key.ends_with(stops) && !word.starts_with(stops) {
            key.push(' ');
        }
        key.extend(word.nfc());
    }
    key
}

/// Unseen, but part of the spelling inside a Persian or Indic word.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Composed, with single spaces and nothing unseen. A line break inside it stays, as it may part two players.
pub(super) fn clean(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    let unseen = |letter: &char| {
        matches!(letter, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
            || matches!(letter, '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}')
    };
    let seen: String = text.chars().filter(|letter| !unseen(letter)).nfc().collect();
    let words = seen.trim().split(is_space).map(|word| word.trim_matches(JOINERS));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// White space that does not end a line.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(crate) fn checked_name(name: &str) -> Result<String, Fault> {
    let name = clean(name);
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(("name", "One of its letters was lost when it was saved or copied. Type it again.".into()));
    }
    // An export adds an apostrophe to stop a spreadsheet from running a name as a formula.
    let unguarded = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    tidy_name(unguarded.unwrap_or(&name)).map_err(|why| ("name", why))
}

/// Players who write "none" are not club-mates.
pub(crate) fn checked_club(club: Option<&str>) -> Result<Option<String>, Fault> {
    let is_none =
        |club| is_blank(club) || ["-", "–", "—", "n/a", "none", "no club"].contains(&match_key(club).as_str());
    club.filter(|club| !is_none(club)).map(checked_name).transpose().map_err(|(_, why)| ("club", why))
}
