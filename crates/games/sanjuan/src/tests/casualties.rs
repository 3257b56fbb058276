//! Where a volley's results fall.

use super::*;

/// A Spaniard of one unit for each die, firing at `targets`.
fn volley(dice: &[u32], targets: &[(&str, f64, f64)], pinned: &[&str]) -> Game {
    let firers = [SENTRY, ("t-2", 20.0, 12.0), ("t-3", 20.0, 14.0)];
    let mut game = table(Phase::SpanishFire, &[&firers[..dice.len()], targets].concat());
    for id in pinned {
        game.figure(id).condition.pinned = true;
    }
    game.dice(rule::SPANISH_FIRE, dice.iter().copied()).spanish(json!([]));
    game
}

const FILE: [(&str, f64, f64); 3] = [("b-1", 54.0, 10.0), ("b-2", 52.0, 10.0), ("b-3", 50.0, 10.0)];

/// `sanjuan.casualties`
#[test]
fn kills_fall_first_and_then_pins_on_the_nearest() {
    assert_eq!(volley(&[5, 6], &FILE, &[]).fates(["b-3", "b-2", "b-1"]), ["killed", "pinned", "standing"]);
}

/// `sanjuan.casualties`
#[test]
fn a_pin_passes_over_a_pinned_figure_but_a_kill_does_not() {
    assert_eq!(volley(&[5], &FILE, &["b-3"]).fates(["b-3", "b-2", "b-1"]), ["pinned", "pinned", "standing"]);
    assert_eq!(volley(&[6], &FILE, &["b-3"]).fates(["b-3", "b-2", "b-1"]), ["killed", "standing", "standing"]);
}

/// `sanjuan.casualties`
#[test]
fn a_tie_for_nearest_goes_to_the_lowest_id() {
    let game = volley(&[6], &[("b-2", 50.0, 8.0), ("b-1", 50.0, 12.0)], &[]);
    assert_eq!(game.fates(["b-1", "b-2"]), ["killed", "standing"]);
}

/// `sanjuan.casualties`
#[test]
fn a_gun_is_one_figure_and_surplus_results_are_lost() {
    let game = volley(&[6, 6, 5], &[("machine-gun-1", 40.0, 10.0), ("b-1", 42.0, 10.0)], &[]);
    assert_eq!(game.fates(["machine-gun-1", "b-1"]), ["killed", "standing"]);
    assert_eq!(
        game.told("fire")[0].text,
        "The Tees fire 3 rifles at the Colts: 1 killed (Machine gun 1). None of them is left."
    );
}

/// `sanjuan.casualties`
#[test]
fn figures_in_the_blockhouse_are_hit_last_and_only_pinned() {
    let [(x, first), (_, second), _] = INSIDE;
    for (sixes, fates) in [(1, ["pinned", "standing", "standing"]), (4, ["killed", "pinned", "pinned"])] {
        let figures = [("s-3", 3.0, 30.0), ("s-1", x, first), ("s-2", x, second), ("gatling-1", 60.0, 36.0)];
        let mut game = table(Phase::AmericanFire, &figures);
        game.dice(rule::GATLING, vec![6; sixes]).always(rule::GATLING, 1).american(json!([]));
        assert_eq!(game.fates(["s-3", "s-1", "s-2"]), fates);
    }
}
