//! Points, bearings and lines.

use sandtable_api::Facing;

use super::{at, inches};
use crate::ground::{Geometry, Polyline, compass_word, encloses, mean};

#[test]
fn bearings_run_clockwise_from_north_with_y_to_the_south() {
    let others = [at(10, 5), at(15, 5), at(15, 10), at(13, 14), at(10, 15), at(5, 10), at(10, 10)];
    assert_eq!(others.map(|other| at(10, 10).bearing_to(other).as_degrees()), [0, 45, 90, 143, 180, 270, 0]);
}

#[test]
fn an_offset_and_its_location_are_opposites() {
    assert_eq!(at(10, 10).offset(Facing::EAST, inches(3), inches(1)), at(13, 11));
    assert_eq!(at(10, 10).locate(Facing::EAST, at(13, 11)), (inches(3), inches(1)));
    assert_eq!(at(10, 10).offset(Facing::degrees(30), inches(2), inches(0)), at(11, 8.27));
}

#[test]
fn going_toward_a_point_may_pass_it() {
    assert_eq!(at(0, 0).distance_to(at(3, 4)), inches(5));
    assert_eq!(at(0, 0).toward(at(3, 4), inches(10)), at(6, 8));
    assert_eq!(at(3, 4).toward(at(3, 4), inches(10)), at(3, 4));
}

#[test]
fn the_nearest_point_of_a_segment_may_be_an_end() {
    let nearest = [at(-2, 3), at(4, 3), at(12, 3)].map(|point| point.nearest_on_segment(at(0, 0), at(10, 0)));
    assert_eq!(nearest, [at(0, 0), at(4, 0), at(10, 0)]);
    assert_eq!(at(4, 3).nearest_on_segment(at(1, 1), at(1, 1)), at(1, 1));
}

#[test]
fn the_mean_of_no_points_is_the_origin() {
    assert_eq!(mean([at(0, 0), at(6, 0), at(0, 3)]), at(2, 1));
    assert_eq!(mean([]), at(0, 0));
}

#[test]
fn each_compass_word_covers_45_degrees() {
    let words = [22, 23, 90, 202, 203, 337, 338].map(|degrees| compass_word(Facing::degrees(degrees)));
    assert_eq!(words, ["north", "north-east", "east", "south", "south-west", "north-west", "north"]);
}

#[test]
fn a_polyline_is_measured_round_its_corners() {
    let line = Polyline(&[at(0, 0), at(10, 0), at(10, 5), at(20, 5)]);
    assert_eq!(line.length(), inches(25));
    assert_eq!([-1, 10, 12, 30].map(|along| line.point_at(inches(along))), [at(0, 0), at(10, 0), at(10, 2), at(20, 5)]);
    assert_eq!(line.nearest_to(at(11, 3)), (at(10, 3), inches(13)));
    assert_eq!(line.section(inches(8), inches(17)), [at(8, 0), at(10, 0), at(10, 5), at(12, 5)]);
    assert_eq!(line.section(inches(17), inches(8)), [at(12, 5), at(10, 5), at(10, 0), at(8, 0)]);
    assert_eq!(line.section(inches(10), inches(15)), [at(10, 0), at(10, 5)]);
}

#[test]
fn an_outline_encloses_its_edge_but_not_a_notch_in_it() {
    let corners = [at(0, 0), at(10, 0), at(10, 10), at(5, 4), at(0, 10)];
    let points = [at(5, 2), at(10, 5), at(5, 8), at(11, 5)];
    assert_eq!(points.map(|point| encloses(&corners, point)), [true, true, false, false]);
}
