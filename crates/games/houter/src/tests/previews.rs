//! What a check foretells is what play then does, and each choice offered is a legal order.

use sandtable_api::{Odds, Preview};

use super::*;

fn preview(game: &Game, side: &str, orders: &[Value]) -> Preview {
    let checked = game.check(side, json!(orders));
    assert_eq!(checked.errors, []);
    checked.preview
}

/// Plays Confederate orders, and expects each of `movers` to end as the preview said.
#[track_caller]
fn assert_foretold(game: &mut Game, orders: &[Value], movers: &[&str]) {
    let moves = preview(game, CONFEDERATE, orders).moves;
    assert_eq!(moves.iter().map(|planned| planned.piece.as_str()).collect::<Vec<_>>(), movers);
    game.play(orders.to_vec());
    for planned in moves {
        let piece = game.piece(planned.piece.as_str());
        assert_eq!((piece.centre(), piece.facing), (planned.path.last().copied(), Some(planned.facing)));
        assert_eq!((piece.shape, piece.width, piece.depth), (planned.shape, planned.width, planned.depth));
    }
}

fn odds(game: &Game, order: Value, rule: &str) -> Odds {
    let all = preview(game, &game.side_of(&order), &[order]).odds;
    all.into_iter().find(|odds| odds.rule == rule).expect("the odds are given")
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64) {
    assert!((found.unwrap() - expected).abs() < 0.001, "{found:?} is not {expected}");
}

/// `houter.movement`
#[test]
fn moves_end_where_the_preview_says() {
    let terrain =
        area("woods", [10.0, 24.0, 30.0, 28.0]) + &strip("road", 2.0, &[[34.0, 14.0], [36.0, 24.0], [30.0, 44.0]]);
    let mut game = table_with(
        &terrain,
        [
            line("a").at(14, 20),
            gun("b", "limbered").at(28, 20),
            cavalry("c", "mounted").at(60, 20),
            line("d").at(52, 34),
            cavalry("fed", "mounted").at(60, 30),
        ],
    );
    let orders = [go("a", 14, 40).with("shape", "column"), go("b", 26, 44), go("c", 60, 40), order("d", "disengage")];
    assert_foretold(game.always("houter.fire", 1), &orders, &["a", "b", "c", "d"]);
    assert_foretold(&mut game, &[order("c", "hold")], &["a", "b"]);
}

/// `houter.deploy`
#[test]
fn a_deployment_ends_where_the_preview_says() {
    let mut game = before_deployment(&scenario("", &[line("a"), line("b"), wagon("c").of("convoy")]));
    let orders =
        [json!({"type": "deploy", "formation": "rebs", "to": [30, 20]}), order("c", "deploy").with("to", "depot")];
    assert_foretold(&mut game, &orders, &["a", "b", "c"]);
}

/// `houter.train-brake`, `houter.train-speed`
#[test]
fn the_train_ends_where_the_preview_says_with_or_without_an_order() {
    let mut game = table([]);
    assert_foretold(game.at_speed(17), &[], &["train"]);
    for order in [drive("steady").with("branch", "south"), drive("brake"), drive("stop").with("distance", 2.5)] {
        assert_foretold(&mut game, &[order], &["train"]);
    }
    assert_foretold(&mut game, &[], &[]);
}

/// `houter.train-derail`
#[test]
fn the_preview_stops_the_train_at_a_cut_and_gives_the_chance_of_derailing() {
    let mut game = table([line("reb").at(30, 10.9)]);
    game.always("houter.cut-rails", 4).play([order("reb", "cut")]).play([order("reb", "cut")]);
    // Its head is 17" from the cut.
    assert_near(odds(game.at_speed(13), drive("accelerate"), "houter.train-derail").chance, 2.0 / 6.0);
    assert_foretold(game.at_speed(20), &[drive("steady")], &["train"]);
}

