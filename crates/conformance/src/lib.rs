//! What every game must do, tried on simulated games of its scenarios. It names no game: each calls [`conformance!`].
//!
//! | Variable | Meaning |
//! |---|---|
//! | `SANDTABLE_TEST_GAMES` | Games of each case, in place of the quick default |
//! | `SANDTABLE_TEST_SEED` | The first seed, 1 by default |

#![allow(clippy::unwrap_used, reason = "all of this is tests, which fail by panicking")]

pub mod art;
mod cases;
pub mod corrections;
pub mod files;
pub mod fuzz;
pub mod large;
pub mod loader;
pub mod manual;
pub mod promises;
mod suite;
pub mod text;
pub mod twins;
pub mod views;

pub use cases::{Played, against_a_veteran, examine_games, matchup, seeds};
pub use large::Enlarger;
pub use sandtable_bots::{Matchup, Simulation, suggest};
pub use suite::Suite;
pub use twins::Secret;

/// Declares a game's [`Suite`] as `SUITE`, and every test of it. Any of its fields may follow the game's module:
///
/// ```text
/// sandtable_conformance::conformance!(MODULE, markers: &["smoke"], max_path: 20);
/// ```
#[macro_export]
macro_rules! conformance {
    ($module:path $(, $field:ident: $value:expr)* $(,)?) => {
        static SUITE: $crate::Suite = $crate::Suite {
            $($field: $value,)*
            ..$crate::Suite::new(::sandtable_rules::Catalogue(&[&$module]), env!("CARGO_MANIFEST_DIR"))
        };
        $($crate::conformance!(@given $field);)*
        $crate::conformance!(@test art, the_module_lists_every_file_of_its_art_and_controls);
        $crate::conformance!(@test art, every_piece_has_a_look_whose_symbols_exist);
        $crate::conformance!(@test corrections, a_corrected_game_keeps_every_promise);
        $crate::conformance!(@test files, the_built_in_scenarios_pass_their_checks);
        $crate::conformance!(@test files, the_committed_schema_is_current);
        $crate::conformance!(@test files, the_manual_names_every_key_and_word_of_a_scenario);
        $crate::conformance!(@test files, a_formation_or_a_piece_has_a_name_of_1_to_80_plain_characters);
        $crate::conformance!(@test fuzz, no_orders_break_the_rules);
        $crate::conformance!(@test loader, whatever_passes_the_check_is_played_to_the_end_at_random);
        $crate::conformance!(@test loader, whatever_passes_the_check_is_played_to_the_end_by_the_recruit_and_the_veteran);
        $crate::conformance!(@test loader, a_file_with_many_mistakes_or_garbled_text_is_refused_by_line_or_else_plays);
        $crate::conformance!(@test manual, every_roll_on_a_page_happens_in_simulated_games);
        $crate::conformance!(@test manual, every_rule_on_a_page_has_a_test_that_names_it);
        $crate::conformance!(@test promises, every_game_keeps_every_promise);
        $crate::conformance!(@test promises, a_game_in_which_nobody_gives_an_order_still_ends);
        $crate::conformance!(@test promises, the_game_has_a_recruit);
        $crate::conformance!(@test text, the_page_has_the_form_and_fields_of_every_order_and_examples_that_read);
        $crate::conformance!(@test text::fuzz, no_text_breaks_the_parser);
        $crate::conformance!(@test text::in_play, every_order_that_is_given_or_offered_reads_back_from_its_text);
        $crate::conformance!(@test text::printing, every_type_field_and_word_of_an_order_prints_plainly_and_reads_back);
        $crate::conformance!(@test views, short_views_give_the_whole_patch_when_seats_change_or_the_game_is_conceded);
    };
    (@given secrets) => {
        $crate::conformance!(@test corrections, a_correction_gives_away_no_secret);
        $crate::conformance!(@test twins, twins_that_differ_in_a_secret_look_the_same_until_the_rules_reveal_it);
    };
    (@given games_against_random) => {
        $crate::conformance!(@test promises, a_veteran_beats_random_with_either_side);
    };
    (@given max_path) => {
        $crate::conformance!(@test fuzz, a_path_with_one_point_too_many_is_told_the_limit);
    };
    (@given enlarge) => {
        $crate::conformance!(@test large, a_scenario_ten_times_the_size_plays);
    };
    (@given $other:ident) => {};
    (@test $($path:ident)::+, $name:ident) => {
        #[test]
        fn $name() {
            $crate::$($path)::+::$name(&SUITE);
        }
    };
}
