//! What lies at a point or along a line, the table's edges, and mistakes in a map.

use sandtable_api::{Facing, Feature, Map, Place, Terrain};

use super::{area, at, ground, inches, map, regiment, strip};
use crate::ground::{Edge, Ground};

fn wood() -> Ground {
    ground([area(Terrain::Woods, at(10, 10), at(20, 20))])
}

fn place(id: &str, x: i32, y: i32) -> Place {
    Place { id: id.into(), name: id.into(), x: inches(x), y: inches(y) }
}

#[test]
fn a_boundary_belongs_to_its_feature() {
    let ground =
        ground([area(Terrain::Woods, at(10, 10), at(20, 20)), strip(Terrain::Road, 2, &[at(0, 15), at(72, 15)])]);
    let kinds = |x: f64, y: f64| [Terrain::Woods, Terrain::Road].map(|kind| ground.at(at(x, y)).has(kind));
    assert_eq!(kinds(10.0, 10.0), [true, false]);
    assert_eq!(kinds(9.99, 16.0), [false, true]);
    assert_eq!(kinds(15.0, 15.0), [true, true]);
    assert_eq!(kinds(20.01, 16.01), [false, false]);
    assert_eq!(kinds(80.0, 15.0), [false, true], "off the table, the ground is as at the edge");
}

#[test]
fn the_index_agrees_with_the_features_everywhere() {
    let horseshoe = [at(5, 5), at(40, 8), at(38, 40), at(30, 41), at(28, 15), at(15, 16), at(9, 44)];
    let ground = ground([
        Feature { width: None, ..strip(Terrain::Hill, 0, &horseshoe) },
        strip(Terrain::River, 7, &[at(0, 0), at(50, 30), at(72, 48)]),
        strip(Terrain::Wire, 0.3, &[at(60, 2), at(45, 46)]),
    ]);
    for point in (0..=240).flat_map(|x| (0..=160).map(move |y| at(0.3 * f64::from(x), 0.3 * f64::from(y)))) {
        for (index, feature) in ground.map().terrain.iter().enumerate() {
            assert_eq!(
                ground.at(point).has(feature.kind),
                ground.covers(index, point),
                "{:?} at {point}",
                feature.kind
            );
        }
    }
}

#[test]
fn a_line_is_split_where_the_terrain_changes() {
    let stretches = |from, to| -> Vec<_> {
        wood().stretches(from, to).into_iter().map(|(end, over)| (end, over.has(Terrain::Woods))).collect()
    };
    assert_eq!(stretches(at(5, 15), at(25, 15)), [(at(10, 15), false), (at(20, 15), true), (at(25, 15), false)]);
    assert_eq!(stretches(at(25, 15), at(15, 15)), [(at(20, 15), false), (at(15, 15), true)]);
    assert_eq!(stretches(at(5, 15), at(10, 15)), [(at(10, 15), false)], "it stops on the boundary");
    assert_eq!(stretches(at(10, 15), at(5, 15)), [(at(5, 15), false)], "it starts on the boundary");
    assert_eq!(stretches(at(15, 15), at(15, 15)), [(at(15, 15), true)]);
}

#[test]
fn a_line_does_not_step_over_a_thin_strip() {
    let ground = ground([strip(Terrain::Wire, 0.1, &[at(10, 0), at(10, 48)])]);
    for start in 0..30 {
        let from = at(5.0 + f64::from(start) / 100.0, 15);
        assert_eq!(ground.depth_of(Terrain::Wire, from, at(15, 15)), inches(0.1), "from {from}");
    }
}

#[test]
fn depth_is_the_length_of_line_in_the_terrain() {
    assert_eq!(wood().depth_of(Terrain::Woods, at(5, 15), at(13, 15)), inches(3));
    assert_eq!(wood().depth_of(Terrain::Woods, at(5, 5), at(25, 25)), inches(14.14));
    assert_eq!(wood().depth_of(Terrain::Hill, at(5, 15), at(25, 15)), inches(0));
}

#[test]
fn terrain_lies_between_only_if_neither_end_stands_on_it() {
    assert!(wood().lies_between(Terrain::Woods, at(5, 15), at(25, 15)));
    assert!(!wood().lies_between(Terrain::Woods, at(5, 15), at(19, 15)));
    assert!(!wood().lies_between(Terrain::Woods, at(11, 15), at(25, 15)));
    assert!(!wood().lies_between(Terrain::Woods, at(5, 25), at(25, 25)));
}

