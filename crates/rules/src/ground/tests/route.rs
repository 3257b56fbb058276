//! Finding the way.

use sandtable_api::{Point, Terrain};

use super::{area, at, ground, inches, strip, wagon};
use crate::ground::{Ground, Polyline, Trip};

/// Follows a route turn by turn, as a game does. Gives where the piece stops, and the turns that it took.
fn travel(ground: &Ground, from: Point, to: Point) -> (Point, u32) {
    let (mut here, mut waypoints, mut turns) = (from, ground.route(from, to, &wagon), 0);
    while !waypoints.is_empty() {
        let trip = Trip::plan(ground, here, &waypoints, &wagon, 0.0);
        (here, waypoints, turns) = (trip.at(1.0).0, trip.onward, turns + 1);
    }
    (here, turns)
}

#[test]
fn the_way_over_open_ground_is_straight() {
    assert_eq!(ground([]).route(at(3, 4), at(60.5, 31), &wagon), [at(60.5, 31)]);
    let far_road = ground([strip(Terrain::Road, 2, &[at(0, 47), at(10, 47)])]);
    assert_eq!(far_road.route(at(3, 4), at(60.5, 11), &wagon), [at(60.5, 11)]);
}

#[test]
fn a_road_is_taken_when_it_is_quicker() {
    // Straight across is 60" at 6": 10 turns. By the road it is about 3.5" each way at 6" and 56.5" at 12": 5.9.
    let ground = ground([strip(Terrain::Road, 2, &[at(0, 20), at(72, 20)])]);
    assert_eq!(travel(&ground, at(5, 24), at(65, 24)), (at(65, 24), 6));
}

#[test]
fn a_wood_is_skirted_only_when_that_is_quicker() {
    // Through is 20" at 6" and 20" at 3": 10 turns. Round the small wood is about 41" at 6": 6.8.
    let small = ground([area(Terrain::Woods, at(20, 22), at(40, 26))]);
    assert_eq!(travel(&small, at(10, 24), at(50, 24)), (at(50, 24), 7));
    let belt = ground([area(Terrain::Woods, at(29, 2), at(31, 46))]);
    assert_eq!(belt.route(at(10, 24), at(50, 24), &wagon), [at(50, 24)]);
}

#[test]
fn a_river_is_crossed_by_its_bridge() {
    let ground = ground([
        strip(Terrain::River, 2, &[at(30, 0), at(30, 48)]),
        strip(Terrain::Bridge, 2, &[at(28, 40), at(32, 40)]),
    ]);
    let path = [vec![at(20, 15)], ground.route(at(20, 15), at(40, 15), &wagon)].concat();
    // The shortest way touches (29, 39) and (31, 39): 25.6" + 2" + 25.6".
    assert!((inches(53.2)..inches(55)).contains(&Polyline(&path).length()), "{path:?}");
    assert_eq!(travel(&ground, at(20, 15), at(40, 15)).0, at(40, 15));
}

#[test]
fn every_route_over_a_slanting_bridge_can_be_followed_to_its_end() {
    for (river, bridge) in [(3.0, 2.0), (2.0, 1.5), (1.5, 1.0), (0.75, 1.0)] {
        let ground = ground([
            strip(Terrain::River, river, &[at(20, 0), at(27.3, 17), at(44, 33), at(47, 48)]),
            strip(Terrain::Bridge, bridge, &[at(33.3, 27.1), at(37.6, 22.6)]),
            area(Terrain::Woods, at(40, 10), at(50, 21)),
        ]);
        for from in [at(3, 3), at(23.2, 12), at(30.4, 24), at(43, 44.4)] {
            for to in [at(23.5, 2), at(35.2, 20.7), at(47.3, 36), at(72, 25.5)] {
                assert_eq!(travel(&ground, from, to).0, to, "a river of {river}, from {from}");
                assert_eq!(travel(&ground, to, from).0, from, "a river of {river}, from {to}");
            }
        }
    }
}

#[test]
fn with_no_way_across_a_piece_goes_as_far_as_it_can() {
    let ground = ground([strip(Terrain::River, 2, &[at(30, 0), at(30, 48)])]);
    assert_eq!(travel(&ground, at(20, 15), at(40, 15)), (at(28.99, 15), 2));
}

#[test]
fn a_route_off_the_table_ends_at_the_point_asked_for() {
    let ground = ground([area(Terrain::River, at(50, 10), at(60, 30))]);
    assert_eq!(travel(&ground, at(40, 20), at(75, 20)).0, at(75, 20));
}
