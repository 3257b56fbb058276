//! Fire: range, arc, sight, firepower and modifiers.

use super::*;
use crate::aim::hits;

/// Plays a turn with all the fire dice showing 1.
fn volley<const N: usize>(game: &mut Game, orders: [Value; N]) -> &mut Game {
    game.always("houter.fire", 1).always("houter.crew-hit", 1).always("houter.mule-hit", 1).play(orders)
}

fn firepower(game: &Game) -> Option<u32> {
    game.rolls_by("fed", "houter.fire").pop()?.facts.houter.firepower
}

/// `houter.fire`
#[test]
fn hits_are_firepower_times_the_total_over_50_to_the_nearest_whole_number() {
    let rows =
        [(16, 7, 2), (16, 8, 3), (12, 2, 0), (5, 5, 1), (15, 5, 2), (8, 3, 0), (20, 17, 7), (40, 0, 0), (40, -5, 0)];
    for (firepower, total, expected) in rows {
        assert_eq!(hits(firepower, total), expected, "{firepower} × {total}");
    }
    let mut game = face_off("", line("fed"), line("reb"), 2.0);
    game.dice("houter.fire", [3, 3]).play([fire("fed", "reb"), dig("reb")]);
    assert_eq!((game.last_roll("houter.fire").as_str(), game.condition("reb").0), ("2D6: hit", 13));
}

/// `houter.fire`
#[test]
fn the_range_table() {
    let (close, normal, long) = (Some("close_range+2"), Some(""), Some("long_range-3"));
    let rifle = [(2.0, close), (2.01, normal), (5.0, normal), (5.01, long), (12.0, long), (12.01, None)];
    let short = [(1.0, close), (1.01, normal), (3.0, normal), (3.01, long), (7.0, long), (7.01, None)];
    let canister = [(2.0, close), (2.01, normal), (5.0, normal), (5.01, None)];
    let shot = [(1.0, normal), (14.0, normal), (14.01, long), (32.0, long), (32.01, None)];
    let rows = [
        (line("fed"), None, &rifle[..]),
        (line("fed").having("weapon = 'smoothbore'"), None, &short),
        (cavalry("fed", "dismounted"), None, &short),
        (gun("fed", "unlimbered"), Some("canister"), &canister),
        (gun("fed", "unlimbered"), Some("shot"), &shot),
    ];
    for (firer, round, bands) in rows {
        for &(range, band) in bands {
            let (mut game, order) =
                (face_off("", firer.clone(), line("reb"), range), fire("fed", "reb").with("round", round));
            match band {
                Some(band) => assert_eq!(volley(&mut game, [order, dig("reb")]).modifiers("fed", "houter.fire"), band),
                None => assert_eq!(game.refuses(order), "houter.fire"),
            }
        }
    }
}

/// `houter.fire`
#[test]
fn the_firepower_of_each_shape_and_round() {
    let rows = [
        (line("fed"), 14, None, 14),
        (infantry("fed", "skirmish"), 14, None, 7),
        (infantry("fed", "column"), 14, None, 4),
        (cavalry("fed", "dismounted"), 12, None, 6),
        (gun("fed", "unlimbered"), 3, Some("shot"), 8),
        (gun("fed", "unlimbered"), 3, Some("canister"), 20),
        (gun("fed", "unlimbered"), 2, Some("shot"), 4),
        (gun("fed", "unlimbered"), 2, Some("canister"), 10),
    ];
    for (firer, figures, round, expected) in rows {
        let mut game = face_off("", firer, line("reb"), 3.0);
        game.unit("fed").figures = figures;
        assert_eq!(firepower(volley(&mut game, [fire("fed", "reb").with("round", round), dig("reb")])), Some(expected));
    }
    for firer in [cavalry("fed", "mounted"), gun("fed", "limbered"), ammunition_wagon("fed")] {
        let mut game = face_off("", firer, line("reb"), 3.0);
        assert_eq!(game.refuses(fire("fed", "reb")), "houter.fire");
        assert_eq!(firepower(game.play([dig("reb")])), None);
    }
}

/// `houter.fire`, `houter.wagon-target`, `houter.mule-hit`
#[test]
fn modifiers_for_the_targets_shape_and_facing() {
    let rows = [
        (line("reb").facing(90), "flank+3"),
        (line("reb").facing(0), "flank+3"),
        (infantry("reb", "column"), "massed_target+1"),
        (cavalry("reb", "mounted"), "massed_target+1"),
        (gun("reb", "limbered"), "massed_target+1"),
        (wagon("reb"), "massed_target+1"),
        (infantry("reb", "skirmish"), "dispersed_target-2"),
        (gun("reb", "unlimbered"), "dispersed_target-2"),
        (mules("reb"), "dispersed_target-2"),
        (cavalry("reb", "dismounted"), ""),
    ];
    for (target, modifiers) in rows {
        let mut game = face_off("", line("fed"), target, 4.0);
        assert_eq!(volley(&mut game, [fire("fed", "reb")]).modifiers("fed", "houter.fire"), modifiers);
    }
}

