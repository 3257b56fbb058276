//! Hits on guns, wagons and mules, and wagons that break down.

use super::*;

/// Has a regiment score one hit on `reb` for each die, at normal range.
fn hit<'a>(game: &'a mut Game, rule: &str, dice: &[u32]) -> &'a mut Game {
    let total =
        if game.piece("reb").kind == "mules" || game.piece("reb").shape == Some("unlimbered".into()) { 5 } else { 2 };
    for &die in dice {
        let quiet = game.allows(dig("reb")).then(|| dig("reb"));
        game.dice("houter.fire", two_dice(total)).dice(rule, [die]).play(quiet.into_iter().chain([fire("fed", "reb")]));
    }
    game
}

fn under_fire(target: Model) -> Game {
    face_off("", line("fed"), target, 4.0)
}

/// `houter.crew-hit`, `houter.wagon-target`
#[test]
fn a_hit_kills_a_horse_on_1_to_4_or_on_1_to_2_if_unlimbered() {
    for (target, horse_up_to) in [(gun("reb", "limbered"), 4), (wagon("reb"), 4), (gun("reb", "unlimbered"), 2)] {
        for die in 1..=6 {
            let mut game = under_fire(target.clone());
            hit(&mut game, "houter.crew-hit", &[die]);
            let expected = if die <= horse_up_to { (4, Some(3)) } else { (3, Some(4)) };
            assert_eq!((game.condition("reb").0, game.facts("reb").horses), expected);
            assert_eq!(game.last_roll("houter.morale"), "2D6 needs 5: passes");
        }
    }
}

/// `houter.crew-hit`
#[test]
fn two_horses_pull_at_half_rate_and_none_not_at_all() {
    for (horses, distance) in [(3, 10.0), (2, 5.0), (1, 5.0)] {
        let mut game = table([gun("reb", "limbered").at(20, 30)]);
        game.unit("reb").animals = horses;
        assert_eq!(game.play([go("reb", 40, 30)]).spot("reb").0, 20.0 + distance);
    }
    let mut game = under_fire(wagon("reb"));
    assert_eq!(hit(&mut game, "houter.crew-hit", &[1; 4]).refuses(go("reb", 24, 20)), "houter.crew-hit");
}

/// `houter.crew-hit`, `houter.mule-hit`
#[test]
fn with_no_crew_a_gun_is_removed_and_a_vehicle_abandoned() {
    let rows = [
        (gun("reb", "limbered"), "houter.crew-hit", 6, "destroyed", 1),
        (wagon("reb"), "houter.crew-hit", 6, "abandoned", 0),
        (mules("reb"), "houter.mule-hit", 1, "abandoned", 0),
    ];
    for (target, rule, die, status, points) in rows {
        let mut game = under_fire(target);
        assert_eq!(hit(&mut game, rule, &[die; 3]).status("reb"), "");
        assert_eq!((hit(&mut game, rule, &[die]).status("reb").as_str(), game.score(UNION)), (status, points));
        assert_eq!(game.refuses(go("reb", 24, 20)), "houter.orders");
    }
}

/// `houter.mule-hit`
#[test]
fn a_hit_kills_a_driver_on_1_to_4_and_a_mule_on_5_or_6() {
    for die in 1..=6 {
        let mut game = under_fire(mules("reb"));
        hit(&mut game, "houter.mule-hit", &[die]);
        let expected = if die <= 4 { ("1D6: crew", 3, Some(3)) } else { ("1D6: mule", 4, Some(2)) };
        assert_eq!(
            (game.last_roll("houter.mule-hit").as_str(), game.condition("reb").0, game.facts("reb").mules),
            expected
        );
        assert_eq!(game.last_roll("houter.morale"), "2D6 needs 5: passes");
    }
}

/// `houter.mule-hit`
#[test]
fn each_dead_mule_drops_a_third_rounded_up_and_the_last_drops_the_rest() {
    let mut game = under_fire(mules("reb"));
    hit(game.stow("reb", 8), "houter.mule-hit", &[5, 5, 5]);
    assert_eq!([1, 2, 3].map(|heap| game.cargo(&format!("dropped-cargo-{heap}"))), [3, 2, 3]);
    assert_eq!((game.status("reb").as_str(), game.cargo("reb"), game.score(UNION)), ("destroyed", 0, 0));
}

/// `houter.wagon-breakdown`
#[test]
fn off_road_a_wagon_breaks_down_half_way_on_1_to_20() {
    for (die, roll, x) in [(1, "1D100: breaks", 23.0), (20, "1D100: breaks", 23.0), (21, "1D100: holds", 26.0)] {
        let mut game = table([wagon("wagon").at(20, 30)]);
        game.dice("houter.wagon-breakdown", [die])
            .always("houter.wagon-breakdown.repair", 1)
            .play([go("wagon", 40, 30)]);
        assert_eq!((game.last_roll("houter.wagon-breakdown").as_str(), game.spot("wagon").0), (roll, x));
    }
}

/// `houter.wagon-breakdown`
#[test]
fn repair_takes_d6_turns_and_one_more_for_each_dead_crewman() {
    let mut game = table([wagon("wagon").at(20, 30)]);
    game.unit("wagon").figures = 2;
    game.dice("houter.wagon-breakdown", [5, 50]).dice("houter.wagon-breakdown.repair", [1]).play([go("wagon", 40, 30)]);
    assert_eq!((game.status("wagon").as_str(), game.facts("wagon").repair_turns), ("broken_down", Some(3)));
    assert_eq!(game.wait_for_turn(5).spot("wagon").0, 23.0);
    assert_eq!(game.play([]).spot("wagon").0, 29.0);
}

/// `houter.wagon-breakdown`
#[test]
fn a_wagon_on_a_road_or_standing_still_takes_no_risk() {
    let road = strip("road", 2.0, &[[10.0, 30.0], [44.0, 30.0]]);
    let mut game = table_with(&road, [wagon("wagon").at(20, 30), wagon("idle").at(20, 20)]);
    game.play([go("wagon", 40, 30)]).play([]);
    assert_eq!((game.spot("wagon"), game.rolls("houter.wagon-breakdown").len()), ((40.0, 30.0), 0));
}

/// `houter.wagon-breakdown`
#[test]
fn a_wagon_that_leaves_the_road_late_in_its_move_still_breaks_down_half_way() {
    // It would go 10" by road and 1" beyond.
    let mut game = table_with(&area("road", [10.0, 29.0, 30.0, 31.0]), [wagon("wagon").at(20, 30)]);
    game.dice("houter.wagon-breakdown", [20]).dice("houter.wagon-breakdown.repair", [1]);
    game.play([order("wagon", "move").with("path", [[40, 30]])]);
    assert_eq!((game.spot("wagon"), game.status("wagon").as_str()), ((25.5, 30.0), "broken_down"));
}

/// `houter.wagon-breakdown`
#[test]
fn a_wagon_that_the_enemy_halts_on_the_road_takes_no_risk_wherever_it_was_bound() {
    let models = [wagon("wagon").at(20, 30), cavalry("fed", "mounted").at(26, 30).facing(270)];
    let mut game = table_with(&area("road", [10.0, 29.0, 28.0, 31.0]), models);
    game.play([order("wagon", "move").with("path", [[40, 30]])]).play([]);
    assert!(game.spot("wagon").0 < 24.0 && game.rolls("houter.wagon-breakdown").is_empty());
}
