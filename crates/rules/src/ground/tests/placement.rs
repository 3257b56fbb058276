//! Finding room for a base.

use sandtable_api::Facing;

use super::{at, inches, regiment};
use crate::ground::placement::{alongside, last_fit, last_moment, nearest_fit};
use crate::ground::{Base, Geometry};

#[test]
fn a_base_stays_where_it_is_if_it_fits_there_or_nowhere() {
    assert_eq!(nearest_fit(regiment(10, 10), |_| true), regiment(10, 10));
    assert_eq!(nearest_fit(regiment(10, 10), |_| false), regiment(10, 10));
}

#[test]
fn a_crowded_base_falls_back_behind_the_other() {
    let other = regiment(10, 10);
    let placed = nearest_fit(regiment(10, 10), |base| !base.overlaps(&other));
    assert_eq!(placed.centre.bearing_to(other.centre), Facing::NORTH);
    assert!(!placed.overlaps(&other) && placed.is_within(inches(0.7), &other), "{placed:?}");
}

#[test]
fn a_base_backs_along_its_path_until_it_fits() {
    let path = [at(10, 20), at(20, 20), at(20, 19)];
    let stop = |most: f64, fits: &dyn Fn(&Base) -> bool| {
        last_fit(regiment(0, 0), &path, inches(most), fits).map(|base| base.centre)
    };
    assert_eq!(stop(5.0, &|_| true), Some(at(20, 19)));
    assert_eq!(stop(5.0, &|base| base.centre.x <= inches(17)), Some(at(17, 20)));
    assert_eq!(stop(3.99, &|base| base.centre.x <= inches(17)), None, "that is 4\" short");
    assert_eq!(stop(50.0, &|base| base.centre.x <= inches(10)), Some(at(10, 20)));
}

#[test]
fn the_last_moment_is_found_to_a_thousandth_and_still_holds() {
    assert!((0.299..=0.3).contains(&last_moment(0.0, 1.0, |moment| moment <= 0.3)));
    assert!((0.3..=0.301).contains(&last_moment(1.0, 0.0, |moment| moment >= 0.3)));
}

#[test]
fn a_base_comes_alongside_the_nearest_side_with_its_front_to_it() {
    let target = regiment(10, 10);
    assert_eq!(alongside(regiment(11, 20), &target, |_| true), Some(regiment(11, 12.04)));
    assert_eq!(alongside(regiment(25, 10), &target, |_| true), Some(regiment(13.04, 10).facing(Facing::WEST)));
}

#[test]
fn a_base_takes_another_berth_when_the_nearest_is_full() {
    let (target, friend) = (regiment(10, 10), regiment(10, 12.04));
    let berth = alongside(regiment(10, 20), &target, |base| !base.overlaps(&friend)).unwrap();
    assert!(berth.touches(&target) && !berth.overlaps(&target) && !berth.overlaps(&friend), "{berth:?}");
    assert_eq!(alongside(regiment(10, 20), &target, |_| false), None);
}
