//! Finds the valid word that is most like a mistaken one.

use std::ops::Range;

use super::words::{Words, key};

/// From this likeness on, a word is taken for a slip.
pub(super) const A_SLIP: f64 = 0.5;
/// The likeness of a name to a part of itself, such as a surname.
const A_PART: f64 = 0.7;
const SHORTEST_PART: usize = 4;
/// These two bound the work of comparing.
const MAX_WORDS_COMPARED: usize = 4;
const MAX_LETTERS_COMPARED: usize = 32;

pub(super) struct Nearest {
    pub(super) word: String,
    /// From 0 to 1.
    pub(super) likeness: f64,
    /// Where the words that are like it end.
    pub(super) end: usize,
}

/// Where a name that begins at `at` could end, if no later than `limit`.
pub(super) fn ends_from(at: usize, limit: usize) -> Range<usize> {
    at + 1..limit.min(at + MAX_WORDS_COMPARED) + 1
}

/// Tries the words from `at` to each of `ends`, since a name may be several.
pub(super) fn nearest(words: &Words, at: usize, ends: Range<usize>, vocabulary: &[String]) -> Option<Nearest> {
    let keys: Vec<String> = vocabulary.iter().map(|word| shortened(key(word))).collect();
    let mut nearest: Option<Nearest> = None;
    for end in ends {
        let typed = shortened(words.key(at..end));
        // A stray number is like no word.
        if !typed.chars().any(char::is_alphabetic) {
            continue;
        }
        for (word, valid) in vocabulary.iter().zip(&keys) {
            if let Some(likeness) = likeness_over(nearest.as_ref().map_or(0.0, |best| best.likeness), &typed, valid) {
                nearest = Some(Nearest { word: word.clone(), likeness, end });
            }
        }
    }
    nearest
}

fn shortened(mut key: String) -> String {
    key.truncate(key.char_indices().nth(MAX_LETTERS_COMPARED).map_or(key.len(), |(end, _)| end));
    key
}

/// The likeness of two keys, if it is more than `best`.
fn likeness_over(best: f64, typed: &str, valid: &str) -> Option<f64> {
    let [one, other] = [typed, valid].map(|key| key.chars().count());
    let after_edits = |edits: usize| 1.0 - edits as f64 / one.max(other) as f64;
    let as_a_part = if one >= SHORTEST_PART && valid.contains(typed) { A_PART } else { 0.0 };
    let may_be_better = after_edits(one.abs_diff(other)) > best;
    let by_edits = if may_be_better { after_edits(strsim::osa_distance(typed, valid)) } else { 0.0 };
    Some(by_edits.max(as_a_part)).filter(|likeness| *likeness > best)
}
