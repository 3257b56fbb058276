//! Movement: rates, routes, brigades and marches that last several turns.

use super::*;

const SOUTH_WEST: [f64; 4] = [8.0, 22.0, 44.0, 40.0];

/// How far a unit gets in one turn, going due east from (12, 30).
fn run_east(terrain: &str, model: Model) -> f64 {
    let mut game = table_with(terrain, [model.at(12, 30).facing(90)]);
    game.always("houter.wagon-breakdown", 100).play([order("reb", "move").with("path", [[60, 30]])]);
    ((game.spot("reb").0 - 12.0) * 10.0).round() / 10.0
}

fn river_with(crossing: &str) -> String {
    strip("river", 2.0, &[[0.0, 30.0], [72.0, 30.0]]) + &strip(crossing, 2.0, &[[30.0, 28.5], [30.0, 31.5]])
}

/// `houter.movement`, `houter.wagon-move`, `houter.mule-move`
#[test]
fn the_movement_table() {
    let rows = [
        (line("reb"), [6, 6, 4, 3]),
        (infantry("reb", "column"), [12, 8, 6, 4]),
        (infantry("reb", "skirmish"), [8, 8, 6, 6]),
        (cavalry("reb", "dismounted"), [8, 8, 6, 6]),
        (cavalry("reb", "mounted"), [20, 14, 8, 4]),
        (gun("reb", "limbered"), [16, 10, 5, 0]),
        (gun("reb", "limbered").having("weapon = 'heavy_gun'"), [12, 6, 3, 0]),
        (wagon("reb"), [12, 6, 3, 0]),
        (gun("reb", "unlimbered"), [1, 1, 1, 0]),
        (mules("reb"), [10, 10, 10, 10]),
    ];
    let road = area("woods", SOUTH_WEST) + &strip("road", 2.0, &[[8.0, 30.0], [44.0, 30.0]]);
    let grounds = [road, String::new(), area("broken", SOUTH_WEST), area("woods", SOUTH_WEST)];
    for (model, rates) in rows {
        assert_eq!(grounds.each_ref().map(|ground| run_east(ground, model.clone())), rates.map(f64::from));
    }
    assert_eq!(run_east(&area("town", SOUTH_WEST), line("reb")), 4.0);
}

/// `houter.movement`
#[test]
fn each_kind_of_ground_is_charged_in_proportion() {
    // Half the move in the open, and half in woods.
    assert_eq!(run_east(&area("woods", [16.0, 22.0, 44.0, 40.0]), infantry("reb", "column")), 6.0);
}

/// `houter.movement`, `houter.mule-move`
#[test]
fn a_river_costs_foot_and_horse_triple_and_mules_double_and_stops_wheels() {
    let river = strip("river", 1.0, &[[14.5, 20.0], [14.5, 48.0]]);
    let rows =
        [(line("reb"), 4.0), (cavalry("reb", "mounted"), 12.0), (mules("reb"), 9.0), (gun("reb", "limbered"), 2.0)];
    for (model, distance) in rows {
        assert_eq!(run_east(&river, model), distance);
    }
}

/// `houter.wagon-move`, `houter.movement`
#[test]
fn wheels_cannot_be_sent_into_woods_or_a_river() {
    let terrain = river_with("bridge") + &area("woods", [10.0, 34.0, 20.0, 40.0]);
    let mut game = table_with(&terrain, [wagon("wagon").at(20, 20), gun("gun", "limbered").at(24, 20)]);
    for (x, y) in [(15.0, 37.0), (15.0, 30.0)] {
        assert_eq!(game.refuses(go("wagon", x, y)), "houter.wagon-move");
        assert_eq!(game.refuses(go("gun", x, y)), "houter.movement");
    }
}

