//! A test that only saves work must never change an answer.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable_api::{Facing, Length, Point};
use sandtable_catalogue::CATALOGUE;

use crate::ground::border::Doubts;
use crate::ground::{Base, Geometry, Ground};

fn near(point: Point, hundredths: i32, rng: &mut ChaCha8Rng) -> Point {
    let [x, y] = [point.x, point.y].map(|at| at + Length::hundredths(rng.random_range(-hundredths..=hundredths)));
    Point { x, y }
}

#[test]
fn passing_over_featureless_ground_finds_the_same_stretches_as_looking_at_all_of_it() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for id in CATALOGUE.built_in_ids() {
        let ground = Ground::new(CATALOGUE.built_in(id).unwrap().map().clone());
        let corners: Vec<Point> = ground.map().terrain.iter().flat_map(|feature| feature.points.clone()).collect();
        for _ in 0..1_500 {
            // Lines that graze a corner, or run along an edge, are the hard ones.
            let first = rng.random_range(0..corners.len());
            let second = if rng.random() { (first + 1) % corners.len() } else { rng.random_range(0..corners.len()) };
            let spread = [0, 3, 100, 1_000][rng.random_range(0..4)];
            let [from, to] = [first, second].map(|corner| ground.clamp(near(corners[corner], spread, rng)));
            let slowly = ground.split(from, to, Doubts::throughout(from.distance_to(to)));
            assert_eq!(ground.stretches(from, to), slowly, "{id}: from {from} to {to}");
        }
    }
}

#[test]
fn rough_tests_between_bases_agree_with_measuring() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20_000 {
        let [one, other] = [(); 2].map(|()| Base {
            centre: near(Point::default(), 500, rng),
            facing: Facing::degrees(rng.random_range(0..360)),
            width: Length::hundredths(rng.random_range(10..600)),
            depth: Length::hundredths(rng.random_range(10..600)),
        });
        let range = one.distance_to(&other);
        assert!(one.is_within(range, &other), "{one:?} and {other:?}");
        assert!(one.may_have_in_front(&other) || one.aiming_points(&other).next().is_none(), "{one:?} and {other:?}");
    }
}
