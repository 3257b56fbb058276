//! What the ground costs. Each march starts at x = 10.

use super::*;

/// `belmont.terrain`
#[test]
fn infantry_loses_one_length_for_jungle_however_many_patches_it_crosses() {
    assert_near(distance_marched(table().belt("jungle", 0, 60), "", None), 3.0);
    assert_near(distance_marched(table().belt("jungle", 11, 12).belt("jungle", 13, 14), SKIRMISH, None), 6.0);
}

/// `belmont.terrain`
#[test]
fn infantry_loses_a_length_for_each_obstacle() {
    assert_near(distance_marched(table().belt("breastwork", 11, 11.5), COLUMN, None), 6.0);
    assert_near(distance_marched(table().belt("breastwork", 11, 11.5).belt("obstacle", 12, 12.5), COLUMN, None), 3.0);
    assert_near(distance_marched(table().belt("jungle", 0, 60).belt("obstacle", 11, 11.5), COLUMN, None), 3.0);
}

/// `belmont.terrain`
#[test]
fn a_unit_that_cannot_pay_for_an_obstacle_stops_at_it_and_pays_next_turn() {
    let mut play = table().belt("obstacle", 14, 15).british("b", (10, 30), "").french("f", (57, 3), "").play();
    let east = json!({"type": "move", "piece": "b", "path": [[50, 30]]});
    assert_near(play.order("british", east.clone()).x("b"), 14.0);
    assert_near(play.hold("french").order("british", east).x("b"), 17.0);
}

/// `belmont.terrain`
#[test]
fn cavalry_and_guns_stop_at_jungle_and_buildings() {
    for (piece, kind) in [(CAVALRY, "jungle"), (GUN, "jungle"), (CAVALRY, "building")] {
        assert_near(distance_marched(table().belt(kind, 12, 14), piece, None), 2.0);
    }
}

/// `belmont.terrain`
#[test]
fn cavalry_and_guns_lose_2_lengths_for_an_obstacle() {
    assert_near(distance_marched(table().belt("obstacle", 11, 11.5), CAVALRY, None), 6.0);
    assert_near(distance_marched(table().belt("obstacle", 11, 11.5), GUN, None), 1.0);
}

/// `belmont.terrain`
#[test]
fn columns_cavalry_and_guns_on_a_road_ignore_terrain_and_others_do_not() {
    for (piece, inches) in [(COLUMN, 9.0), (CAVALRY, 12.0), (GUN, 6.0), (SKIRMISH, 3.0)] {
        let road = table().belt("jungle", 0, 60).belt("obstacle", 11, 11.5).strip("road");
        assert_near(distance_marched(road, piece, None), inches);
    }
}

/// `belmont.terrain`
#[test]
fn a_building_costs_infantry_a_length_to_enter_and_nothing_to_leave() {
    assert_near(distance_marched(table().belt("building", 11, 20), "", None), 3.0);
    assert_near(distance_marched(table().belt("building", 8, 12), "", None), 6.0);
}

/// `belmont.terrain`
#[test]
fn a_river_is_crossed_only_at_a_bridge_or_a_ford() {
    let river = || table().belt("river", 12, 13);
    assert_near(distance_marched(river(), COLUMN, None), 2.0);
    assert_near(distance_marched(river().strip("bridge"), COLUMN, None), 9.0);
    assert_near(distance_marched(river().belt("ford", 12, 13), COLUMN, None), 6.0);
}

/// `belmont.terrain`
#[test]
fn a_column_whose_road_meets_a_river_is_told_why_it_stops() {
    let mut play =
        table().belt("river", 12, 13).strip("road").british("b", (10, 30), COLUMN).french("f", (57, 3), "").play();
    for _ in 0..2 {
        play.order("british", json!({"type": "move", "piece": "b", "path": [[50, 30]]})).hold("french");
    }
    assert_eq!(play.told("move").last().unwrap().text, "b is held up by a river with no bridge or ford, facing east.");
}

/// `belmont.terrain`
#[test]
fn cavalry_finds_the_road_through_jungle() {
    let mut play =
        table().belt("jungle", 14, 18).strip("road").british("b", (11, 24), CAVALRY).french("f", (57, 3), "").play();
    for _ in 0..2 {
        play.order("british", json!({"type": "move", "piece": "b", "to": [22, 24]})).hold("french");
    }
    assert_eq!(play.at("b"), Point::at(22, 24));
}
