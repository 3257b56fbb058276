//! Lines of fire.

use super::*;

/// `c-1` stands between `b-1` and the north hill's defender, and `d-1` between `a-1` and the south hill's.
/// `d-2` moves to `scout` on the north hill.
fn screened(screen: &str, scout: f64) -> Game {
    let north = [SENTRY, (screen, 40.0, 10.0), ("b-1", 60.0, 10.0), ("d-2", 26.0, 18.0)];
    let south = [("s-3", 20.0, 36.0), ("d-1", 40.0, 36.0), ("a-1", 60.0, 36.0)];
    let mut game = table(Phase::AmericanMove, &[&north[..], &south].concat());
    game.american(json!([go("d-2", scout, 18.0)]));
    game
}

const IN_THE_TRENCH: f64 = 21.25;

fn refusals(game: &Game, seat: &str, piece: &str, target: &str) -> Vec<String> {
    let errors = game.check(seat, json!([{"type": "fire", "piece": piece, "target": target}])).errors;
    errors.into_iter().map(|error| error.rule.unwrap().to_string()).collect()
}

/// `sanjuan.sight`
#[test]
fn everyone_fires_over_other_heads_until_the_trenches_are_reached() {
    let mut game = screened("c-1", 22.0);
    assert!(refusals(game.hold_until(1, "spanish_fire"), "spanish", "t-1", "b").is_empty());
    assert!(refusals(game.hold_until(1, "american_fire"), "american", "b-1", "t").is_empty());
}

/// `sanjuan.sight`
#[test]
fn then_a_shot_at_or_from_that_hill_needs_a_clear_line() {
    let mut game = screened("c-1", IN_THE_TRENCH);
    assert_eq!(refusals(game.hold_until(1, "spanish_fire"), "spanish", "t-1", "b"), [rule::SIGHT]);
    assert_eq!(refusals(game.hold_until(1, "american_fire"), "american", "b-1", "t"), [rule::SIGHT]);
    assert!(refusals(&game, "american", "a-1", "s").is_empty(), "the other hill is not affected");
}

/// `sanjuan.sight`
#[test]
fn a_firers_own_unit_is_never_in_the_way() {
    let mut game = screened("b-2", IN_THE_TRENCH);
    assert!(refusals(game.hold_until(1, "american_fire"), "american", "b-1", "t").is_empty());
}

/// `sanjuan.sight`
#[test]
fn a_hidden_figure_is_not_hit_though_it_is_the_nearest() {
    let figures = [SENTRY, ("c-1", 25.0, 10.0), ("b-1", 40.0, 10.0), ("b-2", 50.0, 30.0)];
    let mut game = table(Phase::SpanishFire, &figures);
    game.state().reached.insert(0);
    game.dice(rule::SPANISH_FIRE, [6]).spanish(json!([{"type": "fire", "formation": "t", "target": "b"}]));
    assert_eq!(game.fates(["b-1", "b-2"]), ["standing", "killed"]);
}

/// `sanjuan.sight`
#[test]
fn a_figure_at_the_trenches_is_on_the_hill_though_short_of_the_summit() {
    let figures = [("b-1", IN_THE_TRENCH, 10.0), ("c-1", 20.6, 24.0), ("s-3", 20.0, 36.0)];
    for (phase, seat, piece, target) in
        [(Phase::AmericanFire, "american", "b-1", "s"), (Phase::SpanishFire, "spanish", "s-3", "b")]
    {
        let mut game = table(phase, &figures);
        game.state().reached.insert(0);
        assert_eq!(refusals(&game, seat, piece, target), [rule::SIGHT], "{seat}");
    }
}
