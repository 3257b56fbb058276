//! Refusals, choices and previews.

use super::*;

const FIGURES: [(&str, f64, f64); 4] =
    [("a-1", 28.0, 10.0), ("a-3", 60.0, 20.0), ("machine-gun-1", 60.0, 30.0), SENTRY];

fn odds(game: &Game, seat: &str, orders: Value) -> Vec<(i32, Option<i32>)> {
    let hundredths = |number: f64| (number * 100.0).round() as i32;
    let odds = game.check(seat, orders).preview.odds;
    odds.iter().map(|odds| (hundredths(odds.chance.unwrap()), odds.expected.map(hundredths))).collect()
}

#[test]
fn a_refusal_names_its_rule_and_says_what_would_work() {
    let mut game = table(Phase::AmericanMove, &FIGURES);
    for (order, rule, hint) in [
        (json!({"type": "fire", "piece": "a-1"}), rule::SEQUENCE, "takes `move`, `charge` or `hold`"),
        (json!({"type": "move", "piece": "a-1"}), rule::MOVE, "needs `to`"),
        (json!({"type": "move", "piece": "a-1", "to": "havana"}), rule::MOVE, "a point, a piece's id or \"ford\""),
        (json!({"type": "move", "piece": "a-1", "path": vec![[1, 1]; 13]}), rule::MOVE, "at most 12"),
        (json!({"type": "move", "formation": "a", "to": "ford", "spacing": -1}), rule::MOVE, "from 0 to 6"),
        (go("a-2", 1.0, 1.0), rule::CASUALTIES, "has been killed"),
        (json!({"type": "charge", "piece": "a-1", "target": "a-3"}), rule::MELEE, "Name \"t\""),
        (json!({"type": "charge", "piece": "a-1", "target": "s"}), rule::MELEE, "Name \"t\""),
        (json!({"type": "charge", "piece": "a-1", "target": "blockhouse"}), rule::MELEE, "`move` to it"),
        (json!({"type": "charge", "piece": "machine-gun-1", "target": "t"}), rule::MELEE, "Guns do not charge"),
    ] {
        let error = game.refusal("american", json!([order]));
        assert!(error.rule == Some(rule.into()) && error.detail.contains(hint), "{order}: {error:?}");
    }
}

#[test]
fn every_target_on_offer_is_legal() {
    for phase in [Phase::AmericanMove, Phase::AmericanFire] {
        let game = table(phase, &[&FIGURES[..], &[("s-1", INSIDE[0].0, INSIDE[0].1)]].concat());
        let choices = game.choices("american");
        let mut tried = 0;
        for choice in choices.pieces.values().chain(choices.formations.values()).flatten() {
            for field in &choice.fields {
                let Takes::OneOf { options } = &field.takes else { continue };
                for option in options {
                    let order = choice.example.clone().with(field.name.as_str(), &option.value);
                    assert_eq!(game.check("american", json!([order])).errors, []);
                    tried += 1;
                }
            }
        }
        // Two soldiers and their unit may charge three things. They, the gun and its unit may fire at two.
        assert_eq!(tried, if phase == Phase::AmericanMove { 9 } else { 10 });
    }
}

#[test]
fn a_preview_gives_the_path_of_a_charge_and_the_chance_of_winning() {
    let game = table(Phase::AmericanMove, &FIGURES);
    let charge = json!([{"type": "charge", "piece": "a-1", "target": "t"}]);
    assert_eq!(game.check("american", charge.clone()).preview.moves[0].path, [Point::at(28, 10), Point::at(21.04, 10)]);
    // At +1 he wins 21 of the 31 throws that are not ties.
    assert_eq!(odds(&game, "american", charge), [(68, None)]);
}

#[test]
fn a_preview_gives_the_hits_to_expect_and_the_risk_of_running_dry() {
    let game = table(Phase::AmericanFire, &FIGURES);
    assert_eq!(odds(&game, "american", json!([])), [(31, Some(33)), (42, Some(50)), (44, None)]);
}

#[test]
fn a_preview_warns_of_a_shell_that_could_fall_on_its_own_side() {
    let game = table(Phase::Artillery, &FIGURES);
    let risk = |mark| odds(&game, "spanish", json!([{"type": "shell", "piece": "battery", "at": [mark]}]))[1].0;
    assert!(risk("a-1") > 0);
    assert_eq!(risk("machine-gun-1"), 0);
}
