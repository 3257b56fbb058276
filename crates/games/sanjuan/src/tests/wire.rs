//! Wire and gaps. The wire's eastern edge is at x = 30.25.

use super::*;

const FAR_SENTRY: (&str, f64, f64) = ("t-1", 5.0, 5.0);

fn gaps(game: &Game) -> Vec<(Point, f64)> {
    let gaps = game.pieces().into_values().filter(|piece| piece.kind == "gap");
    gaps.map(|gap| (gap.centre().unwrap(), gap.width.as_inches())).collect()
}

/// `sanjuan.wire`
#[test]
fn wire_ends_a_move_and_crossing_it_next_turn_leaves_a_two_inch_gap() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 34.0, 24.0), FAR_SENTRY]);
    game.american(json!([go("b-1", 0.0, 24.0)])).assert_near("b-1", 30.75, 24.0);
    assert_eq!(gaps(&game), []);
    game.hold_until(2, "american_move").american(json!([go("b-1", 0.0, 24.0)])).assert_near("b-1", 18.75, 24.0);
    assert_eq!(gaps(&game), [(Point::at(30, 24), 2.0)]);
}

/// `sanjuan.wire`
#[test]
fn a_gap_is_usable_at_once_but_only_within_its_width() {
    let figures = [("c-1", 30.75, 24.0), ("b-1", 36.0, 24.9), ("b-2", 36.0, 22.8), FAR_SENTRY];
    let mut game = table(Phase::AmericanMove, &figures);
    let straight = |piece, y| json!({"type": "move", "piece": piece, "path": [[35.0, y], [0.0, y]]});
    game.american(json!([straight("b-1", 24.9), straight("b-2", 22.8), go("c-1", 0.0, 24.0)]));
    game.assert_near("b-1", 24.0, 24.9);
    game.assert_near("b-2", 30.75, 22.8);
    assert_eq!(gaps(&game).len(), 1);
}

/// `sanjuan.wire`
#[test]
fn a_figure_turns_aside_for_a_gap_only_if_that_gets_it_farther() {
    let figures = [("c-1", 30.75, 24.0), ("b-1", 33.0, 21.0), ("b-2", 33.0, 44.0), FAR_SENTRY];
    let mut game = table(Phase::AmericanMove, &figures);
    game.american(json!([go("b-1", 25.0, 21.0), go("b-2", 25.0, 44.0), go("c-1", 0.0, 24.0)]));
    game.assert_near("b-1", 25.0, 21.0);
    game.assert_near("b-2", 30.75, 44.0);
}

/// `sanjuan.wire`
#[test]
fn a_gun_needs_a_gap() {
    let mut game = table(Phase::AmericanMove, &[("machine-gun-1", 31.0, 20.0), ("b-1", 30.75, 24.0), FAR_SENTRY]);
    game.american(json!([go("machine-gun-1", 27.0, 20.0)])).assert_near("machine-gun-1", 31.0, 20.0);
    game.hold_until(2, "american_move").american(json!([go("machine-gun-1", 27.0, 20.0), go("b-1", 0.0, 24.0)]));
    game.assert_near("machine-gun-1", 27.0, 20.0);
    assert_eq!(gaps(&game), [(Point::at(30, 24), 2.0)]);
}

/// `sanjuan.wire`
#[test]
fn the_spanish_pass_their_own_wire_and_leave_no_gap() {
    let mut game = table(Phase::SpanishMove, &[("t-1", 25.0, 10.0), ("b-1", 60.0, 24.0)]);
    assert_eq!(game.spanish(json!([go("t-1", 35.0, 10.0)])).xy("t-1"), (35.0, 10.0));
    assert_eq!(gaps(&game), []);
}
