//! The sequence of play, the Gatling guns' arrival, and victory.

use super::*;

fn winner(game: &Game) -> Option<String> {
    Some(game.view("").result?.winner?.to_string())
}

const ON_BOTH_HILLS: [(&str, f64, f64); 2] = [("b-1", 15.0, 10.0), ("c-1", 15.0, 40.0)];

/// `sanjuan.sequence`
#[test]
fn both_sides_move_then_the_spanish_fire_and_shell_and_the_americans_fire() {
    let mut game = new_game();
    game.always(rule::SPANISH_FIRE, 1).always(rule::AMERICAN_FIRE, 1).always(rule::MACHINE_GUN, 1);
    game.american(json!([])).spanish(json!([]));
    for (phase, seat) in [
        ("american_move", "american"),
        ("spanish_move", "spanish"),
        ("spanish_fire", "spanish"),
        ("artillery", "spanish"),
        ("american_fire", "american"),
    ] {
        assert_eq!((game.phase(), game.game.waiting_for()), ((1, phase.into()), vec![seat.into()]));
        game.orders(seat, if phase == "artillery" { json!([{"type": "hold", "piece": "battery"}]) } else { json!([]) });
    }
    let turns: Vec<_> = game.told("turn").into_iter().map(|event| event.turn).collect();
    assert_eq!((game.phase(), turns), ((2, "american_move".into()), vec![Some(1), Some(2)]));
}

/// `sanjuan.sequence`
#[test]
fn a_phase_in_which_nobody_can_act_is_played_through() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), SENTRY]);
    game.figure("t-1").condition.pinned = true;
    assert_eq!(game.american(json!([go("b-1", 50.0, 10.0)])).phase(), (1, "artillery".into()));
    assert_eq!(game.spanish(json!([{"type": "hold", "piece": "battery"}])).phase(), (2, "american_move".into()));
}

/// `sanjuan.gatlings`
#[test]
fn the_gatlings_come_on_at_the_american_edge_on_turn_four_and_first_fire_on_turn_five() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), SENTRY]);
    let fire = json!({"type": "fire", "formation": "gatlings"});
    game.hold_until(3, "american_move");
    assert_eq!(game.forbids("american", go("gatling-1", 60.0, 20.0)), rule::GATLINGS);
    game.hold_until(4, "american_move");
    assert_eq!([game.xy("gatling-1"), game.xy("gatling-2")], [(71.25, 20.0), (71.25, 28.0)]);
    assert_eq!(game.hold_until(4, "american_fire").forbids("american", fire.clone()), rule::MOVE);
    assert_eq!(game.hold_until(5, "american_fire").check("american", json!([fire])).errors, []);
}

/// `sanjuan.victory`
#[test]
fn the_americans_win_when_a_turn_ends_with_both_hills_cleared_and_held() {
    let mut game = table(Phase::AmericanMove, &[&ON_BOTH_HILLS[..], &[("t-1", 10.0, 24.0)]].concat());
    assert_eq!(winner(game.hold_until(1, "american_fire")), None);
    assert_eq!(winner(game.hold_until(1, "over")).unwrap(), "american");
}

/// `sanjuan.victory`
#[test]
fn the_spanish_win_at_the_limit_with_a_man_on_a_summit_or_in_the_blockhouse() {
    for (x, y) in [(5.0, 5.0), INSIDE[0]] {
        let mut game = table(Phase::AmericanMove, &[&ON_BOTH_HILLS[..], &[("t-1", x, y)]].concat());
        assert_eq!(winner(game.hold_until(6, "over")).unwrap(), "spanish");
    }
}

/// `sanjuan.victory`
#[test]
fn an_empty_hill_is_not_taken() {
    let mut game = table(Phase::AmericanMove, &ON_BOTH_HILLS[..1]);
    let result = game.hold_until(6, "over").view("").result.unwrap();
    assert_eq!(result.text, "The Spanish win: time runs out with no American on South Hill.");
}
