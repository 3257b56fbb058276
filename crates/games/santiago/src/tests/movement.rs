//! The sequence of play, tapes, speeds and steering.

use super::*;

fn lone(speed: u32) -> Play {
    waters().spanish("colon", [200.0, 100.0], 90, speed).watched().start()
}

/// `santiago.sequence`
#[test]
fn the_spanish_move_and_fire_and_then_the_americans() {
    let mut play = duel().start();
    let mut asked = Vec::new();
    for _ in 0..5 {
        asked.push(format!("{} {} {}", play.view("").turn, play.phase(), play.game.waiting_for()[0]));
        play.pass();
    }
    let turn =
        ["1 spanish_move spanish", "1 spanish_fire spanish", "1 american_move american", "1 american_fire american"];
    assert_eq!(asked[..4], turn);
    assert_eq!(asked[4], "2 spanish_move spanish");
    assert_eq!(play.told("turn").iter().map(|event| event.turn).collect::<Vec<_>>(), [Some(1), Some(2)]);
}

/// `santiago.sequence`
#[test]
fn an_order_for_the_other_phase_is_refused() {
    let mut play = duel().start();
    assert_eq!(play.forbids("spanish", salvo("colon", "brooklyn", &[HULL])), "santiago.sequence");
    assert_eq!(play.pass().forbids("spanish", steam("colon", 1)), "santiago.sequence");
}

/// `santiago.sequence`
#[test]
fn the_leader_moves_first_whatever_the_order_of_the_orders() {
    let mut play = line_ahead().start();
    play.orders("spanish", json!([steam("colon", 3), steam("teresa", 3)]));
    assert_eq!([play.at("teresa"), play.at("colon")], [Point::at(227, 100), Point::at(212, 100)]);
}

/// `santiago.sequence`
#[test]
fn a_late_ship_comes_on_in_time_to_be_ordered() {
    let mut play = duel().american("york", [594.0, 200.0], 270, 7).arriving_on(2).start();
    play.until("american_move");
    assert_eq!((play.piece("york").centre(), play.ship_facts("york").joins_on), (None, Some(2)));
    assert_eq!(play.forbids("american", steam("york", 7)), "santiago.sequence");
    play.pass().until("american_move").order("american", steam("york", 7));
    assert_eq!(play.lies("york"), (Point::at(531, 200), 270));
}

#[test]
fn a_late_ship_finds_clear_water_if_its_place_is_taken() {
    let mut play = duel().american("york", [200.0, 100.0], 90, 0).arriving_on(1).start();
    play.until("american_move");
    let [york, colon] = ["york", "colon"].map(|id| Base::of(&play.piece(id)).unwrap());
    assert!(!york.overlaps(&colon) && york.is_within(Length::inches(2), &colon));
}

/// `santiago.move`
#[test]
fn a_unit_is_nine_inches_and_three_knots() {
    let mut play = lone(3);
    play.order("spanish", steam("colon", 4));
    assert_eq!(play.lies("colon"), (Point::at(236, 100), 90));
    assert_eq!(play.told("move")[0].text, "Colon steams east at 12 knots.");
}

/// `santiago.move`
#[test]
fn a_ship_goes_no_faster_than_its_tape() {
    assert_eq!(lone(7).forbids("spanish", steam("colon", 8)), "santiago.move");
}

/// `santiago.move`
#[test]
fn a_ship_turns_up_to_45_degrees_at_the_start_of_each_unit() {
    let mut play = lone(3);
    for turns in [json!([46]), json!([0, -46]), json!([0, 0, 0, 0]), json!([i32::MIN])] {
        assert_eq!(play.forbids("spanish", steer("turns", json!(turns))), "santiago.move");
    }
    play.order("spanish", steer("turns", json!([0, 45, 45])));
    assert_eq!(play.lies("colon"), (Point::at(215.36, 115.36), 180));
}

/// `santiago.move`
#[test]
fn a_ship_at_rest_may_turn_45_degrees() {
    let mut play = lone(0);
    play.order("spanish", steer("facing", json!(270)));
    assert_eq!(play.lies("colon"), (Point::at(200, 100), 45));
}

/// `santiago.move`
#[test]
fn a_ship_sent_to_a_point_makes_its_best_speed_and_runs_on_past_it() {
    let mut play = lone(3);
    play.order("spanish", steer("to", json!([210, 100])));
    assert_eq!(play.lies("colon"), (Point::at(236, 100), 90));
}

#[test]
fn a_ship_steers_by_a_path_or_a_named_place_as_its_preview_shows() {
    let mut play = waters().spanish("colon", [100.0, 100.0], 135, 2).watched().start();
    let unknown = play.refusal("spanish", json!([steer("to", json!("havana"))]));
    assert_eq!(unknown.pointer, "/orders/0/to");
    let orders = json!({"type": "move", "piece": "colon", "path": [[100, 118]], "to": "buoy"});
    let planned = play.check("spanish", json!([orders])).preview.moves.remove(0);
    assert_eq!(planned.path, [Point::at(100, 100), Point::at(100, 127)]);
    assert_eq!(play.order("spanish", orders).told("move")[0].moves[0].path, planned.path);
}

#[test]
fn a_ship_that_follows_another_slows_to_keep_clear_of_it() {
    let mut play = line_ahead().start();
    play.order("spanish", steer("to", json!("teresa")));
    assert_eq!(play.at("colon"), Point::at(203, 100));
}

/// `santiago.speed`
#[test]
fn speed_changes_by_at_most_a_unit_a_move() {
    let verdict =
        |speed| lone(3).check("spanish", json!([steam("colon", speed)])).errors.pop().and_then(|error| error.rule);
    let refused = Some("santiago.speed".into());
    assert_eq!([1, 2, 3, 4, 5].map(verdict), [refused.clone(), None, None, None, refused]);
}

/// `santiago.conduct`
#[test]
fn no_ship_may_be_ordered_over_land() {
    let mut play = waters().spanish("colon", [200.0, 45.0], 0, 2).watched().start();
    let refusal = play.refusal("spanish", json!([steam("colon", 3)]));
    assert_eq!(refusal.rule, Some("santiago.conduct".into()));
    assert_eq!(refusal.detail, "Colon would run aground. It is clear at speed 2, straight ahead.");
}

/// `santiago.move`
#[test]
fn a_ship_follows_one_that_leaves_the_table_but_not_one_that_has_yet_to_come_on() {
    let line = waters().spanish("teresa", [20.0, 200.0], 270, 3).spanish("colon", [80.0, 200.0], 270, 3);
    let mut play = line.watched().american("york", [594.0, 200.0], 270, 7).arriving_on(2).start();
    let follow = |ship| steer("to", json!(ship));
    assert_eq!(play.forbids("spanish", follow("york")), "santiago.move");
    play.order("spanish", follow("teresa"));
    assert_eq!((play.status("teresa").as_str(), play.lies("colon")), ("escaped", (Point::at(44, 200), 270)));
}
