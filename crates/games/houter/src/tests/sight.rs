//! The range bands and lines of sight that a player is shown.

use sandtable_api::{Sight, Standpoint};
use sandtable_rules::ground::encloses;

use super::*;

fn bands_at(sight: &Sight, x: f64, y: f64) -> Vec<&str> {
    let covering = sight.zones.iter().filter(|zone| encloses(&zone.outline, Point::at(x, y)));
    covering.map(|zone| zone.text.as_str()).collect()
}

fn verdicts(sight: &Sight) -> Vec<(&str, bool, &str)> {
    sight.lines.iter().map(|line| (line.target.as_str(), line.clear, line.text.as_str())).collect()
}

/// `houter.fire`
#[test]
fn a_rifles_bands_are_2_5_and_12_inches_within_45_degrees_of_its_front() {
    // The front edge lies along y = 40, from x = 22 to 26.
    let sight = table([line("fed").at(24, 40.375)]).sight(UNION, "fed", &Standpoint::default());
    assert_eq!(bands_at(&sight, 24.0, 38.1), ["Long, 12\"", "Normal, 5\"", "Close, 2\""]);
    assert_eq!([37.9, 35.1, 34.9, 28.1, 27.9].map(|y| bands_at(&sight, 24.0, y).len()), [2, 2, 1, 1, 0]);
    assert_eq!([31.8, 32.2].map(|x| bands_at(&sight, x, 34.0).len()), [1, 0]);
}

/// `houter.fire`
#[test]
fn the_bands_end_2_inches_into_woods_and_each_line_says_what_is_in_its_way() {
    let units = [line("fed").at(24, 40.375), line("hidden").at(24, 31), line("beside").at(34, 41)];
    let game = table_with(&area("woods", [18.0, 32.0, 30.0, 36.0]), units);
    let sight = game.sight(UNION, "fed", &Standpoint::default());
    assert_eq!([34.2, 33.8].map(|y| bands_at(&sight, 24.0, y).len()), [1, 0]);
    assert_eq!(verdicts(&sight), [("beside", false, "Outside its arc"), ("hidden", false, "Out of sight")]);

    // At long range, -3, into a flank, +3.
    let turned = game.sight(UNION, "fed", &Standpoint { facing: Some(Facing::EAST), ..Standpoint::default() });
    assert_eq!(verdicts(&turned)[1], ("beside", true, "Firepower 16, +0"));
}

/// `houter.fire`
#[test]
fn a_limbered_gun_has_bands_only_if_it_is_supposed_to_be_unlimbered() {
    let game = table([gun("fed", "limbered").at(24, 40)]);
    assert_eq!(game.sight(UNION, "fed", &Standpoint::default()), Sight::default());
    let ready = game.sight(UNION, "fed", &Standpoint { shape: Some("unlimbered".into()), ..Standpoint::default() });
    assert_eq!(bands_at(&ready, 24.0, 35.0), ["Long shot, 32\"", "Shot, 14\"", "Canister, 5\""]);
}
