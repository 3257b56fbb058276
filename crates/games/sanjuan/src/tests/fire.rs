//! Rolling to hit.

use super::*;

const TARGETS: [&str; 4] = ["t-1", "t-2", "t-3", "t-4"];

/// Four Spaniards, the nearest first, under fire from the far end of the table.
fn firing(firers: &[&str]) -> Game {
    let targets = TARGETS.into_iter().zip([20.0, 18.0, 16.0, 14.0]).map(|(id, x)| (id, x, 10.0));
    let firers = firers.iter().zip(1..).map(|(id, place)| (*id, 70.0, f64::from(place * 2)));
    let mut game = table(Phase::AmericanFire, &targets.chain(firers).collect::<Vec<_>>());
    game.state().turn = 4;
    game
}

/// `sanjuan.spanish-fire`
#[test]
fn a_spanish_five_pins_and_a_six_kills() {
    let misses = [1, 2, 3, 4].map(|die| (die, "miss", "standing"));
    for (die, outcome, fate) in misses.into_iter().chain([(5, "pin", "pinned"), (6, "kill", "killed")]) {
        let mut game = table(Phase::SpanishFire, &[SENTRY, ("b-1", 70.0, 40.0)]);
        game.dice(rule::SPANISH_FIRE, [die]).spanish(json!([]));
        assert_eq!((game.outcomes(rule::SPANISH_FIRE), game.fates(["b-1"])), (vec![outcome.into()], [fate]));
    }
}

/// `sanjuan.american-fire`
#[test]
fn americans_hit_only_on_a_six() {
    let mut game = firing(&["b-1", "b-2", "b-3", "b-4", "b-5", "b-6"]);
    game.dice(rule::AMERICAN_FIRE, 1..=6).american(json!([]));
    assert_eq!(game.outcomes(rule::AMERICAN_FIRE), ["miss", "miss", "miss", "miss", "miss", "hit"]);
}

/// `sanjuan.american-fire`
#[test]
fn half_the_hits_rounded_up_pin_and_the_rest_kill() {
    for (hits, fates) in [
        (1, ["pinned", "standing", "standing", "standing"]),
        (2, ["killed", "pinned", "standing", "standing"]),
        (3, ["killed", "pinned", "pinned", "standing"]),
        (4, ["killed", "killed", "pinned", "pinned"]),
    ] {
        let mut game = firing(&["b-1", "b-2", "b-3", "b-4"][..hits]);
        game.always(rule::AMERICAN_FIRE, 6).american(json!([]));
        assert_eq!(game.fates(TARGETS), fates, "{hits} hits");
    }
}

/// `sanjuan.american-fire`
#[test]
fn each_unit_and_each_gun_halves_its_own_hits() {
    let mut game = firing(&["b-1", "c-1", "machine-gun-1", "machine-gun-2"]);
    game.always(rule::AMERICAN_FIRE, 6).dice(rule::MACHINE_GUN, [6, 1, 2, 6, 1, 2]).american(json!([]));
    assert_eq!(game.fates(TARGETS), ["pinned"; 4]);
}

/// `sanjuan.machine-gun`
#[test]
fn a_machine_gun_runs_dry_when_any_two_of_its_three_dice_match() {
    for (dice, outcome) in
        [([1, 2, 3], "fired"), ([2, 2, 3], "out_of_ammo"), ([4, 2, 4], "out_of_ammo"), ([1, 5, 5], "out_of_ammo")]
    {
        let mut game = firing(&["machine-gun-1"]);
        game.dice(rule::MACHINE_GUN, dice).american(json!([]));
        assert_eq!(game.outcomes(rule::MACHINE_GUN), [outcome]);
        assert_eq!(game.fates(TARGETS), ["standing"; 4]);
    }
}

/// `sanjuan.machine-gun`
#[test]
fn the_last_burst_still_hits_and_the_gun_never_fires_again() {
    let mut game = firing(&["machine-gun-1", "b-1"]);
    game.dice(rule::MACHINE_GUN, [6, 6, 1]).always(rule::AMERICAN_FIRE, 1).american(json!([]));
    assert_eq!(game.fates(TARGETS), ["killed", "pinned", "standing", "standing"]);
    game.hold_until(5, "american_fire");
    assert_eq!(game.forbids("american", json!({"type": "fire", "piece": "machine-gun-1"})), rule::MACHINE_GUN);
    assert_eq!(game.american(json!([])).rolls(rule::MACHINE_GUN).len(), 1);
}

/// `sanjuan.gatling`
#[test]
fn a_gatling_rolls_four_dice_and_never_runs_dry() {
    let mut game = firing(&["gatling-1"]);
    game.dice(rule::GATLING, [6, 6, 6, 5, 1, 1, 1, 1]).american(json!([]));
    assert_eq!(game.fates(TARGETS), ["killed", "pinned", "pinned", "standing"]);
    game.hold_until(5, "american_fire").american(json!([]));
    assert_eq!(game.outcomes(rule::GATLING), ["fired", "fired"]);
}

#[test]
fn a_figure_fires_at_the_nearest_unit_unless_it_is_given_a_target_or_holds() {
    let spanish = [SENTRY, ("t-2", 20.0, 12.0), ("t-3", 20.0, 14.0)];
    let mut game = table(Phase::SpanishFire, &[&spanish[..], &[("b-1", 60.0, 10.0), ("c-1", 40.0, 10.0)]].concat());
    let orders = json!([{"type": "fire", "piece": "t-1", "target": "b"}, {"type": "hold", "piece": "t-3"}]);
    game.always(rule::SPANISH_FIRE, 1).spanish(orders);
    let texts: Vec<_> = game.rolls(rule::SPANISH_FIRE).into_iter().map(|roll| roll.text).collect();
    assert_eq!(texts, ["Tees no. 1 fires at the Bs: 1. A miss.", "Tees no. 2 fires at the Cs: 1. A miss."]);
}

#[test]
fn a_unit_whose_target_has_fallen_fires_at_the_nearest() {
    let figures = [("s-3", 20.0, 30.0), SENTRY, ("b-1", 60.0, 10.0), ("c-1", 70.0, 10.0)];
    let mut game = table(Phase::SpanishFire, &figures);
    let orders = ["s", "t"].map(|unit| json!({"type": "fire", "formation": unit, "target": "c"}));
    assert_eq!(game.always(rule::SPANISH_FIRE, 6).spanish(json!(orders)).fates(["b-1", "c-1"]), ["killed"; 2]);
}
