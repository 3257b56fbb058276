//! Hand-to-hand fighting.

use super::*;

fn charge(unit: &str, target: &str) -> Value {
    json!([{"type": "charge", "formation": unit, "target": target}])
}

fn modifiers(game: &Game) -> Vec<i32> {
    game.rolls(rule::MELEE).iter().map(|roll| roll.modifiers.iter().flatten().map(|each| each.value).sum()).collect()
}

/// `sanjuan.melee`
#[test]
fn the_lower_roll_is_killed_and_a_tie_is_rolled_again() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 28.0, 10.0), SENTRY]);
    game.dice(rule::MELEE, [3, 3, 2, 5]).american(charge("b", "t"));
    assert_eq!(game.outcomes(rule::MELEE), ["tied", "tied", "lost", "won"]);
    assert_eq!(game.fates(["b-1", "t-1"]), ["killed", "standing"]);
}

/// `sanjuan.melee`
#[test]
fn officers_and_flag_bearers_add_one_and_the_pinned_lose_one() {
    for (attacker, pinned, expected) in [("a-1", false, [1, 0]), ("a-2", false, [1, 0]), ("a-3", true, [0, -1])] {
        let mut game = table(Phase::AmericanMove, &[(attacker, 28.0, 10.0), SENTRY]);
        game.figure("t-1").condition.pinned = pinned;
        game.dice(rule::MELEE, [3, 3]).american(charge("a", "t-1"));
        assert_eq!((modifiers(&game), game.fates(["t-1"])), (expected.to_vec(), ["killed"]));
    }
}

/// `sanjuan.melee`
#[test]
fn several_against_one_fight_one_after_another() {
    let figures = [("b-1", 26.0, 8.0), ("b-2", 26.0, 10.0), ("b-3", 26.0, 12.0), SENTRY];
    let mut game = table(Phase::AmericanMove, &figures);
    game.dice(rule::MELEE, [1, 2, 2, 1]).american(charge("b", "t"));
    assert_eq!(game.fates(["b-1", "b-2", "b-3", "t-1"]), ["killed", "standing", "standing", "killed"]);
}

/// `sanjuan.melee`
#[test]
fn an_attacker_fights_the_blockhouse_in_id_order_and_enters_once_it_is_empty() {
    let [(x, first), (_, second), _] = INSIDE;
    let mut game = table(Phase::AmericanMove, &[("b-1", 16.0, 36.0), ("s-2", x, first), ("s-1", x, second)]);
    let enter = json!([{"type": "move", "piece": "b-1", "to": "blockhouse"}]);
    game.dice(rule::MELEE, [6, 3, 6, 4]).american(enter.clone());
    let slain: Vec<_> = game.told("melee").into_iter().map(|event| event.target.unwrap()).collect();
    assert_eq!(slain, ["s-1", "s-2"]);
    assert_eq!((modifiers(&game), game.piece("blockhouse").figures), (vec![0, 2, 0, 1], Some(0)));
    assert_eq!(game.hold_until(2, "american_move").american(enter).piece("blockhouse").figures, Some(1));
}

/// `sanjuan.melee`
#[test]
fn the_spanish_may_charge_in_their_own_move() {
    let mut game = table(Phase::SpanishMove, &[("machine-gun-1", 26.0, 10.0), SENTRY]);
    game.dice(rule::MELEE, [4, 3]).spanish(charge("t", "machine-guns"));
    assert_eq!(game.fates(["machine-gun-1", "t-1"]), ["killed", "standing"]);
}

#[test]
fn a_charge_that_cannot_reach_goes_as_far_as_it_can() {
    let mut game = table(Phase::AmericanMove, &[("b-1", 60.0, 10.0), SENTRY]);
    assert_eq!(game.american(charge("b", "t")).xy("b-1"), (48.0, 10.0));
}
