//! Measuring between bases.

use sandtable_api::Facing;

use super::{at, inches, regiment};
use crate::ground::Base;

#[test]
fn corners_run_clockwise_from_the_front_left() {
    assert_eq!(regiment(10, 10).corners(), [at(8, 9), at(12, 9), at(12, 11), at(8, 11)]);
    let turned = regiment(10, 10).facing(Facing::EAST);
    assert_eq!(turned.corners(), [at(11, 8), at(11, 12), at(9, 12), at(9, 8)]);
    assert_eq!(turned.front(), at(11, 10));
}

#[test]
fn a_point_is_measured_from_the_nearest_edge_or_corner() {
    let (base, points) = (regiment(10, 10), [at(11, 4), at(15, 15), at(9, 10.5)]);
    assert_eq!(points.map(|point| base.nearest_to(point)), [at(11, 9), at(12, 11), at(9, 10.5)]);
    assert_eq!(points.map(|point| base.distance_to_point(point)), [5, 5, 0].map(inches));
}

#[test]
fn bases_are_measured_from_edge_to_edge() {
    // The corner of a base turned 45° reaches (2 + 1) / √2 = 2.12" from its centre.
    let slanted = regiment(10, 20).facing(Facing::degrees(45));
    for (other, distance) in [(regiment(10, 15), 3.0), (regiment(17, 16), 5.0), (slanted, 6.88)] {
        assert_eq!(regiment(10, 10).distance_to(&other), inches(distance));
        assert_eq!(other.distance_to(&regiment(10, 10)), inches(distance));
        assert!(regiment(10, 10).is_within(inches(distance), &other));
        assert!(!regiment(10, 10).is_within(inches(distance - 0.01), &other));
    }
}

#[test]
fn contact_is_a_tenth_of_an_inch() {
    assert!(regiment(10, 10).touches(&regiment(14.1, 10)));
    assert!(!regiment(10, 10).touches(&regiment(14.11, 10)));
}

#[test]
fn bases_set_edge_to_edge_do_not_overlap() {
    assert!(!regiment(10, 10).overlaps(&regiment(14, 10)));
    assert!(regiment(10, 10).overlaps(&regiment(13.95, 10)));
}

#[test]
fn crossed_bases_overlap_though_no_corner_is_inside_the_other() {
    let across = regiment(10, 10).facing(Facing::EAST);
    assert!(regiment(10, 10).overlaps(&across));
    assert_eq!(regiment(10, 10).distance_to(&across), inches(0));
}

#[test]
fn slanted_bases_are_apart_though_their_bounding_boxes_meet() {
    let slanted = |x, y| regiment(x, y).facing(Facing::degrees(45));
    // Two deep, and 1.5 × √2 = 2.12" from centre to centre.
    assert!(!slanted(10.0, 10.0).overlaps(&slanted(11.5, 8.5)));
    assert!(slanted(10.0, 10.0).overlaps(&slanted(11.3, 8.7)));
}

#[test]
fn a_base_blocks_only_a_line_that_passes_over_it() {
    let base = regiment(10, 10);
    assert!(base.blocks(at(0, 10), at(20, 10)));
    assert!(base.blocks(at(10, 10), at(10, 0)));
    assert!(!base.blocks(at(0, 9), at(20, 9)), "it grazes the front");
    assert!(!base.blocks(at(0, 10), at(7, 10)), "it stops short");
    assert!(!base.blocks(at(11, 7), at(14, 10)), "it passes the corner");
}

#[test]
fn a_segment_is_measured_from_its_ends_or_the_nearest_corner() {
    let base = regiment(10, 10);
    assert_eq!(base.distance_to_segment(at(0, 14), at(20, 14)), inches(3));
    assert_eq!(base.distance_to_segment(at(10, 0), at(10, 7)), inches(2));
    assert_eq!(base.distance_to_segment(at(10, 0), at(10, 20)), inches(0));
    assert!(base.touches_strip(at(0, 11.6), at(20, 11.6), inches(1)));
    assert!(!base.touches_strip(at(0, 11.7), at(20, 11.7), inches(1)));
}

#[test]
fn the_front_arc_opens_at_45_degrees_from_the_front_corners() {
    let points = [at(10, 0), at(17, 4), at(3, 4), at(17.1, 4), at(13, 10), at(10, 20)];
    assert_eq!(points.map(|point| regiment(10, 10).has_in_front(point)), [true, true, true, false, false, false]);
}

#[test]
fn a_firer_aims_only_at_the_parts_of_a_target_that_are_in_front() {
    // Only the target's front left corner, 6" ahead and 7.5" to the right, is in the arc.
    assert_eq!(regiment(10, 10).aiming_points(&regiment(19.5, 4)).collect::<Vec<_>>(), [at(17.5, 3)]);
    assert_eq!(regiment(10, 10).aiming_points(&regiment(10, 20)).count(), 0);
}

#[test]
fn a_piece_off_the_table_has_a_footprint_and_no_position() {
    let base = regiment(10, 10).facing(Facing::WEST);
    assert_eq!(Base::of(&base.piece(true)), Some(base));
    let off = base.piece(false);
    assert_eq!((off.x, off.y, off.facing, off.width, off.depth), (None, None, None, inches(4), inches(2)));
}
