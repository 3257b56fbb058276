//! Ramming, collisions and the shore.

use super::*;

/// Colon heads east for Texas, which lies across its course.
fn bearing_down(gap: f64, speed: u32) -> Play {
    waters().spanish("colon", [200.0, 100.0], 90, speed).battleship("texas", [205.25 + gap, 100.0], 0, 0).start()
}

/// `santiago.ramming`
#[test]
fn a_move_into_a_ship_is_refused_while_there_is_a_way_to_miss() {
    let refusal = bearing_down(20.0, 3).refusal("spanish", json!([steam("colon", 3)]));
    assert_eq!(refusal.rule, Some("santiago.ramming".into()));
    assert_eq!(refusal.detail, "Colon would ram Texas. It is clear at speed 2, straight ahead.");
}

/// `santiago.ramming`
#[test]
fn a_ship_may_not_pass_through_another() {
    assert_eq!(bearing_down(20.0, 7).forbids("spanish", steam("colon", 7)), "santiago.ramming");
}

/// `santiago.ramming`
#[test]
fn a_ship_without_an_order_holds_on_or_makes_the_smallest_change_that_misses() {
    let after = |gap| {
        let mut play = bearing_down(gap, 2);
        play.pass();
        (play.speeds("colon").0, play.lies("colon").1, play.told("avoidance").len())
    };
    assert_eq!([19.0, 17.0, 8.0].map(after), [(18.0, 90, 0), (9.0, 90, 1), (18.0, 180, 1)]);
}

/// `santiago.ramming` and `santiago.collision`
#[test]
fn a_move_that_cannot_miss_is_allowed_and_previewed_as_a_collision() {
    let checked = bearing_down(0.5, 3).check("spanish", json!([steam("colon", 3)]));
    assert_eq!(checked.errors, []);
    assert_eq!(checked.preview.odds[0].text, "Colon cannot keep clear of Texas.");
}

/// `santiago.collision`
#[test]
fn a_ship_with_a_wrecked_bridge_runs_into_one_that_crosses_its_bows() {
    let ships = waters().spanish("colon", [200.0, 100.0], 90, 3).battleship("texas", [245.0, 118.0], 0, 1);
    let mut play = ships.start();
    play.dice(rule::BRIDGE, [2]).dice(rule::COLLISION, [3, 6]);
    play.order("spanish", steam("colon", 3)).until("american_move").order("american", steam("texas", 2));
    play.american_fire("texas", "colon", &[BRIDGE]).orders("spanish", json!([]));

    let rolls = play.rolls("santiago.collision");
    let rolled: Vec<_> =
        rolls.iter().map(|roll| (roll.piece.clone().unwrap(), roll.dice.clone(), roll.sides)).collect();
    assert_eq!(rolled, [("colon".into(), vec![3], Some(6)), ("texas".into(), vec![6], Some(6))]);
    assert_eq!(play.outcomes("santiago.collision"), ["hits", "hits"]);
    assert_eq!(play.ship_facts("colon").hits_taken, Some(Hits { hull: 3, waterline: 2, funnel: 0 }));
    assert_eq!(play.ship_facts("texas").hits_taken, Some(Hits { hull: 6, waterline: 3, funnel: 0 }));
    assert_eq!([play.speeds("colon"), play.speeds("texas")], [(0.0, 54.0), (0.0, 36.0)]);
    let [colon, texas] = ["colon", "texas"].map(|id| Base::of(&play.piece(id)).unwrap());
    assert!(colon.touches(&texas) && !colon.overlaps(&texas));
}

/// `santiago.collision`
#[test]
fn half_of_a_collisions_hits_rounded_up_are_on_the_waterline() {
    for (die, waterline) in [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)] {
        let mut play = bearing_down(0.5, 3);
        play.always(rule::COLLISION, die).pass();
        assert_eq!(play.ship_facts("texas").hits_taken, Some(Hits { hull: die, waterline, funnel: 0 }));
        assert_eq!(play.status("colon"), if die >= 5 { "sunk" } else { IN_ACTION });
    }
}

/// `santiago.collision`
#[test]
fn a_friend_that_is_run_into_loses_its_own_move() {
    let ships = waters().spanish("colon", [200.0, 100.0], 90, 3).spanish("teresa", [205.75, 100.0], 0, 3);
    let mut play = ships.watched().start();
    play.always(rule::COLLISION, 1).order("spanish", steam("teresa", 4));
    assert_eq!((play.at("teresa"), play.speeds("teresa").0), (Point::at(205.75, 100), 0.0));
}

/// `santiago.collision`
#[test]
fn a_ship_that_cannot_avoid_the_shore_runs_aground_and_counts_as_scuttled() {
    let mut play = waters().spanish("colon", [200.0, 27.0], 0, 5).watched().start();
    play.pass();
    assert_eq!((play.status("colon").as_str(), play.points()), ("aground", (0, 2)));
    assert!((play.at("colon").y.as_inches() - 24.5).abs() < 0.1);
}
