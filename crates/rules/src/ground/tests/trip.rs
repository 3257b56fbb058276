//! One turn's travel.

use sandtable_api::{Facing, Point, Terrain};

use super::{area, at, ground, inches, strip, wagon};
use crate::ground::{Ground, Trip};

fn trip(ground: &Ground, start: Point, waypoints: &[Point]) -> Trip {
    Trip::plan(ground, start, waypoints, &wagon, 0.0)
}

/// Its west bank is at x = 10.
fn river(width: f64) -> Ground {
    ground([strip(Terrain::River, width, &[at(10.0 + width / 2.0, 0), at(10.0 + width / 2.0, 48)])])
}

#[test]
fn each_kind_of_ground_takes_its_share_of_the_turn() {
    // 3" of open ground takes half the turn, and the other half buys 1.5" of woods.
    let trip = trip(&ground([area(Terrain::Woods, at(10, 10), at(20, 20))]), at(7, 15), &[at(30, 15)]);
    assert_eq!([0.25, 0.5, 1.0].map(|moment| trip.at(moment).0), [at(8.5, 15), at(10, 15), at(11.5, 15)]);
    assert_eq!(trip.distance_over(|over| over.has(Terrain::Woods)), inches(1.5));
    assert_eq!([3.0, 3.75, 20.0].map(|distance| trip.moment_after(inches(distance))), [0.5, 0.75, 1.0]);
    assert_eq!((trip.onward, trip.barred), (vec![at(30, 15)], false));
}

#[test]
fn a_short_trip_ends_early() {
    let trip = trip(&ground([]), at(10, 10), &[at(13, 10)]);
    assert_eq!((trip.ends(), trip.at(1.0)), (0.5, (at(13, 10), Some(Facing::EAST))));
    assert_eq!(trip.onward, []);
}

#[test]
fn a_trip_of_exactly_a_full_move_arrives() {
    let trip = trip(&ground([]), at(10, 10), &[at(12, 10), at(12, 12), at(14, 12)]);
    assert_eq!((trip.at(1.0).0, trip.onward), (at(14, 12), vec![]));
}

#[test]
fn a_late_start_leaves_only_the_rest_of_the_turn() {
    let trip = Trip::plan(&ground([]), at(10, 10), &[at(30, 10)], &wagon, 0.5);
    assert_eq!(trip.at(0.4), (at(10, 10), None));
    assert_eq!(trip.at(1.0).0, at(13, 10));
}

#[test]
fn a_trip_turns_at_its_waypoints_and_keeps_those_still_ahead() {
    let trip = trip(&ground([]), at(10, 10), &[at(13, 10), at(13, 20), at(30, 20)]);
    assert_eq!(trip.at(1.0), (at(13, 13), Some(Facing::SOUTH)));
    assert_eq!(trip.path_until(0.25), [at(10, 10), at(11.5, 10)]);
    assert_eq!(trip.path_until(1.0), [at(10, 10), at(13, 10), at(13, 13)]);
    assert_eq!([0.25, 0.75].map(|moment| trip.waypoints_passed(moment)), [0, 1]);
    assert_eq!(trip.onward, [at(13, 20), at(30, 20)]);
}

#[test]
fn going_nowhere_takes_no_time() {
    let trip = trip(&ground([]), at(10, 10), &[at(10, 10)]);
    assert_eq!((trip.ends(), trip.at(1.0), trip.path_until(1.0)), (0.0, (at(10, 10), None), vec![at(10, 10)]));
}

#[test]
fn a_piece_stops_just_short_of_ground_that_it_cannot_enter_and_can_leave_again() {
    let halted = trip(&river(2.0), at(7, 15), &[at(30, 15)]);
    assert_eq!((halted.at(1.0).0, halted.barred, halted.onward), (at(9.99, 15), true, vec![]));
    assert_eq!(trip(&river(2.0), at(10, 15), &[at(30, 15)]).at(1.0).0, at(10, 15));
    assert_eq!(trip(&river(2.0), at(10, 15), &[at(6, 12)]).at(1.0).0, at(6, 12));
}

#[test]
fn a_piece_halted_at_a_bank_can_go_along_it() {
    let bank = trip(&river(2.0), at(7, 15), &[at(30, 15)]).at(1.0).0;
    let downstream = Point { y: inches(20), ..bank };
    assert_eq!(trip(&river(2.0), bank, &[downstream]).at(1.0).0, downstream);
}

#[test]
fn small_steps_do_not_cross_a_river() {
    let steps: Vec<Point> = (0..8).map(|step| at(10.0 + 0.5 * f64::from(step), 15)).collect();
    assert_eq!(trip(&river(2.0), at(9, 15), &steps).at(1.0).0, at(9.99, 15));
}

#[test]
fn a_narrow_river_is_a_river_still() {
    let halted = trip(&river(0.5), at(7, 15), &[at(30, 15)]);
    assert_eq!((halted.at(1.0).0, halted.barred), (at(9.99, 15), true));
    assert!(trip(&river(0.5), at(10, 15), &[at(30, 15)]).barred, "from the very bank");
    assert!(trip(&river(0.3), at(9, 15), &[at(11, 18)]).barred, "at a slant");
}

#[test]
fn a_path_may_clip_the_corner_of_ground_that_it_cannot_enter() {
    let lake = ground([area(Terrain::River, at(10, 10), at(20, 20))]);
    assert_eq!(trip(&lake, at(9, 11.3), &[at(11.3, 9)]).at(1.0).0, at(11.3, 9), "0.42\" of it");
    assert!(trip(&lake, at(9, 12), &[at(12, 9)]).barred, "1.41\" of it");
}
