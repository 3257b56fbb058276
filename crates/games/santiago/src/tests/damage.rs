//! What each kind of hit does.

use super::*;

/// Colon is at rest. Brooklyn and Texas steam east at speed 4, with a long way to go.
fn targets() -> Play {
    let americans = waters().american("brooklyn", [20.0, 200.0], 90, 4).battleship("texas", [20.0, 60.0], 90, 4);
    americans.spanish("colon", [100.0, 130.0], 90, 0).start()
}

fn speeds_after(target: &str, aims: &[[f64; 2]]) -> (f64, f64) {
    targets().spanish_fire("colon", target, aims).speeds(target)
}

/// `santiago.hull`
#[test]
fn every_two_hull_hits_cost_a_cruiser_a_unit() {
    let speeds = [1, 2, 3, 4].map(|hits| speeds_after("brooklyn", &vec![HULL; hits]));
    assert_eq!(speeds, [(36.0, 63.0), (27.0, 54.0), (27.0, 54.0), (18.0, 45.0)]);
}

/// `santiago.hull`
#[test]
fn every_three_hull_hits_cost_a_battleship_a_unit_and_they_add_up_over_turns() {
    let speeds = [2, 3, 5].map(|hits| speeds_after("texas", &vec![HULL; hits]));
    assert_eq!(speeds, [(36.0, 54.0), (27.0, 45.0), (27.0, 45.0)]);
    let mut play = targets();
    play.spanish_fire("colon", "texas", &[HULL; 5]).spanish_fire("colon", "texas", &[HULL]);
    assert_eq!(play.speeds("texas"), (18.0, 36.0));
}

/// `santiago.hull`
#[test]
fn a_waterline_hit_is_also_a_hull_hit_and_upperworks_do_not_count() {
    assert_eq!(speeds_after("brooklyn", &[HULL, WATERLINE]), (27.0, 54.0));
    assert_eq!(speeds_after("brooklyn", &[HULL, UPPERWORKS]), (36.0, 63.0));
}

/// `santiago.funnel`
#[test]
fn every_two_funnel_hits_cost_any_ship_a_unit() {
    assert_eq!(speeds_after("brooklyn", &[FUNNEL, HULL]), (36.0, 63.0));
    assert_eq!(speeds_after("brooklyn", &[FUNNEL; 2]), (27.0, 54.0));
    assert_eq!(speeds_after("texas", &[FUNNEL; 4]), (18.0, 36.0));
}

/// `santiago.sinking`
#[test]
fn three_waterline_hits_sink_a_cruiser_and_six_a_battleship() {
    for (ship, hits, points) in [("brooklyn", 3, 2), ("texas", 6, 3)] {
        let mut play = targets();
        assert_eq!(play.spanish_fire("colon", ship, &vec![WATERLINE; hits - 1]).status(ship), IN_ACTION);
        assert_eq!(play.spanish_fire("colon", ship, &[WATERLINE]).status(ship), "sunk");
        assert_eq!((play.piece(ship).centre(), play.points()), (None, (points, 0)));
        assert_eq!(play.forbids("american", steam(ship, 0)), "santiago.sinking");
    }
}

/// `santiago.bridge`
#[test]
fn a_bridge_hit_holds_course_and_speed_for_a_d6_of_moves_apart_from_damage() {
    let mut play = targets();
    play.dice(rule::BRIDGE, [2]).spanish_fire("colon", "brooklyn", &[BRIDGE]);
    assert_eq!(play.outcomes("santiago.bridge"), ["moves"]);
    assert_eq!(play.forbids("american", steam("brooklyn", 5)), "santiago.bridge");
    play.spanish_fire("colon", "brooklyn", &[HULL; 2]);
    assert_eq!(play.forbids("american", steam("brooklyn", 3)), "santiago.bridge");
    assert_eq!(play.pass().lies("brooklyn"), (Point::at(20 + 36 + 27, 200), 90));
    play.until("american_move").order("american", steam("brooklyn", 4));
    assert_eq!(play.speeds("brooklyn").0, 36.0);
}

/// `santiago.bridge`
#[test]
fn a_second_bridge_hit_keeps_the_longer_count_and_the_ship_may_still_be_scuttled() {
    for dice in [[5, 2], [2, 5]] {
        let mut play = targets();
        play.dice(rule::BRIDGE, dice).spanish_fire("colon", "brooklyn", &[BRIDGE; 2]);
        assert_eq!(play.ship_facts("brooklyn").bridge_moves, Some(5));
        assert_eq!(play.dice(rule::SCUTTLE, [6]).order("american", scuttle("brooklyn")).status("brooklyn"), "sinking");
    }
}

/// `santiago.turret`
#[test]
fn a_turret_hit_slows_reloading_for_two_moves() {
    let mut play = duel().start();
    play.spanish_fire("colon", "brooklyn", &[TURRET]);
    let mut fired = Vec::new();
    for _ in 0..3 {
        play.until("american_fire").order("american", json!({"type": "fire", "piece": "brooklyn", "at": "upperworks"}));
        fired.push(play.rolls(rule::SCATTER).pop().unwrap().count.unwrap());
    }
    assert_eq!(fired, [3, 3, 5]);
}
