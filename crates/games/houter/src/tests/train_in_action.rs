//! The train under fire, charged, and running into the enemy.

use super::*;

/// A gun hits the train once, after it has run 8" with 10 cargo. The dice are for the hit table.
fn hit_with(totals: &[u32]) -> Game {
    let mut game = table([gun("fed", "unlimbered").at(18, 20)]);
    game.stow("train", 10).at_speed(8).dice("houter.fire", [2, 2]);
    game.dice("houter.train-hit", totals.iter().flat_map(|&total| two_dice(total)));
    game.always("houter.train-hit.cargo", 4)
        .always("houter.train-hit.speed", 3)
        .always("houter.train-hit.top-speed", 5);
    game.play([]);
    game.unit("fed").facing = Facing::SOUTH;
    game
}

/// `houter.train-target`
#[test]
fn guns_fire_at_the_train_at_plus_3_less_1_for_each_full_5_of_speed() {
    let rows = [(0, "train+3"), (4, "train+3"), (5, "train+3 train_speed-1"), (24, "train+3 train_speed-4")];
    for (speed, modifiers) in rows {
        let mut game = table([gun("fed", "unlimbered").at(10, 20)]);
        game.at_speed(speed).always("houter.fire", 1).dice("houter.train-hit", [3, 4, 3, 4]);
        assert_eq!(game.play([fire("fed", "train")]).modifiers("fed", "houter.fire"), modifiers);
    }
}

/// `houter.train-target`
#[test]
fn only_a_gun_on_the_rails_rakes_the_train() {
    for (y, modifiers) in [(10.0, "flank+3 train+3"), (11.5, "train+3")] {
        let mut game = table([gun("fed", "unlimbered").at(24.0, y).facing(270)]);
        game.always("houter.fire", 1).dice("houter.train-hit", [3, 4, 3, 4]);
        assert_eq!(game.play([fire("fed", "train")]).modifiers("fed", "houter.fire"), modifiers);
    }
}

/// `houter.train-hit`
#[test]
fn the_hit_table() {
    // The totals, the outcome, then the speed, top speed, cargo and status that it leaves.
    let rows = [
        ([3, 11], "coal_car", 8.0, 24, 10, "coal_car_hit"),
        ([4, 10], "cargo", 8.0, 24, 6, ""),
        ([5, 9], "moderate", 5.0, 19, 10, ""),
        ([6, 8], "minor", 5.0, 24, 10, ""),
    ];
    for (totals, outcome, speed, top_speed, cargo, status) in rows {
        for game in totals.map(|total| hit_with(&[total])) {
            assert_eq!(game.last_roll("houter.train-hit"), format!("2D6: {outcome}"));
            assert_eq!((game.speed(), game.cargo("train"), game.status("train").as_str()), (speed, cargo, status));
            assert_eq!(game.piece("train").top_speed, Some(Length::inches(top_speed)));
        }
    }
}

/// `houter.train-hit`
#[test]
fn a_2_or_a_12_blows_up_the_train_and_its_cargo() {
    for game in [hit_with(&[2]), hit_with(&[12])] {
        assert_eq!(game.outcomes("houter.train-hit"), ["explodes"]);
        assert_eq!((game.status("train").as_str(), game.speed()), ("destroyed", 0.0));
        assert_eq!((game.score(CONFEDERATE), game.score(UNION)), (0, 0));
    }
}

/// `houter.train-hit`
#[test]
fn a_7_is_rolled_again_and_a_second_bounces_off() {
    assert_eq!(hit_with(&[7, 4]).outcomes("houter.train-hit"), ["reroll", "cargo"]);
    let game = hit_with(&[7, 7]);
    assert_eq!(game.outcomes("houter.train-hit"), ["reroll", "bounces"]);
    assert_eq!((game.speed(), game.cargo("train")), (8.0, 10));
}

/// `houter.train-hit`
#[test]
fn engine_damage_stops_acceleration_for_one_turn() {
    for mut game in [hit_with(&[5]), hit_with(&[6])] {
        assert_eq!(game.refuses(drive("accelerate")), "houter.train-hit");
        assert!(game.play([order("train", "move")]).allows(drive("accelerate")));
        assert_eq!(game.speed(), 5.0);
    }
}

/// `houter.train-hit`
#[test]
fn with_its_coal_car_hit_the_train_runs_down_and_never_starts_again() {
    let mut game = hit_with(&[3]);
    assert_eq!(game.refuses(drive("accelerate")), "houter.train-hit");
    game.dice("houter.train-hit.coal", [5, 6]).play([]);
    assert_eq!((game.spot("train").0, game.speed()), (21.0, 3.0));
    game.play([]).play([]);
    assert_eq!((game.spot("train").0, game.speed()), (21.0, 0.0));
    assert_eq!(game.refuses(drive("accelerate")), "houter.train-hit");
}

/// `houter.train-hit`
#[test]
fn speed_and_cargo_stop_at_0() {
    let mut game = table([gun("fed", "unlimbered").at(10, 20)]);
    game.stow("train", 2).at_speed(2).dice("houter.fire", [4, 4]).dice("houter.train-hit", [2, 2, 3, 3]);
    game.dice("houter.train-hit.cargo", [6]).dice("houter.train-hit.speed", [6]).play([fire("fed", "train")]);
    assert_eq!((game.spot("train").0, game.speed(), game.cargo("train")), (10.0, 0.0, 0));
}