/// `houter.movement`
#[test]
fn a_gun_finds_its_own_way_over_a_bridge_or_ford() {
    for crossing in ["bridge", "ford"] {
        let mut game = table_with(&river_with(crossing), [gun("gun", "limbered").at(20, 24)]);
        assert_eq!(game.play([go("gun", 20, 36)]).wait_for_turn(4).spot("gun"), (20.0, 36.0));
        let trodden = game.events(UNION).into_iter().flat_map(|event| event.moves).flat_map(|each| each.path);
        let farthest_east = trodden.map(|point| point.x.as_inches()).fold(0.0, f64::max);
        assert!((28.4..=31.0).contains(&farthest_east), "{farthest_east}");
    }
}

/// `houter.wagon-move`
#[test]
fn a_wagon_follows_the_road_round_a_corner() {
    let road = strip("road", 2.0, &[[12.0, 20.0], [28.0, 20.0], [28.0, 36.0]]);
    let mut game = table_with(&road, [wagon("wagon").at(12, 20)]);
    game.play([go("wagon", 28, 36)]).wait_for_turn(4);
    assert_eq!((game.spot("wagon"), game.rolls("houter.wagon-breakdown").len()), ((28.0, 36.0), 0));
}

/// `houter.wagon-move`
#[test]
fn in_the_built_in_scenario_wagons_reach_either_edge_without_leaving_the_road() {
    for edge in ["east-road", "a"] {
        let mut game = built_in();
        game.play([]).play([]).state().secrets.arrivals.clear();
        let in_the_way = game.state().field.units.listed_mut().iter_mut().filter(|unit| unit.side == Army::Union);
        in_the_way.for_each(|unit| unit.presence = Presence::Left);
        game.play([order("wagon-1", "move").with("to", edge)]).wait_for_turn(8);
        assert_eq!((game.status("wagon-1").as_str(), game.rolls("houter.wagon-breakdown").len()), ("left", 0));
    }
}

/// `houter.orders`
#[test]
fn a_change_of_shape_takes_half_the_move() {
    let rows = [
        (line("reb"), "column", 4.0),
        (cavalry("reb", "dismounted"), "mounted", 7.0),
        (gun("reb", "unlimbered"), "limbered", 5.0),
        (line("reb"), "line", 6.0),
    ];
    for (model, shape, distance) in rows {
        let mut game = table([model.at(20, 20)]);
        game.play([go("reb", 20, 40).with("shape", shape)]);
        assert_eq!((game.spot("reb").1, game.piece("reb").shape), (20.0 + distance, Some(shape.into())));
    }
}

/// `houter.orders`
#[test]
fn a_move_continues_until_it_arrives_or_is_replaced() {
    let marching = || {
        let mut game = table([line("reb").at(20, 20)]);
        game.play([order("reb", "move").with("path", [[20, 28], [28, 28]]).with("facing", 0)]).play([]);
        game
    };
    let mut game = marching();
    assert_eq!((game.spot("reb"), game.facts("reb").route), ((24.0, 28.0), vec![Point::at(28, 28)]));
    game.wait_for_turn(5);
    assert_eq!((game.spot("reb"), game.piece("reb").facing), ((28.0, 28.0), Some(Facing::NORTH)));
    assert_eq!(marching().play([order("reb", "hold")]).play([]).spot("reb"), (24.0, 28.0));
}

/// `houter.orders`
#[test]
fn a_unit_passes_through_friends_and_halts_an_inch_from_the_enemy() {
    let mut game = table([
        cavalry("reb", "mounted").at(20, 20),
        cavalry("friend", "mounted").at(20, 24),
        cavalry("fed", "mounted").at(20, 32),
    ]);
    game.play([order("reb", "move").with("path", [[20, 40]])]);
    assert!((game.spot("reb").1 - 30.25).abs() < 0.05, "{:?}", game.spot("reb"));
    assert_eq!(game.spot("friend"), (20.0, 24.0));
}

