//! The warriors' phase: spirit, advance, sniping and the wounds that it gives.

use super::*;

/// `a` fires and misses, with three warriors of one group in the distance.
fn group_under_fire(kind: Kind, spirit: u32) -> Game {
    let mut game = lone_trooper();
    game.warrior("w1", kind, 60, 20).warrior("w2", kind, 60, 24).warrior("w3", kind, 60, 28);
    game.dice(rule::CARBINE, [1, 2]).dice(rule::SPIRIT, [spirit]).fire("a");
    game
}

/// `laststand.spirit`
#[test]
fn a_group_that_rolls_over_its_number_fires_once_and_leaves() {
    for kind in [Kind::Foot, Kind::Mounted] {
        let game = group_under_fire(kind, 3);
        assert_eq!(game.rolls(rule::SPIRIT)[0].needs, Some(3));
        assert_eq!(game.outcomes("laststand.spirit"), ["stays"]);
        assert_eq!((game.has("w1"), game.rolls(rule::SNIPE).len()), (true, 0));

        let game = group_under_fire(kind, 4);
        assert_eq!(game.outcomes("laststand.spirit"), ["leaves"]);
        assert_eq!((["w1", "w2", "w3"].map(|id| game.has(id)), game.rolls(rule::SNIPE).len()), ([false; 3], 3));
        assert_eq!(game.view("cavalry").score["cavalry"], 0);
    }
}

/// `laststand.spirit`
#[test]
fn no_test_is_taken_by_snipers_in_a_melee_or_when_nobody_fires() {
    assert_eq!(group_under_fire(Kind::Sniper, 6).rolls(rule::SPIRIT), []);
    assert_eq!(lone_trooper().warrior("w", Kind::Foot, 60, 24).hold().rolls(rule::SPIRIT), []);

    let mut game = table().trooper("a", 10, 24).trooper("b", 50, 24).start();
    game.warrior("s", Kind::Sniper, 5, 24).warrior("w", Kind::Foot, 51, 24);
    assert_eq!(game.dice(rule::CARBINE, [1, 2]).dice(rule::MELEE, [2, 1]).fire("a").rolls(rule::SPIRIT), []);
}

/// `laststand.advance`
#[test]
fn a_group_rolls_one_die_on_foot_and_two_mounted_and_each_makes_for_the_nearest() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 30, 10).start();
    game.warrior("f1", Kind::Foot, 50, 24).warrior("f2", Kind::Foot, 50, 10).warrior("m", Kind::Mounted, 30, 44);
    game.dice(rule::ADVANCE, [4, 5, 6]).hold();
    assert_eq!(["f1", "f2", "m"].map(|id| game.at(id)), [Point::at(46, 24), Point::at(46, 10), Point::at(30, 33)]);
}

/// `laststand.advance` `laststand.melee`
#[test]
fn no_more_than_four_get_at_one_man() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 2, 2).start();
    for number in 0..9 {
        game.warrior(&format!("w{number}"), Kind::Mounted, 34 + number % 3 * 2, 22 + number / 3 * 2);
    }
    // Each pair ties: 6 − 3 against 1 + 2.
    game.dice(rule::ADVANCE, [6, 6]).dice(rule::MELEE, [6, 1].repeat(4)).hold();
    assert_eq!(game.outcomes(rule::MELEE), ["tied"; 8]);
}

/// `laststand.snipe`
#[test]
fn a_sniper_stays_put_and_hits_the_nearest_on_a_six() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 40, 24).start();
    game.warrior("s", Kind::Sniper, 60, 24).dice(rule::SNIPE, [5, 6]).dice(rule::WOUND, [3]).hold().hold();
    assert_eq!(game.outcomes("laststand.snipe"), ["miss", "hit"]);
    assert_eq!((game.wounds("a"), game.wounds("b"), game.at("s")), (Some(0), Some(1), Point::at(60, 24)));
}

/// `laststand.wound`
#[test]
fn a_hit_scratches_wounds_or_kills() {
    for (weapon, wounds, outcomes) in [
        (Arms::Firearm, 0, ["scratch", "scratch", "wound", "wound", "kill", "kill"]),
        (Arms::Bow, 0, ["scratch", "scratch", "scratch", "wound", "wound", "kill"]),
        (Arms::Firearm, 1, ["scratch", "wound", "wound", "kill", "kill", "kill"]),
        (Arms::Firearm, 3, ["scratch", "wound", "wound", "kill", "kill", "kill"]),
    ] {
        for (die, outcome) in (1..).zip(outcomes) {
            let mut game = lone_trooper();
            game.warrior("s", Kind::Sniper, 60, 24).soldier("a").wounds = wounds;
            game.state().warriors.get_mut("s").unwrap().weapon = weapon;
            game.dice(rule::SNIPE, [6]).dice(rule::WOUND, [die]).hold();
            assert_eq!(game.outcomes("laststand.wound"), [outcome]);
            assert_eq!(game.wounds("a"), (outcome != "kill").then_some(wounds + u32::from(outcome == "wound")));
        }
    }
}

/// `laststand.snipers-close-in`
#[test]
fn snipers_attack_once_the_last_gun_is_empty() {
    for (layout, kind, x) in [(table().option("snipers_close_in"), "foot_warrior", 59), (table(), "sniper", 60)] {
        let mut game = layout.trooper("a", 30, 24).start();
        game.warrior("s", Kind::Sniper, 60, 24).soldier("a").gun = Some(Gun::Revolver);
        assert_eq!(game.dice(rule::REVOLVER, [2, 1]).fire("a").piece("s").kind, "sniper");
        game.fire("a");
        assert_eq!((game.piece("s").kind, game.at("s")), (kind.into(), Point::at(x, 24)));
    }
}

/// `laststand.restless-snipers`
#[test]
fn each_group_of_restless_snipers_attacks_on_a_six() {
    let mut game = table().option("restless_snipers").trooper("a", 30, 24).start();
    game.warrior("s1", Kind::Sniper, 60, 20).warrior("s2", Kind::Sniper, 60, 24).warrior("t", Kind::Sniper, 60, 28);
    game.dice(rule::RESTLESS_SNIPERS, [6, 5]).hold();
    assert_eq!(["s1", "s2", "t"].map(|id| game.piece(id).kind), ["foot_warrior", "foot_warrior", "sniper"]);
}
