//! Sending a whole formation to one point.

use sandtable_api::Facing;

use super::{at, inches, regiment};
use crate::ground::Base;
use crate::ground::formation::{abreast, in_file, keep_shape};

#[test]
fn a_formation_keeps_its_shape_about_its_middle() {
    let bases = [regiment(10, 10), regiment(16, 12).facing(Facing::WEST)];
    assert_eq!(keep_shape(&bases, at(30, 30), None), [regiment(27, 29), regiment(33, 31).facing(Facing::WEST)]);
}

#[test]
fn a_wheel_to_the_east_puts_the_left_of_the_line_to_the_north() {
    let wheeled = keep_shape(&[regiment(10, 10), regiment(16, 10)], at(30, 30), Some(Facing::EAST));
    assert_eq!(wheeled, [regiment(30, 27), regiment(30, 33)].map(|base| base.facing(Facing::EAST)));
}

#[test]
fn pieces_form_abreast_without_crossing() {
    // The frontage is 4 + 1 + 2 + 1 + 4 = 12", from x = 24 to 36.
    let gun = |x, y| Base { width: inches(2), ..regiment(x, y) };
    let line = abreast(&[regiment(50, 40), regiment(10, 40), gun(20, 45)], at(30, 20), Facing::NORTH, inches(1));
    assert_eq!(line, [regiment(34, 20), regiment(26, 20), gun(30, 20)]);
}

#[test]
fn the_nearest_piece_leads_a_file() {
    let file = in_file(&[regiment(5, 20), regiment(20, 20), regiment(10, 20)], at(30, 20), Facing::EAST, inches(0.5));
    assert_eq!(file, [regiment(25, 20), regiment(30, 20), regiment(27.5, 20)].map(|base| base.facing(Facing::EAST)));
}

#[test]
fn an_empty_formation_has_no_places() {
    assert_eq!(keep_shape(&[], at(1, 1), None), []);
    assert_eq!(abreast(&[], at(1, 1), Facing::NORTH, inches(1)), []);
    assert_eq!(in_file(&[], at(1, 1), Facing::NORTH, inches(1)), []);
}
