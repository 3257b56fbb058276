//! What the umpire can and cannot do to the table.

use super::*;

fn mark(game: &mut Game, kind: FixtureKind, x: f64, y: f64) -> String {
    let inch = Length::inches(1);
    let base = Base { centre: Point::at(x, y), facing: Facing::NORTH, width: inch, depth: inch };
    game.state().field.add_fixture(kind, base).to_string()
}

fn cargo_known_to_the_union(game: &Game, id: &str) -> Option<u32> {
    game.view(UNION).pieces[id].facts.houter.cargo
}

/// `houter.correction`
#[test]
fn a_removed_regiment_scores_its_stands_and_a_removed_holder_shows_only_its_own_cargo() {
    let mut game = table([line("reb").at(20, 20), wagon("wagon").at(30, 20), mules("mules").at(40, 20)]);
    game.stow("wagon", 7).stow("mules", 3).remove("reb").put("mules", 45, 20).remove("wagon");
    assert_eq!((game.status("reb"), game.score(UNION)), ("destroyed".into(), 4));
    assert_eq!(game.events(UNION).pop().unwrap().text, "Wagon is destroyed, and 7 cargo with it.");
    assert_eq!(["wagon", "mules", "depot"].map(|id| cargo_known_to_the_union(&game, id)), [Some(7), None, None]);
}

/// `houter.correction`
#[test]
fn a_removed_depot_takes_its_cargo_with_it_and_can_be_neither_loaded_from_nor_captured() {
    let mut game = table([line("reb").at(10, 6.6), line("fed").at(40, 40)]);
    assert!(game.allows(load("reb", "train")));
    game.stow("train", 5).remove("depot");
    assert_eq!((game.status("depot"), cargo_known_to_the_union(&game, "depot")), ("destroyed".into(), Some(50)));
    assert!(!game.allows(load("reb", "train")));
    game.remove("reb").put("fed", 10, 8).play([]);
    assert!(game.events(UNION).iter().all(|event| event.kind != "captured"));
}

/// `houter.correction`
#[test]
fn old_glory_is_raised_where_the_county_seat_has_been_put_and_not_once_it_has_gone() {
    let mut game = table([line("fed").at(40, 31.4)]);
    assert_eq!(game.put("county-seat", 40, 30).play([]).score(UNION), 10);
    let mut game = table([line("fed").at(4, 21.4)]);
    assert_eq!(game.remove("county-seat").play([]).score(UNION), 0);
}

/// `houter.correction`
#[test]
fn the_train_moves_only_along_its_track_and_runs_on_from_there() {
    let mut game = table([line("reb").at(30, 10)]);
    game.assert_uncorrectable("train", json!({"to": [20, 12]}), "/to", "nearest point of it is (20, 10)");
    game.assert_uncorrectable("train", json!({"facing": 270}), "/facing", "cannot be turned");
    game.assert_uncorrectable("train", json!({"to": [28, 10]}), "/to", "would overlap reb");
    game.at_speed(5).put("train", 46.5, 30);
    assert_eq!((game.spot("train"), game.piece("train").facing), ((46.0, 30.0), Some(Facing::SOUTH)));
    assert_eq!(game.play([]).spot("train"), (46.0, 35.0));
}

/// `houter.correction`
#[test]
fn a_cut_stays_on_the_track_and_mending_stops_if_it_is_taken_from_the_train() {
    for is_removed in [false, true] {
        let mut game = table([]);
        let cut = mark(&mut game, FixtureKind::Cut, 13.5, 10.0);
        game.dice("houter.repair-rails", [6, 6]).play([order("train", "repair")]);
        game.assert_uncorrectable(&cut, json!({"to": [30, 30]}), "/to", "must stay on the track");
        assert_eq!(game.put(&cut, 13.75, 10.5).spot(&cut), (13.75, 10.0));
        assert_eq!(game.facts("train").repair_turns, Some(11));
        if is_removed { game.remove(&cut) } else { game.put(&cut, 30, 10) }.play([]);
        assert_eq!((game.facts("train").repair_turns, game.pieces().contains_key(cut.as_str())), (None, !is_removed));
    }
}

/// `houter.correction`
#[test]
fn wheels_stay_out_of_woods_and_a_turn_needs_room() {
    let models = [wagon("wagon").at(20, 20), line("a").at(50, 20), line("b").at(50, 21)];
    let mut game = table_with(&area("woods", [30.0, 30.0, 40.0, 40.0]), models);
    game.assert_uncorrectable("wagon", json!({"to": [35, 35]}), "/to", "Keep it out of woods");
    game.assert_uncorrectable("a", json!({"facing": 90}), "/facing", "would overlap b");
    assert_eq!(game.put("a", 35, 35).spot("a"), (35.0, 35.0));
}

/// `houter.correction`
#[test]
fn a_unit_that_is_removed_before_deployment_cannot_be_deployed() {
    let mut game = before_deployment(&scenario("", &[line("a"), line("b")]));
    game.assert_uncorrectable("a", json!({"to": [10, 40]}), "/to", "at least 15\" away until");
    assert!(!game.remove("a").allows(order("a", "deploy")));
    game.play([json!({"type": "deploy", "formation": "rebs", "to": [30, 20]})]);
    assert_eq!((game.status("a"), game.spot("b")), ("destroyed".into(), (30.0, 20.0)));
}
