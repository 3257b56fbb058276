//! Moves, shapes and formations on open ground.

use sandtable_api::{Facing, Length};

use super::*;

fn alone(piece: &str) -> Layout {
    table().british("b", (20, 30), piece).french("f", (57, 3), "")
}

/// `belmont.move`
#[test]
fn a_line_moves_2_lengths_columns_and_skirmishers_3_cavalry_4_and_guns_2() {
    let moves = ["", COLUMN, SKIRMISH, CAVALRY, GUN].map(|piece| distance_marched(table(), piece, None));
    assert_eq!(moves, [6.0, 9.0, 9.0, 12.0, 6.0]);
}

/// `belmont.move`
#[test]
fn a_general_moves_4_lengths() {
    let mut play = alone("").british("bg", (10, 10), GENERAL).french("fg", (50, 50), GENERAL).play();
    assert_eq!(play.order("british", json!({"type": "move", "piece": "bg", "to": [40, 10]})).x("bg"), 22.0);
}

/// `belmont.units`
#[test]
fn a_company_is_8_a_gun_has_4_crew_and_the_scenario_sets_the_length() {
    let play = face_to_face().british("gun", (10, 10), GUN).play();
    assert_eq!((play.figures("b"), play.figures("gun")), (8, 4));
    assert_eq!((play.piece("b").width, play.piece("b").depth), (Length::inches(3), Length::hundredths(150)));
    assert_eq!(distance_marched(table().setup("length = 2"), "", None), 4.0);
}

/// `belmont.move`
#[test]
fn changing_shape_comes_first_and_costs_a_length() {
    assert_eq!(distance_marched(table(), "", Some("column")), 6.0);
    assert_eq!(distance_marched(table(), COLUMN, Some("line")), 3.0);
    assert_eq!(distance_marched(table(), "light = true", Some("skirmish")), 6.0);
    assert_eq!(distance_marched(table(), COLUMN, Some("column")), 9.0);
}

/// `belmont.move`
#[test]
fn only_light_infantry_skirmishes_and_only_infantry_has_a_shape() {
    for (piece, shape, hint) in
        [("", "skirmish", "may form `line` or `column`"), (CAVALRY, "column", "Leave `shape` out")]
    {
        let (rule, detail) = alone(piece).play().refused(json!({"type": "move", "piece": "b", "shape": shape}));
        assert!(rule == "belmont.move" && detail.contains(hint), "{rule}: {detail}");
    }
}

/// `belmont.move`
#[test]
fn a_unit_ends_facing_any_way_or_else_the_way_that_it_went() {
    let mut play = alone("").play();
    play.order("british", json!({"type": "move", "piece": "b", "to": "well", "facing": 200})).hold("french");
    assert_eq!((play.at("b"), play.piece("b").facing), (Point::at(24, 30), Some(Facing::degrees(200))));
    play.order("british", json!({"type": "move", "piece": "b", "to": [24, 20]}));
    assert_eq!((play.at("b"), play.piece("b").facing), (Point::at(24, 24), Some(Facing::NORTH)));
}

/// `belmont.move`
#[test]
fn moving_into_an_enemy_stops_the_unit_and_starts_a_melee() {
    let mut play = table().british("b", (20, 30), CAVALRY).french("f", (26, 30), "").play();
    play.always(MELEE, 1).order("british", json!({"type": "move", "piece": "b", "to": [32, 30]}));
    assert_near(play.x("b"), 23.75);
    assert_eq!((play.status("b"), play.told("charge").len()), ("locked".into(), 1));
}

/// `belmont.move`
#[test]
fn a_charge_that_falls_short_is_only_a_move() {
    let mut play = table().british("b", (20, 30), "").french("f", (28, 30), "").play();
    assert_eq!((play.charge("b", "f").x("b"), play.status("b")), (26.0, String::new()));
}

/// `belmont.move`
#[test]
fn a_gun_cannot_charge_and_stops_short_of_an_enemy() {
    let mut play = table().british("b", (20, 30), GUN).french("f", (26, 30), "").play();
    assert_eq!(play.refused(json!({"type": "charge", "piece": "b", "target": "f"})).0, "belmont.move");
    play.order("british", json!({"type": "move", "piece": "b", "to": [30, 30]}));
    assert_near(play.x("b"), 24.0);
    assert_eq!(play.status("b"), "");
}

/// `belmont.move`
#[test]
fn a_unit_passes_through_a_friend_but_does_not_stop_on_one() {
    for (friend, end) in [(23, 26.0), (26, 24.5)] {
        let mut play = alone("").british("b2", (friend, 30), "").play();
        assert_near(play.order("british", json!({"type": "move", "piece": "b", "to": [40, 30]})).x("b"), end);
    }
}

/// `belmont.move`
#[test]
fn a_general_steps_aside_for_a_unit() {
    let mut play = alone("").british("bg", (24, 30), GENERAL).french("fg", (50, 50), GENERAL).play();
    play.order("british", json!({"type": "move", "piece": "b", "to": "well"}));
    let [unit, general] = ["b", "bg"].map(|id| sandtable_rules::ground::Base::of(&play.piece(id)).unwrap());
    assert!(
        unit.centre == Point::at(24, 30) && !unit.overlaps(&general) && unit.is_within(Length::inches(1), &general)
    );
}

/// `belmont.move`
#[test]
fn a_unit_stays_on_the_table() {
    let mut play = table().british("b", (4, 30), "").french("f", (57, 3), "").play();
    assert_near(play.order("british", json!({"type": "move", "piece": "b", "to": [-20, 30]})).x("b"), 0.75);
}

/// `belmont.move`
#[test]
fn a_formation_of_columns_follows_its_leader() {
    let mut play = alone(COLUMN).british("a", (16, 30), COLUMN).play();
    play.order("british", json!({"type": "move", "formation": "redcoats", "to": "well"}));
    assert_eq!((play.x("b"), play.told("move").len()), (24.0, 1));
    assert_near(play.x("a"), 21.0);
}

/// `belmont.move`
#[test]
fn a_formation_in_line_keeps_its_places_and_one_that_deploys_comes_up_abreast() {
    let mut play = alone("").british("b2", (18, 36), "").play();
    play.order("british", json!({"type": "move", "formation": "redcoats", "to": [23, 33]}));
    assert_eq!([play.at("b"), play.at("b2")], [Point::at(24, 30), Point::at(22, 36)]);

    let mut play = alone(COLUMN).british("b2", (20, 32), COLUMN).play();
    play.order(
        "british",
        json!({"type": "move", "formation": "redcoats", "to": [22, 31], "shape": "line", "facing": 90}),
    );
    assert_eq!([play.at("b"), play.at("b2")], [Point::at(22, 29.25), Point::at(22, 32.75)]);
}

/// `belmont.move`
#[test]
fn a_move_that_makes_no_sense_is_told_what_would_work() {
    for (order, hint) in [
        (json!({"type": "move", "piece": "b"}), "needs a `to`"),
        (json!({"type": "move", "piece": "b", "to": "moon"}), "\"well\""),
        (json!({"type": "move", "piece": "b", "path": vec![[1, 1]; 21]}), "at most 20"),
        (json!({"type": "charge", "piece": "b", "target": "b"}), "such as \"f\""),
    ] {
        let (rule, detail) = alone("").play().refused(order);
        assert!(rule == "belmont.move" && detail.contains(hint), "{rule}: {detail}");
    }
}
