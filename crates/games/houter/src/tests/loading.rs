//! Loading cargo, salvaging it and capturing it.

use super::*;

/// Three regiments of foot and one of horse touch the depot. The train, a wagon and a mule team stand within 1".
fn at_the_depot() -> Game {
    table([
        infantry("reb-1", "column").at(7.5, 5.5),
        infantry("reb-2", "column").at(8.5, 5.5),
        infantry("reb-3", "column").at(9.5, 5.5),
        cavalry("horse", "mounted").at(12.5, 6.6),
        wagon("wagon").at(14.5, 8),
        mules("mules").at(6, 8),
    ])
}

/// `houter.loading`
#[test]
fn infantry_rolls_a_d4_and_cavalry_a_d3_whole_onto_one_vehicle() {
    let mut game = at_the_depot();
    game.dice("houter.loading", [3, 4, 2]).play([load("horse", "mules")]);
    assert_eq!(game.last_roll("houter.loading"), "1D3: loaded");
    game.play([load("reb-1", "train"), load("reb-2", "wagon")]);
    assert_eq!(game.last_roll("houter.loading"), "1D4: loaded");
    assert_eq!(["mules", "train", "wagon", "depot"].map(|id| game.cargo(id)), [3, 4, 2, 46]);
}

/// `houter.loading`
#[test]
fn at_most_three_regiments_load() {
    let mut game = at_the_depot();
    let refusal = game.refusal(CONFEDERATE, json!(["reb-1", "reb-2", "reb-3", "horse"].map(|id| load(id, "train"))));
    assert_eq!((refusal.pointer.as_str(), refusal.rule), ("/orders/3", Some("houter.loading".into())));
    game.always("houter.loading", 2).play([json!({"type": "load", "formation": "rebs", "onto": "train"})]);
    assert_eq!(game.cargo("train"), 6);
}

/// `houter.loading`
#[test]
fn the_last_roll_takes_what_is_left() {
    let mut game = at_the_depot();
    game.stow("train", 50).always("houter.loading", 4);
    game.play([load("reb-1", "train"), load("reb-2", "wagon"), load("reb-3", "mules")]);
    assert_eq!(["train", "wagon", "mules", "depot"].map(|id| game.cargo(id)), [54, 1, 0, 0]);
    assert_eq!(game.rolls("houter.loading").len(), 3);
}

/// `houter.loading`
#[test]
fn a_vehicle_under_its_capacity_takes_a_whole_roll_and_a_full_one_takes_none() {
    for (vehicle, aboard, after) in [("wagon", 7, 11), ("wagon", 8, 8), ("mules", 4, 8), ("mules", 5, 5)] {
        let mut game = at_the_depot();
        game.stow(vehicle, aboard).always("houter.loading", 4).play([load("reb-1", vehicle), load("reb-2", vehicle)]);
        assert_eq!(
            (game.cargo(vehicle), game.cargo("depot"), game.rolls("houter.loading").len()),
            (after, 55 - after, 2)
        );
    }
}

/// `houter.loading`
#[test]
fn the_regiment_must_touch_the_depot_and_the_vehicle_be_within_an_inch() {
    let mut game = table([
        infantry("reb", "column").at(7.5, 5.4),
        infantry("stray", "column").at(9.5, 5.39),
        wagon("wagon").at(14.51, 8),
        ammunition_wagon("ordnance").at(6, 8),
        line("fed").at(12, 6.6),
    ]);
    assert!(game.allows(load("reb", "train")));
    for order in [load("stray", "train"), load("reb", "wagon"), load("reb", "ordnance"), load("fed", "train")] {
        assert_eq!(game.refuses(order), "houter.loading");
    }
}

/// `houter.loading`
#[test]
fn the_vehicle_must_not_move_that_turn() {
    let mut game = at_the_depot();
    for orders in [[load("reb-1", "wagon"), go("wagon", 20, 8)], [drive("accelerate"), load("reb-1", "train")]] {
        assert_eq!(game.refusal(CONFEDERATE, json!(orders)).rule, Some("houter.loading".into()));
    }
    assert_eq!(game.at_speed(1).refuses(load("reb-1", "train")), "houter.loading");
}

