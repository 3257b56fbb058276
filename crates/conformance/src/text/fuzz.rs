//! Mangled orders and garbage: nothing panics, errors stay small, and whatever is read can be printed again.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable_api::Time;
use sandtable_rules::Game;
use sandtable_rules::engine::Language;
use serde_json::json;

use super::rows;
use crate::Suite;
use crate::cases::opening;

const TEXTS_A_GAME: u64 = 60;
const LINES_A_TEXT: usize = 15;
const LONGEST_DETAIL: usize = 2_000;
#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    " ", ";", "\n", "\r", ",", "(", ")", "<", ">", "<>", "<%ff%>", "\"", "'", "’", "```", ".", "1.", "-", "−", "+", "_", "\0",
    "\u{202e}", "\u{301}", "İ", "ß", "ﷺ", "½", "٣", "👍", " the ", " to ", " in ", " and ", " at ", " via ", " piece ",
    " formation ", " 0 ", " -0 ", " 1e9 ", " NaN ", " inf ", " 4294967296 ", " 99999999999999999999999 ", " 10000.004 ",
];

fn mangled(examples: &[&str], rng: &mut ChaCha8Rng) -> String {
    let start = if rng.random_ratio(1, 8) { "" } else { examples.choose(rng).unwrap() };
    let mut letters: Vec<char> = start.chars().collect();
    for _ in 0..rng.random_range(1..=if start.is_empty() { 12 } else { 3 }) {
        let at = rng.random_range(0..=letters.len());
        let until = rng.random_range(at..=letters.len().min(at + 6));
        let new: String = match rng.random_range(0..7) {
            0 => String::new(),
            1 => letters[at..until].iter().rev().collect(),
            2 => letters[at..until].iter().collect::<String>().repeat(rng.random_range(2..200)),
            3 => rng.random::<char>().into(),
            4 => format!(" {} ", examples.choose(rng).unwrap().split(' ').collect::<Vec<_>>().choose(rng).unwrap()),
            _ => SCRAPS.choose(rng).unwrap().to_string(),
        };
        letters.splice(at..if rng.random() { until } else { at }, new.chars());
    }
    letters.into_iter().collect()
}

pub fn no_text_breaks_the_parser(suite: &Suite) {
    let texts = std::env::var("SANDTABLE_TEST_GAMES").map_or(TEXTS_A_GAME, |number| number.parse().unwrap());
    let (page, game, now) = (suite.page(), opening(&suite.scenarios()[0]), Time::default());
    let examples: Vec<&str> = rows(&page).into_iter().flat_map(|row| row.examples).collect();
    assert!(!examples.is_empty(), "the page has no examples of orders");
    let seat = &game.waiting_for()[0];
    let (prompt, language) = (game.prompt(seat).unwrap().id, game.language(seat, now).unwrap());
    let (mut read, mut refused) = (0, 0);
    for seed in 0..texts {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let text = (0..LINES_A_TEXT).map(|_| mangled(&examples, rng)).collect::<Vec<_>>().join("\n");
        println!("seed {seed}");
        let lines: Vec<_> = language.read_each(&text).collect();
        let count = lines.len();
        if count > Game::MAX_ORDERS {
            continue;
        }
        let errors = game.check_text(seat, &prompt, &text, now).unwrap().errors;
        assert!(errors.len() <= count, "{errors:?}");
        for error in &errors {
            let is_small = error.detail.len() < LONGEST_DETAIL && !error.detail.contains(char::is_control);
            assert!(is_small && error.pointer == "/text" && error.detail.starts_with("Line "), "{error:?}");
        }
        refused += errors.len();
        for order in lines.into_iter().flatten() {
            // A list of hundreds of items may grow past the limit when it is spaced out.
            let is_short = json!(order).to_string().len() < Language::LONGEST_ORDER / 2;
            match language.print(&order) {
                Some(line) => assert_eq!(super::read(&language, &line), json!([order])),
                None => assert!(!is_short, "{order:?} cannot be printed"),
            }
            read += 1;
        }
    }
    assert!(read > texts / 2 && refused as u64 > texts, "{read} were read and {refused} refused");
}
