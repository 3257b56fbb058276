//! Deployment, and the checks on a scenario.

use super::*;

fn deploy(unit: &str, to: Value) -> Value {
    json!([{"type": "deploy", "formation": unit, "to": to}])
}

fn centres(game: &Game, unit: &str) -> Vec<Point> {
    let figures = game.pieces().into_values().filter(|piece| piece.formation == Some(unit.into()));
    figures.filter_map(|piece| piece.centre()).collect()
}

/// `sanjuan.setup`
#[test]
fn a_unit_sent_anywhere_starts_in_the_nearest_trench_or_at_the_american_end() {
    let mut game = new_game();
    game.spanish(deploy("t", json!([50, 44]))).american(deploy("a", json!([10, 24])));
    assert!(centres(&game, "t").iter().all(|at| at.x == Length::inches(20) && at.y >= Length::inches(29)));
    assert!(centres(&game, "a").iter().all(|at| at.x >= Length::rounded(66.5) && at.y > Length::inches(18)));
}

/// `sanjuan.setup`
#[test]
fn the_blockhouse_holds_six() {
    let mut game = new_game();
    game.spanish(deploy("s", json!("blockhouse"))).american(json!([]));
    assert_eq!(game.piece("blockhouse").figures, Some(6));
    game.american(json!([])).spanish(json!([{"type": "move", "formation": "s", "to": "blockhouse"}]));
    assert_eq!(game.piece("blockhouse").figures, Some(6));
}

/// `sanjuan.setup` and `sanjuan.gatlings`
#[test]
fn a_scenario_that_breaks_a_rule_or_a_limit_is_told_why() {
    for (right, wrong, hint) in [
        ("figures = 4", "figures = 5", "odds of 4 to 1"),
        ("[[70, 2], [70, 46]]", "[[70, 2]]", "`machine_guns` is 1; it must be from 2 to 4"),
        ("[[72, 20], [72, 28]]", "[[72, 2], [72, 4], [72, 6], [72, 8]]", "`gatlings` is 4; it must be from 2 to 3"),
        ("in_blockhouse = 2", "in_blockhouse = 7", "from 0 to 6"),
        ("figures = 4", "figures = 4000000000", "from 1 to 12"),
        ("last_turn = 6", "last_turn = 0", "from 1 to 30"),
        ("start_depth = 6", "start_depth = 0.5", "no room to start"),
        ("blockhouse = [8, 36]", "blockhouse = [40, 36]", "must stand on a summit"),
        ("[[20, 4], [20, 19]]", "[[25, 4], [25, 19]]", "on one summit"),
        ("id = \"b\"", "id = \"a-1\"", "already in use"),
        ("id = \"b\"", "id = \"B b\"", "small letters"),
        ("\"wire\", width = 0.5", "\"wire\", width = 0.1", "at least 0.5"),
    ] {
        let error = crate::MODULE.check("wrong".into(), &TABLE.replace(right, wrong)).err().unwrap().to_string();
        assert!(error.contains(hint), "{wrong}: {error}");
    }
}

#[test]
fn a_dozen_american_seats_have_a_unit_of_eight_each() {
    let view = Game::new(built_in().toml(), &seated(12, 4), Script::default()).view("");
    for seat in view.seats.keys().filter(|seat| **seat != "spanish-4") {
        let own = view.pieces.values().filter(|piece| piece.seat.as_ref() == Some(seat));
        assert_eq!(own.filter(|piece| piece.kind == "soldier").count(), 8, "{seat}");
    }
    assert_eq!(view.pieces["battery"].seat, Some("spanish-4".into()));
}

/// `sanjuan.victory`
#[test]
fn the_built_in_game_lasts_one_turn_more_than_an_unopposed_walk_to_the_blockhouse() {
    let mut game = Game::new(built_in().toml(), &Settings::default(), Script::default());
    for (id, piece) in game.pieces() {
        if piece.kind == "soldier" && piece.side == Some("spanish".into()) {
            game.figure(id.as_str()).fate = Some(Fate::Killed);
        }
    }
    game.american(json!([]));
    let mut turn = 0;
    while game.piece("blockhouse").figures == Some(0) {
        turn += 1;
        game.hold_until(turn, "american_move");
        game.american(json!([{"type": "move", "formation": "71st-new-york", "to": "blockhouse"}]));
    }
    assert_eq!(game.view("").last_turn, Some(turn + 1));
}

/// `sanjuan.setup`
#[test]
fn a_side_with_no_room_stays_as_it_was_and_the_other_still_deploys() {
    let narrow = TABLE.replace("start_depth = 6", "start_depth = 3");
    let mut game = Game::new(&narrow, &Settings::default(), Script::default());
    // One file down the middle of the strip leaves an inch on either side, and a gun needs an inch and a half.
    let soldiers = ["a", "b", "c", "d"].into_iter().flat_map(|unit| (1..=12).map(move |n| format!("{unit}-{n}")));
    for (id, y) in soldiers.zip(0..) {
        game.figure(&id).base.centre = Point::at(70.5, f64::from(y) + 0.5);
    }
    let guns = centres(&game, "machine-guns");
    game.spanish(deploy("t", json!([50, 44]))).american(deploy("machine-guns", json!([70, 24])));
    assert_eq!((centres(&game, "machine-guns"), game.told("deployed").len()), (guns, 1));
    assert!(centres(&game, "t").iter().all(|at| at.y >= Length::inches(29)));
}

/// `sanjuan.setup`
#[test]
fn guns_are_set_down_before_soldiers() {
    let orders = ["a-1", "machine-gun-1"].map(|piece| json!({"type": "deploy", "piece": piece, "to": [69, 24]}));
    let mut game = new_game();
    game.spanish(json!([])).american(json!(orders));
    assert_eq!(game.xy("machine-gun-1"), (69.0, 24.0));
}
