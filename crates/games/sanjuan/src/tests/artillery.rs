//! Shells. The thrower stands at (−12, 24), and a ball strays 5% of the throw a pip in range and 2% in line.

use super::*;

fn shell(marks: Value) -> Value {
    json!({"type": "shell", "piece": "battery", "at": marks})
}

fn true_throws(figures: &[(&str, f64, f64)]) -> Game {
    let mut game = table(Phase::Artillery, figures);
    game.dice(rule::ARTILLERY_RANGE, [3, 4].repeat(3)).dice(rule::ARTILLERY_LINE, [3, 4].repeat(3));
    game
}

/// `sanjuan.artillery`
#[test]
fn one_to_three_stuns_and_four_to_six_kills() {
    for die in 1..=6 {
        let (outcome, fate) = if die <= 3 { ("pin", "pinned") } else { ("kill", "killed") };
        let mut game = true_throws(&[("b-1", 50.0, 24.0), ("c-1", 70.0, 5.0), SENTRY]);
        game.dice(rule::ARTILLERY, [die]).spanish(json!([shell(json!(["ford"]))]));
        assert_eq!((game.outcomes(rule::ARTILLERY), game.fates(["b-1"])), (vec![outcome.into()], [fate]));
    }
}

/// `sanjuan.artillery`
#[test]
fn a_burst_reaches_three_inches_to_the_edge_of_a_base() {
    let mut game = true_throws(&[("b-1", 53.5, 24.0), ("b-2", 46.49, 24.0), SENTRY]);
    game.always(rule::ARTILLERY, 6).spanish(json!([shell(json!(["ford"]))]));
    assert_eq!(game.fates(["b-1", "b-2"]), ["killed", "standing"]);
}

/// `sanjuan.artillery`
#[test]
fn a_figure_rolls_once_for_each_ball_while_it_lives() {
    let mut game = true_throws(&[("b-1", 50.0, 24.0), ("c-1", 70.0, 5.0), SENTRY]);
    game.dice(rule::ARTILLERY, [1, 4]).spanish(json!([shell(json!(["ford", "ford", "ford"]))]));
    assert_eq!(game.outcomes(rule::ARTILLERY), ["pin", "kill"]);
}

/// `sanjuan.artillery`
#[test]
fn a_ball_scatters_in_proportion_to_the_throw_and_may_leave_the_table() {
    let mut game = table(Phase::Artillery, &[("b-1", 70.0, 5.0), SENTRY]);
    game.dice(rule::ARTILLERY_RANGE, [4, 5, 4, 5, 6, 6]).dice(rule::ARTILLERY_LINE, [2, 3, 4, 5, 3, 4]);
    game.spanish(json!([shell(json!([[13, 24], [38, 24], [68, 24]]))]));
    let landings: Vec<_> = game.told("shell").into_iter().map(|event| event.point).collect();
    assert_eq!(landings, [Some(Point::at(15.5, 23)), Some(Point::at(43, 26)), None]);
    assert_eq!(game.outcomes(rule::ARTILLERY_LINE), ["left", "right", "true"]);
}

/// `sanjuan.artillery`
#[test]
fn a_short_shell_hits_the_spanish_even_in_the_blockhouse() {
    let mut game = table(Phase::Artillery, &[("b-1", 16.0, 40.0), ("s-1", INSIDE[0].0, INSIDE[0].1)]);
    game.dice(rule::ARTILLERY_RANGE, [1, 1]).dice(rule::ARTILLERY_LINE, [3, 4]).dice(rule::ARTILLERY, [4]);
    game.spanish(json!([shell(json!(["b-1"]))]));
    assert_eq!(game.fates(["b-1", "s-1"]), ["standing", "killed"]);
    assert!(game.told("shell")[0].text.contains("its own side's Esses"));
}

/// `sanjuan.artillery`
#[test]
fn the_battery_has_three_balls_and_aims_on_the_table() {
    let mut game = table(Phase::Artillery, &[("b-1", 70.0, 5.0), SENTRY]);
    for order in [
        shell(json!(["ford", "ford", "ford", "ford"])),
        shell(json!([])),
        shell(json!([[73, 5]])),
        shell(json!(["havana"])),
        json!({"type": "shell", "piece": "t-1", "at": ["ford"]}),
    ] {
        assert_eq!(game.forbids("spanish", order), rule::ARTILLERY);
    }
}

#[test]
fn with_no_order_the_battery_aims_at_crowds_that_are_clear_of_its_own_men() {
    let crowd = [("b-1", 50.0, 24.0), ("b-2", 50.0, 25.0), ("a-1", 60.0, 40.0), ("c-1", 23.0, 10.0), SENTRY];
    let mut game = true_throws(&crowd);
    game.always(rule::ARTILLERY, 1).spanish(json!([]));
    let marks: Vec<_> = game.told("shell").into_iter().map(|event| event.point.unwrap()).collect();
    assert_eq!(marks, [Point::at(50, 24), Point::at(60, 40), Point::at(50, 24)]);
}
