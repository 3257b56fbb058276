//! The stray horse and its riders.

use super::*;

/// The horse has appeared at (36, 47.5), heading north, an inch from `a`.
fn horse_beside_a() -> Game {
    let layout = table().outlier("a", 34, 47.5).outlier("b", 32.5, 47.5).trooper("z", 2, 2);
    let mut game = layout.dice(rule::ARRIVAL, [3, 3]).start();
    game.soldier("b").standing.duty = Duty::Hold;
    game
}

fn catch(id: &str, horse: &str) -> Value {
    json!({"type": "catch", "piece": id, "horse": horse})
}

fn ridden_by_a() -> Game {
    let mut game = horse_beside_a();
    game.dice(rule::STRAY_HORSE_MOUNT, [6]).give(catch("a", "stray-1"));
    game
}

/// `laststand.stray-horse`
#[test]
fn it_crosses_through_the_centre_at_two_dice_a_turn_and_is_ignored() {
    let mut game = table().trooper("a", 2, 2).dice(rule::ARRIVAL, [3, 3]).start();
    game.warrior("s", Kind::Sniper, 40, 40).dice(rule::STRAY_HORSE, [3, 4]).always(rule::STRAY_HORSE, 6).hold();
    assert_eq!(
        (game.at("stray-1"), game.rolls(rule::SNIPE)[0].target.clone()),
        (Point::at(36, 40.5), Some("a".into()))
    );
    assert_eq!(game.hold().hold().hold().at("stray-1"), Point::at(36, 4.5));
    assert!(!game.hold().has("stray-1"));
}

/// `laststand.stray-horse`
#[test]
fn a_man_within_an_inch_mounts_on_a_six() {
    for (die, mounts) in [(5, false), (6, true)] {
        let mut game = horse_beside_a();
        game.dice(rule::STRAY_HORSE_MOUNT, [die]).give(catch("a", "stray-1"));
        assert_eq!((game.is_mounted("a"), game.has("stray-1")), (mounts, !mounts));
    }
}

/// `laststand.stray-horse`
#[test]
fn a_man_who_falls_short_makes_no_attempt() {
    for (die, attempts) in [(2, 0), (3, 1)] {
        let mut game = table().trooper("a", 31, 47.5).trooper("z", 2, 2).dice(rule::ARRIVAL, [3, 3]).start();
        assert_eq!(game.refused(catch("z", "stray-1")), "laststand.stray-horse");
        game.dice(rule::MOVE, [die]).always(rule::STRAY_HORSE_MOUNT, 1).give(catch("a", "stray-1"));
        assert_eq!(game.rolls(rule::STRAY_HORSE_MOUNT).len(), attempts);
    }
}

/// `laststand.stray-horse`
#[test]
fn one_more_man_may_try_once_and_the_rider_can_help() {
    for (rider, die, mounts) in [("hold", 5, false), ("hold", 6, true), ("help", 4, false), ("help", 5, true)] {
        let mut game = ridden_by_a();
        game.dice(rule::STRAY_HORSE_MOUNT, [die]);
        game.orders("cavalry", json!([{"type": rider, "piece": "a"}, catch("b", "a")]));
        assert_eq!(game.is_mounted("b"), mounts);
        assert_eq!(game.refused(catch("b", "a")), "laststand.stray-horse");
    }
}

fn ridden_by_two() -> Game {
    let mut game = ridden_by_a();
    game.dice(rule::STRAY_HORSE_MOUNT, [6]).orders("cavalry", json!([{"type": "help", "piece": "a"}, catch("b", "a")]));
    game
}

/// `laststand.stray-horse` `laststand.move`
#[test]
fn it_carries_one_man_two_dice_and_two_men_one_even_away_from_the_hill() {
    let east = go("a", 60, 47.5);
    assert_eq!(ridden_by_a().dice(rule::MOVE, [4, 5]).give(east.clone()).at("a"), Point::at(43, 47.5));
    let mut game = ridden_by_two();
    assert_eq!(game.dice(rule::MOVE, [4]).give(east).at("a"), Point::at(38, 47.5));
    assert!((36.5..37.0).contains(&game.at("b").x.as_inches()), "{}", game.at("b"));
}

/// `laststand.stray-horse` `laststand.end`
#[test]
fn riders_who_leave_the_table_survive() {
    let mut game = ridden_by_two();
    game.dice(rule::MOVE, [1]).hold();
    assert_eq!([game.status("a"), game.status("b")], ["escaped", "escaped"]);
    game.warrior("s", Kind::Sniper, 20, 2).dice(rule::SNIPE, [6]).dice(rule::WOUND, [6]).hold();
    let result = game.view("cavalry").result.unwrap();
    assert_eq!((result.winner, result.tallies["survivors"]), (Some("warriors".into()), 2));
}

/// `laststand.stray-horse`
#[test]
fn a_rider_is_shot_at_and_the_second_man_takes_the_reins() {
    let mut game = ridden_by_two();
    game.warrior("s", Kind::Sniper, 60, 47).dice(rule::SNIPE, [6]).dice(rule::WOUND, [6]);
    game.orders("cavalry", json!([{"type": "hold", "formation": "c"}, {"type": "hold", "formation": "hq"}]));
    assert_eq!([game.status("a"), game.status("b")], ["killed", "on_stray_horse"]);
}

/// `laststand.stray-horse` `laststand.standing-orders`
#[test]
fn a_rider_obeys_a_standing_order_to_hold_and_no_other() {
    for (duty, status) in [("hold", "on_stray_horse"), ("fire", "escaped"), ("make_for_hill", "escaped")] {
        let mut game = ridden_by_a();
        game.always(rule::MOVE, 1).give(json!({"type": "standing_order", "piece": "a", "duty": duty}));
        assert_eq!(game.status("a"), status, "{duty}");
    }
}
