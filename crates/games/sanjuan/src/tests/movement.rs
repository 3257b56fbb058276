//! Moving.

use super::*;

/// `sanjuan.move`
#[test]
fn a_figure_goes_twelve_inches_at_most() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), ("b-2", 60.0, 20.0), SENTRY]);
    game.american(json!([go("b-1", 0.0, 10.0), go("b-2", 55.0, 20.0)]));
    assert_eq!([game.xy("b-1"), game.xy("b-2")], [(48.0, 10.0), (55.0, 20.0)]);
    game.spanish(json!([go("t-1", 0.0, 10.0)]));
    assert_eq!(game.xy("t-1"), (8.0, 10.0));
}

/// `sanjuan.move`
#[test]
fn a_figure_that_moves_does_not_fire_that_turn() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), ("b-2", 60.0, 20.0), SENTRY]);
    game.american(json!([go("b-1", 59.0, 10.0)])).hold_until(1, "american_fire");
    assert_eq!(game.forbids("american", json!({"type": "fire", "piece": "b-1"})), rule::MOVE);
    game.always(rule::AMERICAN_FIRE, 1).american(json!([]));
    game.hold_until(2, "american_fire").american(json!([]));
    let firers: Vec<_> = game.rolls(rule::AMERICAN_FIRE).into_iter().map(|roll| roll.piece.unwrap()).collect();
    assert_eq!(firers, ["b-2", "b-1", "b-2"]);
}

/// `sanjuan.move`
#[test]
fn a_path_is_measured_round_its_corners() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), SENTRY]);
    game.american(json!([{"type": "move", "piece": "b-1", "path": [[60, 18], [40, 18]]}]));
    assert_eq!(game.xy("b-1"), (56.0, 18.0));
}

#[test]
fn a_unit_keeps_its_shape_and_is_told_of_in_one_event() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 57.0, 23.0), ("b-2", 59.0, 25.0), SENTRY]);
    game.american(json!([{"type": "move", "formation": "b", "to": "ford"}]));
    assert_eq!([game.xy("b-1"), game.xy("b-2")], [(49.0, 23.0), (51.0, 25.0)]);
    let [event] = &game.told("move")[..] else { panic!("one event was expected") };
    assert_eq!(
        (event.text.as_str(), event.moves.len()),
        ("The Bs move 2 figures up to 8\" west, ending at the ford.", 2)
    );
}

#[test]
fn a_unit_spreads_into_line_at_the_spacing_given() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 57.0, 23.0), ("b-2", 59.0, 25.0), SENTRY]);
    game.american(json!([{"type": "move", "formation": "b", "to": "ford", "spacing": 3}]));
    assert_eq!([game.xy("b-1"), game.xy("b-2")], [(50.0, 22.0), (50.0, 26.0)]);
}

#[test]
fn a_figure_passes_through_a_friend_but_does_not_stop_on_him() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), ("c-1", 55.0, 10.0), ("c-2", 48.0, 10.0), SENTRY]);
    game.american(json!([go("b-1", 0.0, 10.0)])).assert_near("b-1", 49.0, 10.0);
}

#[test]
fn a_figure_stops_against_an_enemy_in_its_way_and_fights_him() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 26.0, 10.0), SENTRY]);
    game.dice(rule::MELEE, [2, 1]).american(json!([go("b-1", 0.0, 10.0)]));
    game.assert_near("b-1", 21.0, 10.0);
    assert_eq!(game.fates(["t-1"]), ["killed"]);
}

#[test]
fn a_figure_goes_round_the_blockhouse() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 12.0, 36.0), SENTRY]);
    game.american(json!([go("b-1", 4.0, 36.0)]));
    assert_eq!((game.xy("b-1"), game.told("move")[0].moves[0].path.len()), ((4.0, 36.0), 4));
}

#[test]
fn a_figure_sent_off_the_table_stops_at_the_edge() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 66.0, 10.0), SENTRY]);
    assert_eq!(game.american(json!([go("b-1", 900.0, 10.0)])).xy("b-1"), (71.5, 10.0));
}