/// `houter.loading`
#[test]
fn infantry_that_has_lost_a_stand_cannot_load_and_loaders_do_not_fire() {
    let mut game = table([line("reb").at(10, 6.6).facing(0), cavalry("fed", "mounted").at(10, 2)]);
    game.unit("reb").figures = 13;
    game.dice("houter.loading", [1]).play([load("reb", "train")]);
    assert_eq!((game.cargo("train"), game.rolls("houter.fire").len()), (1, 0));
    game.unit("reb").figures = 12;
    assert_eq!(game.refuses(load("reb", "train")), "houter.loading");
}

/// `houter.salvage`
#[test]
fn a_stranded_wagon_is_loaded_from_as_the_depot_is() {
    let mut game = table([
        wagon("wreck").at(20, 30),
        infantry("reb", "column").at(19, 30),
        infantry("stray", "column").at(17, 30),
        mules("mules").at(21.5, 30),
    ]);
    assert_eq!(game.refuses(load("reb", "mules").with("from", "wreck")), "houter.salvage");
    game.stow("wreck", 6).unit("wreck").animals = 0;
    assert_eq!(game.refuses(load("stray", "mules")), "houter.salvage");
    game.always("houter.loading", 4).play([load("reb", "mules")]).play([load("reb", "mules")]);
    assert_eq!((game.cargo("wreck"), game.cargo("mules")), (0, 6));
}

/// `houter.salvage`, `houter.capture`
#[test]
fn dropped_cargo_can_be_picked_up_or_captured() {
    let mut game = table([line("fed").at(20, 34), mules("mules").at(20, 30), line("reb").at(20, 22)]);
    game.stow("mules", 7).dice("houter.fire", [3, 3]).dice("houter.mule-hit", [5]).play([dig("reb")]);
    game.always("houter.fire", 1).play([dig("fed"), dig("reb"), go("mules", 21.2, 30).with("facing", 0)]);
    game.play([dig("fed"), order("reb", "move").with("to", "dropped-cargo-1")]).play([dig("fed")]);
    game.dice("houter.loading", [1]).play([dig("fed"), load("reb", "mules")]);
    assert_eq!((game.cargo("dropped-cargo-1"), game.cargo("mules")), (2, 5));

    game.play([dig("fed"), go("reb", 20, 20), go("mules", 40, 20)]);
    game.play([order("fed", "move").with("to", "dropped-cargo-1"), dig("reb")]);
    assert_eq!((game.status("dropped-cargo-1").as_str(), game.cargo("dropped-cargo-1")), ("captured", 2));
}

/// `houter.capture`
#[test]
fn a_union_regiment_captures_the_depot_unless_a_confederate_one_touches_it_too() {
    let rows = [(Shaken, Shaken, ""), (Shaken, Routed, "captured"), (Routed, Routed, "")];
    for (captor, guard, status) in rows {
        let mut game = table([cavalry("fed", "mounted").at(12, 6.6), cavalry("reb", "mounted").at(6.6, 8).facing(90)]);
        (game.unit("fed").morale, game.unit("reb").morale) = (captor, guard);
        assert_eq!(game.play([]).status("depot"), status);
    }
}

/// `houter.capture`
#[test]
fn captured_cargo_is_out_of_the_game_and_guns_capture_nothing() {
    let mut game = table([gun("fed", "limbered").at(12, 6.25)]);
    assert_eq!(game.play([]).status("depot"), "");

    let mut game = table([cavalry("fed", "mounted").at(12, 6.6), infantry("reb", "column").at(2, 6)]);
    game.play([dig("reb")]).play([go("fed", 30, 4), order("reb", "move").with("to", "depot")]);
    assert_eq!(game.refuses(load("reb", "train")), "houter.salvage");
}

/// `houter.capture`
#[test]
fn a_halted_or_abandoned_vehicle_is_captured_and_a_moving_one_is_not() {
    let beside = || table([cavalry("fed", "mounted").at(20, 30).facing(90), mules("mules").at(20.9, 30)]);
    assert_eq!(beside().play([]).status("mules"), "captured");
    assert_eq!(beside().play([go("mules", 20.9, 31)]).status("mules"), "");
    let mut game = beside();
    game.unit("mules").presence = Presence::Abandoned;
    assert_eq!(game.play([]).status("mules"), "captured");

    for (speed, status) in [(0, "captured"), (1, "")] {
        let mut game = table([line("fed").at(10, 10.9)]);
        assert_eq!(game.at_speed(speed).play([]).status("train"), status);
    }
}