/// `houter.train-overspeed`
#[test]
fn overspeed_is_tested_against_the_top_speed_that_damage_has_left() {
    let mut game = hit_with(&[5]);
    game.at_speed(21).dice("houter.train-overspeed", [41]).play([]);
    assert_eq!(game.last_roll("houter.train-overspeed"), "1D100 needs 41: holds");
}

/// `houter.train-assault`
#[test]
fn small_arms_cannot_harm_the_train_and_only_infantry_may_charge_it_at_10_or_less() {
    let mut game = table([line("fed").at(10, 14), cavalry("fed-cavalry", "mounted").at(16, 14)]);
    assert_eq!(game.refuses(fire("fed", "train")), "houter.train-assault");
    assert!(game.play([]).rolls("houter.fire").is_empty());
    assert_eq!(game.refuses(charge("fed-cavalry", "train")), "houter.train-assault");
    assert!(game.at_speed(10).allows(charge("fed", "train")));
    assert_eq!(game.at_speed(11).refuses(charge("fed", "train")), "houter.train-assault");
}

/// `houter.train-assault`
#[test]
fn the_train_fights_as_one_stand_with_no_flanks_and_is_captured_if_it_loses() {
    let mut game = table([line("fed").at(10, 14)]);
    game.stow("train", 12).dice("houter.impact", [2, 2, 4, 4, 2, 3, 4, 4]).play([charge("fed", "train")]);
    assert_eq!(game.modifiers("fed", "houter.impact"), "stands+4 bmp-4 charging+1");
    assert_eq!(game.modifiers("train", "houter.impact"), "stands+1 bmp-4");
    assert_eq!(game.outcomes("houter.impact"), ["tied", "tied", "won", "lost"]);
    assert!(game.rolls("houter.melee").is_empty() && game.rolls("houter.morale").is_empty());
    assert_eq!(game.status("train"), "captured");
}

/// `houter.train-assault`
#[test]
fn infantry_supports_the_train_and_cavalry_does_not() {
    let friends = [line("reb").at(16, 8).facing(0), cavalry("horse", "mounted").at(4, 8)];
    let mut game = table(friends.into_iter().chain([line("fed").at(10, 14)]));
    game.dice("houter.impact", [1, 1, 3, 3]).play([charge("fed", "train")]);
    assert_eq!(game.modifiers("train", "houter.impact"), "stands+1 bmp-4 support+1");
    assert_eq!((game.condition("fed"), game.status("train").as_str()), ((15, Shaken), ""));
}

/// `houter.train-ram`
#[test]
fn the_train_adds_its_speed_and_completes_its_move_if_it_wins() {
    let mut game = table([line("fed").at(18, 10).facing(270)]);
    game.at_speed(12).dice("houter.impact", [1, 1, 5, 6, 1, 1, 3, 3]).play([]);
    assert_eq!(game.modifiers("train", "houter.impact"), "stands+1 bmp-4 speed+12");
    assert_eq!(game.outcomes("houter.impact"), ["tied", "tied", "won", "lost"]);
    assert_eq!((game.spot("train").0, game.speed(), game.condition("fed")), (22.0, 12.0, (14, Routed)));
}

/// `houter.train-ram`
#[test]
fn a_beaten_train_is_derailed_where_it_struck() {
    let mut game = table([cavalry("fed", "mounted").at(16, 10).facing(270)]);
    game.at_speed(6).dice("houter.impact", [1, 1, 2, 2]).play([]);
    assert_eq!(game.modifiers("fed", "houter.impact"), "stands+4 bmp-4 mounted+2");
    assert_eq!((game.spot("train").0.ceil(), game.speed(), game.status("train").as_str()), (13.0, 0.0, "derailed"));
}

/// `houter.train-ram`
#[test]
fn a_gun_beaten_by_7_loses_its_only_stand() {
    let mut game = table([gun("fed", "unlimbered").at(18, 10)]);
    game.at_speed(7).always("houter.impact", 3).play([dig("fed")]);
    assert_eq!((game.status("fed").as_str(), game.spot("train").0), ("destroyed", 17.0));
}

/// `houter.train-ram`
#[test]
fn the_train_runs_into_each_unit_on_its_way_but_not_one_beside_the_track() {
    let astride = [line("fed-1").at(16, 10).facing(270), line("fed-2").at(28, 10).facing(270)];
    let mut game = table(astride.into_iter().chain([line("fed-3").at(22, 11)]));
    game.at_speed(20).always("houter.impact", 3).play([]);
    assert_eq!(["fed-1", "fed-2", "fed-3"].map(|id| game.condition(id).0), [12, 12, 16]);
    assert_eq!(game.spot("train").0, 30.0);
}

/// `houter.train-assault`
#[test]
fn a_charge_stops_a_slow_train_for_the_turn_but_cannot_catch_one_that_speeds_up() {
    let charged = |throttle| {
        let mut game = table([line("fed").at(14, 12)]);
        game.at_speed(10).dice("houter.train-speed", [1]).dice("houter.impact", [1, 1, 4, 4]);
        game.play([charge("fed", "train"), drive(throttle)]);
        (game.outcomes("houter.impact").len(), game.spot("train").0, game.speed())
    };
    // The charger has 1.1" to go at 0.9" an impulse, so the train runs for two impulses.
    assert_eq!(charged("steady"), (2, 12.0, 10.0));
    assert_eq!(charged("accelerate"), (0, 21.0, 11.0));
}
