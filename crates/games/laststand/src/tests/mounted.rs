//! The optional rule for mounted cavalry.

use super::*;

fn rider() -> Game {
    table().option("mounted").trooper("a", 30, 24).trooper("z", 2, 2).start()
}

/// Eight men, `m0` to `m7`, have dismounted in a file that runs west from (30, 24).
fn dismounted_company() -> Game {
    let enlist = |layout: Layout, n: i32| layout.trooper(&format!("m{n}"), 30 - n, 24);
    let mut game = (0..8).fold(table().option("mounted"), enlist).start();
    game.give(json!({"type": "dismount", "formation": "hq"}));
    game
}

/// `laststand.mounted`
#[test]
fn a_rider_moves_two_dice_or_fires_and_cannot_leave_the_table() {
    let mut game = rider();
    game.dice(rule::MOVE, [5, 6]).give(go("a", 30, 48));
    assert_eq!(game.at("a"), Point::at(30, 35));
    game.always(rule::MOVE, 6);
    for _ in 0..3 {
        game.give(go("a", 30, 48));
    }
    assert!(game.at("a").y.as_inches() > 47.3);
    game.warrior("w", Kind::Foot, 60, 24).dice(rule::CARBINE, [4, 5]).fire("a");
    assert_eq!((game.has("w"), game.is_mounted("a")), (false, true));
}

/// `laststand.mounted`
#[test]
fn dismounting_and_remounting_each_come_with_one_die_of_movement() {
    let mut game = rider();
    game.dice(rule::MOVE, [4, 3]).give(json!({"type": "dismount", "piece": "a", "to": [60, 24]}));
    assert_eq!((game.is_mounted("a"), game.at("a"), game.at("horse-a")), (false, Point::at(34, 24), Point::at(34, 24)));
    game.give(json!({"type": "remount", "piece": "a", "to": [60, 24]}));
    assert_eq!((game.is_mounted("a"), game.at("a"), game.count("horse")), (true, Point::at(37, 24), 0));
}

/// `laststand.mounted`
#[test]
fn a_man_remounts_or_shoots_his_horse_only_within_an_inch_of_it() {
    for (kind, mounted, barricades) in [("remount", true, 0), ("barricade", false, 1)] {
        let mut game = dismounted_company();
        game.always(rule::MOVE, 6).give(go("m3", 27, 26.5));
        assert_eq!(game.refused(order(kind, "m3")), "laststand.mounted");
        game.give(go("m3", 27, 26)).give(order(kind, "m3"));
        assert_eq!((game.is_mounted("m3"), game.count("barricade")), (mounted, barricades));
    }
}

/// `laststand.mounted`
#[test]
fn a_holder_keeps_six_horses_and_loses_them_if_wounded_or_killed() {
    for (wound, horses) in [(2, 8), (3, 2), (5, 2)] {
        let mut game = dismounted_company();
        let holders: Vec<i32> = (0..8).filter(|n| game.status(&format!("m{n}")) == "holding_horses").collect();
        assert_eq!(holders, [0, 6]);
        game.warrior("s", Kind::Sniper, 60, 24).dice(rule::SNIPE, [6]).dice(rule::WOUND, [wound]).hold();
        assert_eq!(game.count("horse"), horses);
    }
}

/// `laststand.mounted`
#[test]
fn a_holder_fires_only_if_named_and_then_loses_the_horses() {
    let mut game = dismounted_company();
    game.warrior("s", Kind::Sniper, 60, 24).dice(rule::CARBINE, [1, 2].repeat(7));
    game.give(json!({"type": "fire", "formation": "hq"}));
    assert_eq!((game.rolls(rule::CARBINE).len(), game.count("horse")), (6, 8));
    assert_eq!(game.fire("m6").count("horse"), 6);
}

/// `laststand.mounted`
#[test]
fn a_hit_or_a_lost_melee_kills_the_horse_on_one_to_three() {
    for (die, mounted, wounds) in [(1, false, 0), (3, false, 0), (4, true, 1), (6, true, 1)] {
        let (mut shot, mut beaten) = (rider(), rider());
        shot.warrior("w", Kind::Sniper, 60, 24).dice(rule::SNIPE, [6]).dice(rule::WOUND, [3]);
        beaten.warrior("w", Kind::Foot, 31, 24).dice(rule::MELEE, [1, 6]).dice(rule::MELEE_WOUND, [3]);
        for mut game in [shot, beaten] {
            game.dice(rule::MOUNTED_HIT, [die]).hold();
            assert_eq!((game.is_mounted("a"), game.wounds("a")), (mounted, Some(wounds)));
        }
    }
}

/// `laststand.mounted`
#[test]
fn a_barricade_stops_a_shot_from_its_far_side_on_four() {
    for (sniper_at, die, wounds) in [((60, 24), 4, 0), ((60, 24), 3, 1), ((20, 24), 6, 1), ((30, 40), 6, 1)] {
        let mut game = rider();
        game.give(json!({"type": "barricade", "piece": "a", "facing": 90}));
        assert_eq!((game.is_mounted("a"), game.count("barricade")), (false, 1));
        game.warrior("s", Kind::Sniper, sniper_at.0, sniper_at.1).dice(rule::SNIPE, [6]);
        game.dice(rule::MOUNTED_COVER, [die]).dice(rule::WOUND, [3]).hold();
        assert_eq!(game.wounds("a"), Some(wounds), "{sniper_at:?}");
    }
}

/// `laststand.mounted`
#[test]
fn orders_about_troop_horses_need_the_option() {
    for kind in ["dismount", "remount", "barricade"] {
        assert_eq!(lone_trooper().refused(order(kind, "a")), "laststand.mounted");
    }
}

/// `laststand.mounted`
#[test]
fn an_officer_holds_horses_only_if_no_trooper_within_six_inches_is_free() {
    for (officer_at, second_holder) in [(24, "m1"), (10, "o")] {
        let enlist = |layout: Layout, n: i32| layout.trooper(&format!("m{n}"), 30 - n, 24);
        let mut game = (0..6).fold(table().option("mounted"), enlist).figure("o", "officer", officer_at, 24).start();
        game.give(json!({"type": "dismount", "formation": "hq"}));
        let company = ["m0", "m1", "m2", "m3", "m4", "m5", "o"];
        let holders: Vec<&str> = company.into_iter().filter(|id| game.status(id) == "holding_horses").collect();
        assert_eq!(holders, ["m0", second_holder]);
    }
}