/// `houter.fire`
#[test]
fn only_the_best_cover_counts() {
    let rows = [
        (&["broken"][..], "broken_ground-1"),
        (&["woods"], "cover-2"),
        (&["town"], "cover-2"),
        (&["broken", "woods", "town"], "cover-2"),
    ];
    for (kinds, modifiers) in rows {
        let terrain: String = kinds.iter().map(|kind| area(kind, [20.0, 36.0, 28.0, 40.0])).collect();
        let mut game = face_off(&terrain, line("fed"), line("reb"), 4.0);
        assert_eq!(volley(&mut game, [dig("reb")]).modifiers("fed", "houter.fire"), modifiers);
    }
}

/// `houter.fire`, `houter.orders`
#[test]
fn moving_being_shaken_and_a_disengaging_target_each_cost_2() {
    let mut game = face_off("", line("fed"), line("reb"), 5.0);
    game.unit("fed").morale = Shaken;
    assert_eq!(volley(&mut game, [go("fed", 24, 43), dig("reb")]).modifiers("fed", "houter.fire"), "shaken-2 moved-2");

    let mut game = face_off("", line("fed"), line("reb"), 4.0);
    volley(&mut game, [fire("fed", "reb"), order("reb", "disengage")]);
    assert_eq!(game.modifiers("fed", "houter.fire"), "target_disengaging-2");
}

/// `houter.fire`
#[test]
fn the_target_must_be_an_enemy_within_45_degrees_of_the_front() {
    let mut game = table([
        gun("fed", "unlimbered").at(24, 44),
        gun("inside", "unlimbered").at(32, 35),
        gun("outside", "unlimbered").at(14, 37),
        line("fed-friend").at(24, 40),
    ]);
    assert!(game.allows(fire("fed", "inside")));
    for target in ["outside", "fed-friend", "depot", "nobody"] {
        assert_eq!(game.refuses(fire("fed", target)), "houter.fire");
    }
}

/// `houter.fire`
#[test]
fn hills_buildings_deep_woods_and_other_units_block_sight() {
    let rows = [
        ("hill", 1.0, false),
        ("building", 1.0, false),
        ("woods", 2.1, false),
        ("woods", 2.0, true),
        ("broken", 4.0, true),
    ];
    for (kind, depth, is_seen) in rows {
        let game = face_off(&area(kind, [14.0, 36.0, 34.0, 36.0 + depth]), line("fed"), line("reb"), 10.0);
        assert_eq!(game.allows(fire("fed", "reb")), is_seen, "{depth}\" of {kind}");
    }
    for screen in ["fed-screen", "screen"] {
        let mut game = table([line("fed").at(24, 44), line(screen).at(24, 40), line("reb").at(24, 36)]);
        assert_eq!(game.refuses(fire("fed", "reb")), "houter.fire");
    }
}

/// `houter.sequence`
#[test]
fn losses_within_a_phase_are_simultaneous_and_first_fire_comes_before_moving_fire() {
    for (orders, reply) in
        [([fire("fed", "reb"), fire("reb", "fed")], 16), ([order("fed", "hold"), fire("reb", "fed")], 12)]
    {
        let mut game = face_off("", line("fed"), line("reb"), 4.0);
        assert_eq!(firepower(game.always("houter.fire", 6).play(orders)), Some(reply));
        assert_eq!(game.condition("fed").0, 12);
    }
}

/// `houter.orders`
#[test]
fn a_unit_fires_once_at_the_target_named_or_else_the_nearest_with_ties_to_the_lowest_id() {
    let rows = [(order("fed", "hold"), "b"), (order("fed", "fire"), "b"), (fire("fed", "a"), "a")];
    for (order, target) in rows {
        let enemies = [("a", 24.0, 34.0), ("b", 28.0, 39.0), ("c", 20.0, 39.0)];
        let enemies = enemies.map(|(id, x, y)| cavalry(id, "mounted").at(x, y));
        let mut game = table(enemies.into_iter().chain([line("fed").at(24, 44)]));
        let targets: Vec<_> =
            volley(&mut game, [order]).rolls("houter.fire").into_iter().map(|roll| roll.target).collect();
        assert_eq!(targets, [Some(target.into())]);
    }
}

/// `houter.orders`
#[test]
fn a_gun_that_moves_or_unlimbers_does_not_fire() {
    for (shape, order) in
        [("unlimbered", go("fed", 24, 43.5)), ("limbered", order("fed", "move").with("shape", "unlimbered"))]
    {
        let mut game = face_off("", gun("fed", shape), line("reb"), 8.0);
        assert_eq!(firepower(volley(&mut game, [order, dig("reb")])), None);
        assert_eq!(firepower(volley(&mut game, [dig("reb")])), Some(8));
    }
}