#[test]
fn a_base_is_slid_just_far_enough_to_be_on_the_table() {
    let ground = ground([]);
    assert!(ground.holds(&regiment(2, 1)));
    assert!(!ground.holds(&regiment(1.99, 1)));
    assert_eq!(ground.keep_on(regiment(-5, 60)), regiment(2, 47));
    assert_eq!(ground.keep_on(regiment(72, 0).facing(Facing::EAST)).centre, at(71, 2));
    assert_eq!(ground.keep_on(regiment(30, 30)), regiment(30, 30));
}

#[test]
fn a_corner_is_on_two_edges() {
    let ground = ground([]);
    let edges = |point| ground.edges_at(point).collect::<Vec<_>>();
    assert_eq!(edges(at(72, 0)), [Edge::North, Edge::East]);
    assert_eq!(edges(at(-1, 50)), [Edge::South, Edge::West]);
    assert_eq!(edges(at(0.01, 47.99)), []);
    let nearest = [Edge::North, Edge::East, Edge::South, Edge::West].map(|edge| ground.on_edge(edge, at(80, 20)));
    assert_eq!(nearest, [at(72, 0), at(72, 20), at(72, 48), at(0, 20)]);
}

#[test]
fn places_are_found_by_id_or_by_nearness() {
    let ground = Ground::new(Map { places: vec![place("mill", 10, 10), place("ford", 40, 10)], ..map([]) });
    assert_eq!(ground.place("ford").map(Place::point), Some(at(40, 10)));
    assert_eq!(ground.place("inn"), None);
    assert_eq!(ground.nearest_place(at(26, 30)).unwrap().id, "ford");
}

#[test]
fn every_mistake_in_a_map_is_listed() {
    let terrain = [
        strip(Terrain::Road, 0, &[at(0, 0), at(5, 5)]),
        strip(Terrain::Road, 1, &[at(0, 0)]),
        Feature { width: None, ..strip(Terrain::Woods, 0, &[at(0, 0), at(5, 5)]) },
        area(Terrain::Woods, at(70, 10), at(73, 20)),
    ];
    let places = vec![place("mill", 10, 10), place("mill", 10, 49)];
    let mistakes = [
        "/map/terrain/0/width: a strip needs a `width` of at least 0.1\"; for an area, leave it out",
        "/map/terrain/1/points: with a `width` this is a strip, and needs at least 2 points",
        "/map/terrain/2/points: with no `width` this is an area, and needs at least 3 points; for a strip, give it a `width`",
        "/map/terrain/3/points/1: the point [73, 10] is off the table; the nearest on it is [72, 10]",
        "/map/terrain/3/points/2: the point [73, 20] is off the table; the nearest on it is [72, 20]",
        "/map/places/1: the place \"mill\" at [10, 49] is off the table; the nearest on it is [10, 48]",
        "/map/places/1/id: two places have the id \"mill\"; give each its own",
    ];
    let mut found = crate::engine::Mistakes::default();
    Ground::survey(Map { places, ..map(terrain) }, &mut found);
    assert_eq!(found.listed(), mistakes);
}

#[test]
fn a_map_past_the_limits_is_refused() {
    let mistake = |map| {
        let mut mistakes = crate::engine::Mistakes::default();
        assert!(Ground::survey(map, &mut mistakes).is_none());
        mistakes.listed().concat()
    };
    for width in [11, 2_001] {
        assert!(mistake(Map { width: inches(width), ..map([]) }).contains("from 12\" to 2000\""));
    }
    let woods = vec![area(Terrain::Woods, at(1, 1), at(2, 2)); 1_001];
    assert!(mistake(map(woods)).contains("features is 1001; it must be from 0 to 1000"));
    assert!(mistake(map([strip(Terrain::Road, 1, &[at(1, 1); 4_001])])).contains("from 0 to 4000"));
    assert!(mistake(map([strip(Terrain::Road, 1, &[at(1, 1); 401])])).contains("one feature is 401"));

    // Each is 69" long and 1.5" wide, and so counts as one side of this table.
    let roads = |count| map(vec![strip(Terrain::Road, 1.5, &[at(1, 1), at(70, 1)]); count]);
    assert!(Ground::survey(roads(120), &mut Default::default()).is_some());
    assert!(mistake(roads(121)).contains("come to 8712\", and this table may have 8640\""));
}
