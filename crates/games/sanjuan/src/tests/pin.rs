//! How long a pin lasts.

use super::*;

/// Two a side on turn 2, so that every phase is asked for. The figures numbered 1 are nearest to the enemy.
fn turn_two(phase: Phase) -> Game {
    let mut game = table(phase, &[("b-1", 28.0, 10.0), ("b-2", 60.0, 10.0), SENTRY, ("t-2", 5.0, 10.0)]);
    game.state().turn = 2;
    game
}

fn fire(piece: &str) -> Value {
    json!({"type": "fire", "piece": piece})
}

fn american_pinned_on_turn_two() -> Game {
    let mut game = turn_two(Phase::SpanishFire);
    game.dice(rule::SPANISH_FIRE, [5, 1]).spanish(json!([]));
    game
}

/// `sanjuan.pin`
#[test]
fn an_american_misses_that_turns_fire_and_the_next_move_and_then_may_fire() {
    let mut game = american_pinned_on_turn_two();
    assert_eq!(game.hold_until(2, "american_fire").forbids("american", fire("b-1")), rule::PIN);
    assert_eq!(game.hold_until(3, "american_move").forbids("american", go("b-1", 25.0, 5.0)), rule::PIN);
    assert_eq!(game.hold_until(3, "american_fire").check("american", json!([fire("b-1")])).errors, []);
}

/// `sanjuan.pin`
#[test]
fn a_spaniard_misses_the_next_turns_move_and_fire() {
    let mut game = turn_two(Phase::AmericanFire);
    game.dice(rule::AMERICAN_FIRE, [6, 1]).american(json!([]));
    assert_eq!(game.hold_until(3, "spanish_move").forbids("spanish", go("t-1", 15.0, 5.0)), rule::PIN);
    assert_eq!(game.hold_until(3, "spanish_fire").forbids("spanish", fire("t-1")), rule::PIN);
    assert_eq!(game.hold_until(4, "spanish_move").check("spanish", json!([go("t-1", 15.0, 5.0)])).errors, []);
}

/// `sanjuan.pin`
#[test]
fn a_new_pin_starts_the_count_again() {
    let mut game = american_pinned_on_turn_two();
    game.hold_until(3, "spanish_fire").dice(rule::SPANISH_FIRE, [5, 1]).spanish(json!([]));
    assert_eq!(game.hold_until(3, "american_fire").forbids("american", fire("b-1")), rule::PIN);
    assert_eq!(game.hold_until(4, "american_move").forbids("american", go("b-1", 25.0, 5.0)), rule::PIN);
}

/// `sanjuan.pin`
#[test]
fn a_figure_fights_as_pinned_throughout_the_turn_in_which_it_misses_its_move() {
    for (turn, outcomes) in [(3, &["won", "lost"][..]), (4, &["tied", "tied", "lost", "won"])] {
        let mut game = american_pinned_on_turn_two();
        game.hold_until(turn, "spanish_move").dice(rule::MELEE, [3, 3, 1, 6]);
        game.spanish(json!([{"type": "charge", "piece": "t-1", "target": "b-1"}]));
        assert_eq!(game.outcomes(rule::MELEE), outcomes);
    }
}

#[test]
fn a_unit_moves_off_without_its_pinned_figures() {
    let mut game = american_pinned_on_turn_two();
    game.hold_until(3, "american_move").american(json!([{"type": "move", "formation": "b", "to": [55, 10]}]));
    assert_eq!([game.xy("b-1"), game.xy("b-2")], [(28.0, 10.0), (55.0, 10.0)]);
}