/// `houter.train-hit`
#[test]
fn the_preview_allows_for_a_train_that_is_running_down() {
    let mut game = table([gun("fed", "unlimbered").at(22, 20)]);
    game.at_speed(12).dice("houter.fire", [2, 2, 1, 1]).dice("houter.train-hit", [1, 2]).play([]);
    assert_near(odds(&game, drive("steady"), "houter.train-speed").expected, 12.0 - 3.5);
    assert_foretold(
        game.dice("houter.train-hit.coal", [6]).always("houter.train-hit", 2).always("houter.train-hit.cargo", 1),
        &[],
        &["train"],
    );
}

/// `houter.fire`
#[test]
fn the_odds_of_fire_use_the_modifiers_of_the_roll() {
    let mut game = face_off("", line("fed"), infantry("reb", "column"), 8.0);
    let odds = odds(&game, fire("fed", "reb"), "houter.fire");
    // At −2, firepower 16 scores 1 hit on 4 to 6, 2 on 7 to 9, and 3 on 10 to 12.
    assert_near(odds.chance, 33.0 / 36.0);
    assert_near(odds.expected, f64::from(12 + 2 * 15 + 3 * 6) / 36.0);
    game.always("houter.fire", 1).play([fire("fed", "reb"), dig("reb")]);
    assert_eq!(game.rolls("houter.fire")[0].modifiers, Some(odds.modifiers));
}

/// `houter.brigading`
#[test]
fn brigaded_guns_are_given_the_odds_of_their_one_roll() {
    let game =
        table([gun("fed-1", "unlimbered").at(22, 44), gun("fed-2", "unlimbered").at(24, 44), line("reb").at(24, 34)]);
    let odds = preview(&game, UNION, &[json!({"type": "fire", "formation": "feds"})]).odds;
    // Firepower 16 scores 1 hit on 2 to 4, 2 on 5 to 7, 3 on 8 to 10, and 4 on 11 or 12.
    assert_eq!(odds.len(), 1);
    assert_near(odds[0].expected, f64::from(6 + 2 * 15 + 3 * 12 + 4 * 3) / 36.0);
}

/// `houter.impact`
#[test]
fn the_odds_of_a_charge_use_the_modifiers_of_the_roll() {
    let mut game = face_off("", line("fed"), line("reb"), 6.0);
    let chances = odds(&game, charge("fed", "reb"), "houter.impact");
    // At +1 the charger wins 721 of the 1,296 throws, and 140 are ties.
    assert_near(chances.chance, 721.0 / 1156.0);
    game.always("houter.impact", 3).play([charge("fed", "reb"), dig("reb")]);
    assert_eq!(game.rolls("houter.impact")[0].modifiers, Some(chances.modifiers));
    assert_near(odds(&face_off("", line("fed"), line("reb"), 9.2), charge("fed", "reb"), "houter.impact").chance, 0.0);
}

/// `houter.train-overspeed`, `houter.wagon-breakdown`, `houter.cut-rails`, `houter.loading`
#[test]
fn the_odds_of_the_other_rolls() {
    let mut game = table([infantry("reb", "column").at(7.5, 5.5), wagon("wagon").at(20, 30), line("fed").at(60, 10)]);
    assert_near(odds(&game, load("reb", "train"), "houter.loading").expected, 2.5);
    assert_near(odds(&game, go("wagon", 30, 30), "houter.wagon-breakdown").chance, 0.2);
    assert_near(odds(&game, order("fed", "cut"), "houter.cut-rails").chance, 0.5);
    assert_near(
        odds(game.at_speed(22), drive("overspeed"), "houter.train-overspeed").chance,
        (0.2 + 0.4 + 0.6 + 0.8) / 6.0,
    );
}

/// `houter.orders`
#[test]
fn every_choice_in_the_built_in_scenario_has_an_example_that_is_accepted() {
    let mut game = built_in();
    for seats in [&[CONFEDERATE][..], &[UNION], &[CONFEDERATE, UNION]] {
        for seat in seats {
            let choices = game.choices(seat);
            let offered: Vec<_> =
                choices.pieces.into_values().chain(choices.formations.into_values()).flatten().collect();
            assert!(!offered.is_empty());
            for choice in offered {
                assert_eq!(game.check(seat, json!([choice.example])).errors, []);
            }
        }
        if seats.len() == 1 {
            game.play([]);
        }
    }
}
