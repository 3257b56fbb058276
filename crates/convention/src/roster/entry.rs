//! A player's name and club, cleaned of what nobody meant to type, and the key by which two spellings are compared.

use sandtable_api::tidy_name;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) club: Option<String>,
}

impl Entry {
    /// An error has the field, `name` or `club`, and what is wrong with it.
    pub(crate) fn new(name: &str, club: Option<&str>) -> Result<Self, (&'static str, String)> {
        let name = checked(name).map_err(|why| ("name", why))?;
        let club = club.filter(|club| !is_no_club(club)).map(checked).transpose().map_err(|why| ("club", why))?;
        Ok(Self { name, club })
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
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The text without the apostrophe that an export adds to stop a spreadsheet from running it as a formula.
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

/// Players who write "none" are not club-mates.
pub(super) fn is_no_club(club: &str) -> bool {
    matches!(match_key(club).as_str(), "" | "-" | "–" | "—" | "n/a" | "none" | "no club")
}

fn checked(text: &str) -> Result<String, String> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err("One of its letters was lost when it was saved or copied. Type it again.".into());
    }
    tidy_name(unguarded(&clean(text)))
}
