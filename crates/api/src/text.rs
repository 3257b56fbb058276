//! The limits on what people type: names, and messages such as chat and reasons.

use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, GraphemeExtend};

/// A person's, a club's or a game's name, trimmed, or what is wrong with it.
pub fn tidy_name(name: &str) -> Result<String, String> {
    let name = tidy_stored_name(name)?;
    if is_blank(&name) {
        return Err("A name needs something that can be seen, and this one has only invisible characters.".into());
    }
    Ok(name)
}

/// As [`tidy_name`], for a name that may come from a record or a stored scenario. Release 0.1.0 stored blank ones.
pub fn tidy_stored_name(name: &str) -> Result<String, String> {
    tidy(name, "name", 80)
}

/// Whether text has nothing visible in it. Accents do not count, since they have no letter to go on.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|letter| {
        letter.is_whitespace()
            || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter)
            || CodePointSetData::new::<GraphemeExtend>().contains(letter)
            // Drawn as nothing, though Unicode does not list them: the empty Braille cell, annotation and object
            // marks, and the null notehead.
            || matches!(letter, '\u{2800}' | '\u{fff9}'..='\u{fffc}' | '\u{1d159}')
    })
}

/// A line of chat, an announcement or a reason, trimmed, or what is wrong with it.
pub fn tidy_message(message: &str) -> Result<String, String> {
    tidy(message, "message", 500)
}

fn tidy(text: &str, what: &str, max_length: usize) -> Result<String, String> {
    // Line separators and direction overrides garble the text around them, as control characters do.
    let garbles =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.chars().any(garbles) {
        return Err(format!("A {what} cannot have control characters, such as line breaks or tabs. Remove them."));
    }
    let text = text.trim();
    match text.chars().count() {
        length if (1..=max_length).contains(&length) => Ok(text.into()),
        length => Err(format!("A {what} has 1 to {max_length} characters, and this one has {length}.")),
    }
}