/// `houter.sequence`
#[test]
fn both_sides_move_at_once_and_meet_in_the_middle() {
    let mut game = table([cavalry("reb", "mounted").at(20, 20), cavalry("fed", "mounted").at(20, 40)]);
    game.play([go("reb", 20, 40), go("fed", 20, 20)]);
    let (reb, fed) = (game.spot("reb").1, game.spot("fed").1);
    assert!((fed - reb - 1.75).abs() < 0.05 && (reb - 29.125).abs() < 1.4, "{reb} and {fed}");
}

/// `houter.movement`
#[test]
fn bases_never_end_a_move_overlapping() {
    let mut game = table([line("a").at(20, 20), line("b").at(20, 28), line("c").at(4, 16)]);
    game.play([go("a", 20, 24), go("b", 20, 24), go("c", 4, 20)]);
    let base = |id| Base::of(&game.piece(id)).unwrap();
    assert!(!base("a").overlaps(&base("b")) && !base("c").overlaps(&base("county-seat")));
    assert_eq!(game.spot("a"), (20.0, 24.0));
}

/// `houter.orders`
#[test]
fn a_brigade_keeps_its_shape_and_a_units_own_order_comes_first() {
    let brigade = || table([line("a").at(15, 20), line("b").at(20, 20), line("c").at(25, 20)]);
    let march = json!({"type": "move", "formation": "rebs", "to": [20, 30]});
    let mut game = brigade();
    game.play([march.clone()]).play([]);
    assert_eq!(["a", "b", "c"].map(|id| game.spot(id)), [(15.0, 30.0), (20.0, 30.0), (25.0, 30.0)]);
    let mut game = brigade();
    game.play([march, order("b", "hold")]);
    assert_eq!(["a", "b", "c"].map(|id| game.spot(id)), [(15.0, 26.0), (20.0, 20.0), (25.0, 26.0)]);
}

/// `houter.orders`
#[test]
fn a_brigade_told_to_form_column_mounts_and_limbers() {
    let mut game = table([
        line("foot").at(15, 20),
        cavalry("horse", "dismounted").at(20, 20),
        gun("gun", "unlimbered").at(25, 20),
    ]);
    game.play([json!({"type": "move", "formation": "rebs", "to": [20, 34], "shape": "column", "facing": 180})])
        .wait_for_turn(5);
    for (id, shape) in [("foot", "column"), ("horse", "mounted"), ("gun", "limbered")] {
        assert_eq!((game.piece(id).shape, game.spot(id).0), (Some(shape.into()), 20.0));
    }
}

/// `houter.orders`
#[test]
fn disengaging_is_one_full_move_backward_without_firing() {
    let mut game = table([line("reb").at(20, 34), cavalry("fed", "mounted").at(20, 37)]);
    game.play([order("reb", "disengage")]);
    assert_eq!((game.spot("reb"), game.piece("reb").facing), ((20.0, 28.0), Some(Facing::SOUTH)));
    assert!(game.rolls("houter.fire").is_empty());
    assert_eq!(game.always("houter.fire", 1).play([]).spot("reb"), (20.0, 28.0));
}

/// `houter.orders`, `houter.movement`, `houter.sequence`
#[test]
fn an_order_that_cannot_be_carried_out_is_refused_with_its_rule() {
    let mut game = table([line("reb").at(20, 20), wagon("wagon").at(30, 20)]);
    let rows = [
        (order("reb", "move"), "houter.movement"),
        (order("reb", "move").with("to", "atlanta"), "houter.movement"),
        (order("reb", "move").with("path", vec![[20, 30]; 65]), "houter.movement"),
        (go("reb", 20, 30).with("throttle", "brake"), "houter.movement"),
        (order("reb", "move").with("shape", "mounted"), "houter.orders"),
        (order("wagon", "disengage"), "houter.orders"),
        (order("reb", "deploy"), "houter.sequence"),
    ];
    for (order, rule) in rows {
        assert_eq!(game.refuses(order), rule);
    }
}
