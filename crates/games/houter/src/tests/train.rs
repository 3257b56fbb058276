//! Driving the train.

use super::*;

/// `houter.train-start`
#[test]
fn from_rest_the_train_holds_or_moves_a_d6() {
    let mut game = table([]);
    game.play([order("train", "hold")]).play([]);
    assert_eq!(game.spot("train"), (10.0, 10.0));
    game.dice("houter.train-start", [4]).play([order("train", "move")]);
    assert_eq!((game.spot("train"), game.speed()), ((14.0, 10.0), 4.0));
    assert_eq!(game.last_roll("houter.train-start"), "1D6: speed");
}

/// `houter.train-start`
#[test]
fn the_train_keeps_its_direction_until_it_stops() {
    let mut game = table([]);
    game.dice("houter.train-start", [1, 3]).dice("houter.train-speed", [1]);
    game.play([drive("accelerate").with("reverse", true)]).play([drive("accelerate")]);
    assert_eq!(game.spot("train"), (7.0, 10.0));
    game.play([drive("stop")]).play([drive("accelerate")]);
    assert_eq!(game.spot("train"), (10.0, 10.0));
    assert_eq!(game.refuses(drive("steady").with("reverse", true)), "houter.train-start");
}

/// `houter.train-start`
#[test]
fn the_train_halts_at_the_buffer() {
    let mut game = table([]);
    game.dice("houter.train-start", [6]).play([drive("accelerate").with("reverse", true)]);
    assert_eq!((game.spot("train"), game.speed(), game.status("train")), ((5.0, 10.0), 0.0, String::new()));
}

/// `houter.train-start`
#[test]
fn the_train_takes_the_branch_that_it_was_given_turns_before() {
    let mut game = table([]);
    game.at_speed(24).play([drive("steady").with("branch", "south")]).play([]);
    // 30" to the junction, 10" round the curve and 8" due south.
    assert_eq!(game.spot("train"), (46.0, 26.0));
    assert_eq!(game.refuses(drive("steady").with("branch", "east")), "houter.train-start");

    let mut game = table([]);
    game.at_speed(24).wait_for_turn(3);
    assert_eq!(game.spot("train"), (58.0, 10.0));
}

/// `houter.train-start`
#[test]
fn a_train_at_rest_can_only_start_and_only_along_its_rails() {
    let mut game = table([]);
    for order in [go("train", 30, 10), drive("steady"), drive("brake"), drive("accelerate").with("branch", "west")] {
        assert_eq!(game.refuses(order), "houter.train-start");
    }
}

/// `houter.train-speed`
#[test]
fn a_moving_train_adds_a_d6_or_holds_its_speed() {
    let mut game = table([]);
    game.at_speed(3).dice("houter.train-speed", [5]).play([drive("accelerate")]);
    assert_eq!((game.spot("train").0, game.speed()), (18.0, 8.0));
    assert_eq!(game.last_roll("houter.train-speed"), "1D6: speed");
    game.play([drive("steady")]).play([]);
    assert_eq!((game.spot("train").0, game.speed()), (34.0, 8.0));
    assert_eq!(game.refuses(order("train", "hold")), "houter.train-speed");
}

/// `houter.train-speed`
#[test]
fn acceleration_stops_at_24() {
    let mut game = table([]);
    game.at_speed(21).dice("houter.train-speed", [6]).play([drive("accelerate")]);
    assert_eq!((game.spot("train").0, game.speed()), (34.0, 24.0));
}

/// `houter.train-speed`
#[test]
fn the_train_passes_through_friends() {
    let mut game = table([line("reb").at(20, 10)]);
    game.at_speed(20).play([]);
    assert_eq!((game.spot("train").0, game.piece("reb").figures), (30.0, Some(16)));
}

/// `houter.train-overspeed`
#[test]
fn each_inch_over_top_speed_is_a_fifth_of_a_chance_of_failure() {
    let rows = [
        (1, 20, "1D100 needs 21: fails"),
        (1, 21, "1D100 needs 21: holds"),
        (2, 40, "1D100 needs 41: fails"),
        (3, 61, "1D100 needs 61: holds"),
        (4, 81, "1D100 needs 81: holds"),
        (5, 100, "1D100 needs 101: fails"),
    ];
    for (over, die, roll) in rows {
        let mut game = table([]);
        game.at_speed(24).dice("houter.train-speed", [over]).dice("houter.train-overspeed", [die]);
        assert_eq!(game.play([drive("overspeed")]).last_roll("houter.train-overspeed"), roll);
    }
}

/// `houter.train-overspeed`
#[test]
fn a_failed_train_moves_half_its_speed_and_never_again() {
    let mut game = table([]);
    game.at_speed(26).dice("houter.train-overspeed", [41, 40]).play([]);
    assert_eq!(game.spot("train").0, 36.0);
    game.play([]).play([]);
    assert_eq!((game.spot("train").0, game.speed(), game.status("train").as_str()), (49.0, 0.0, "failed"));
    assert_eq!(game.refuses(drive("accelerate")), "houter.train-overspeed");
}

/// `houter.train-overspeed`
#[test]
fn a_failed_train_stops_at_the_edge_with_its_cargo() {
    let mut game = table([]);
    game.stow("train", 30).at_speed(26).dice("houter.train-overspeed", [99, 99, 1]).wait_for_turn(4);
    assert_eq!((game.spot("train").0, game.score(CONFEDERATE)), (69.0, 0));
}

/// `houter.train-overspeed`
#[test]
fn a_reckless_driver_wrecks_the_engine_by_ordinary_orders() {
    let mut game = before_deployment(&scenario("", &[]));
    game.play([order("train", "deploy").with("to", [5, 10])]).play([]);
    game.always("houter.train-start", 6).always("houter.train-speed", 6).dice("houter.train-overspeed", [100]);
    for throttle in ["accelerate", "accelerate", "accelerate", "accelerate", "overspeed"] {
        game.play([drive(throttle)]);
    }
    assert_eq!(game.last_roll("houter.train-overspeed"), "1D100 needs 121: fails");
    game.wait_for_turn(9);
    assert_eq!(game.status("train"), "failed");
    assert!(game.view(UNION).result.is_some());
}

/// `houter.train-brake`
#[test]
fn braking_halves_the_speed_rounding_up_and_then_the_train_may_stop() {
    let mut game = table([]);
    game.at_speed(19).play([drive("brake")]);
    assert_eq!((game.spot("train").0, game.speed()), (20.0, 10.0));
    assert_eq!(game.refuses(drive("stop")), "houter.train-brake");
    game.play([drive("brake")]);
    assert_eq!((game.spot("train").0, game.speed()), (25.0, 5.0));
    for order in [drive("brake"), drive("stop").with("distance", 10.01), drive("steady").with("distance", 2)] {
        assert_eq!(game.refuses(order), "houter.train-brake");
    }
}

/// `houter.train-brake`
#[test]
fn the_last_move_is_any_distance_from_0_to_10() {
    for (speed, distance) in [(9, 0.0), (9, 3.5), (1, 10.0)] {
        let mut game = table([]);
        game.at_speed(speed).play([drive("stop").with("distance", distance)]).play([]);
        assert_eq!((game.spot("train").0, game.speed()), (10.0 + distance, 0.0));
    }
}
