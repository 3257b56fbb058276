//! Aiming, scatter, lines of fire and potatoes, with salvo gunnery.

use sandtable_api::santiago::Hole;

use super::*;

fn impacts(play: &Play) -> Vec<Point> {
    play.told("shot").into_iter().map(|shot| shot.facts.santiago.impact.unwrap()).collect()
}

/// `santiago.fire`
#[test]
fn where_a_shot_lands_decides_the_hit() {
    for (aim, zone) in [
        ([0.0, 0.0], Zone::Waterline),
        ([8.99, 0.14], Zone::Waterline),
        ([0.0, 0.15], Zone::Hull),
        ([8.99, 0.89], Zone::Hull),
        ([1.0, 0.9], Zone::Turret),
        ([7.99, 1.29], Zone::Turret),
        ([2.5, 0.9], Zone::Upperworks),
        ([6.49, 1.39], Zone::Upperworks),
        ([3.0, 1.4], Zone::Funnel),
        ([4.79, 2.39], Zone::Funnel),
        ([5.7, 1.4], Zone::Bridge),
        ([6.49, 1.89], Zone::Bridge),
        ([3.9, 2.0], Zone::Miss),
        ([0.5, 0.9], Zone::Miss),
        ([6.0, 1.9], Zone::Miss),
    ] {
        let mut play = duel().start();
        play.always(rule::BRIDGE, 1).spanish_fire("colon", "brooklyn", &[aim]);
        let (shot, at) = (play.told("shot").remove(0).facts.santiago, Point::at(aim[0], aim[1]));
        assert_eq!((shot.aim, shot.impact, shot.zone), (Some(at), Some(at), Some(zone)));
        let holes = if zone == Zone::Miss { vec![] } else { vec![Hole { at, zone }] };
        assert_eq!(play.ship_facts("brooklyn").holes, holes);
    }
}

/// `santiago.fire`
#[test]
fn the_dice_move_a_shot_by_a_share_of_the_scatter() {
    let mut play = duel().scatter(2).start();
    play.dice(rule::SCATTER, [1, 100, 5, 96, 13, 88, 25, 76, 41, 60]).spanish_fire("colon", "brooklyn", &[HULL; 5]);
    let due = [(2.7, 2.3), (3.1, 1.9), (3.5, 1.5), (3.9, 1.1), (4.3, 0.7)];
    assert_eq!(impacts(&play), due.map(|(x, y)| Point::at(x, y)));
}

/// `santiago.fire`
#[test]
fn scatter_is_in_proportion_to_range() {
    let mut play = abeam(50.0).scatter(2).start();
    play.dice(rule::SCATTER, [13, 88]).spanish_fire("colon", "brooklyn", &[HULL]);
    assert_eq!(impacts(&play), [Point::at(4.0, 1.0)]);
}

/// `santiago.fire`
#[test]
fn an_end_on_target_is_a_sixth_as_wide() {
    let ships = waters().spanish("colon", [200.0, 100.0], 90, 0).american("brooklyn", [200.0, 205.25], 0, 0);
    let mut play = ships.scatter(2).start();
    play.dice(rule::SCATTER, [13, 50]).spanish_fire("colon", "brooklyn", &[HULL]);
    assert_eq!(impacts(&play), [Point::at(-1.5, 0.49)]);
    assert_eq!(play.told("shot")[0].text, "Colon's shot passes astern of Brooklyn.");
}

/// `santiago.turret`
#[test]
fn the_other_hand_scatters_twice_as_far() {
    let mut play = duel().scatter(2).start();
    play.spanish_fire("colon", "brooklyn", &[TURRET]);
    play.dice(rule::SCATTER, [13, 88]).american_fire("brooklyn", "colon", &[HULL]);
    assert_eq!(impacts(&play)[1], Point::at(2.5, 2.5));
}

/// `santiago.fire`
#[test]
fn a_bare_order_fires_every_shot_at_the_hull_of_the_nearest_enemy() {
    let mut play = duel().battleship("texas", [260.0, 100.0], 0, 0).start();
    play.pass().order("spanish", json!({"type": "fire", "formation": "colon"}));
    assert_eq!(play.ship_facts("texas").hits_taken.unwrap().hull, 5);
}

/// `santiago.fire`
#[test]
fn an_aim_that_makes_no_sense_is_refused() {
    let mut play = duel().start();
    play.pass();
    for (field, value) in [("aim", json!([[9.5, 0.5]])), ("at", json!("miss")), ("shots", json!(0))] {
        let refusal = play.refusal("spanish", json!([{"type": "fire", "piece": "colon", field: value}]));
        assert_eq!((refusal.rule, refusal.pointer), (Some("santiago.fire".into()), format!("/orders/0/{field}")));
    }
    let both = json!({"type": "fire", "piece": "colon", "aim": [HULL], "shots": 1});
    assert_eq!(play.forbids("spanish", both), "santiago.fire");
}

#[test]
fn the_odds_in_a_preview_are_those_of_the_dice() {
    // With 1" of scatter, a shot at 0.5" up lands from 0" to 0.15" on a die of 13 to 21, and under 0.9" up to 82.
    // A 100 reaches the foot of the funnel, and half of those shots are in line with it: 70.5% in all.
    let mut play = duel().scatter(1).start();
    let odds = play.pass().check("spanish", json!([salvo("colon", "brooklyn", &[HULL; 2])])).preview.odds;
    let hundredths = |number: Option<f64>| (number.unwrap() * 100.0).round();
    assert_eq!([odds[0].expected, odds[0].chance, odds[1].expected].map(hundredths), [141.0, 91.0, 18.0]);
}

/// `santiago.conduct`
#[test]
fn nobody_fires_through_a_ship_or_at_a_friend() {
    let mut play = duel().spanish("teresa", [200.0, 150.0], 90, 0).start();
    let refusal = play.pass().refusal("spanish", json!([salvo("colon", "brooklyn", &[HULL])]));
    assert!(refusal.detail.starts_with("Colon cannot fire through Teresa at Brooklyn."), "{}", refusal.detail);
    assert_eq!(refusal.rule, Some("santiago.conduct".into()));
    assert_eq!(play.forbids("spanish", salvo("teresa", "colon", &[HULL])), "santiago.conduct");
}

/// `santiago.conduct`
#[test]
fn a_side_with_land_between_it_and_every_enemy_is_not_asked_to_fire() {
    let mut play = waters().spanish("colon", [480.0, 320.0], 0, 0).american("brooklyn", [560.0, 320.0], 0, 0).start();
    assert_eq!(play.pass().phase(), "american_move");
}

/// `santiago.gunnery`
#[test]
fn a_salvo_is_as_many_shots_as_could_be_loaded_in_ten_seconds() {
    let mut play = duel().start();
    assert_eq!(play.pass().forbids("spanish", salvo("colon", "brooklyn", &[UPPERWORKS; 6])), "santiago.gunnery");
    assert_eq!(play.spanish_fire("colon", "brooklyn", &[UPPERWORKS; 5]).told("shot").len(), 5);
}

/// `santiago.ammunition`
#[test]
fn a_potato_is_never_replaced() {
    let mut play = duel().potatoes(&[7]).start();
    play.spanish_fire("colon", "brooklyn", &[UPPERWORKS; 5]).until("spanish_fire");
    assert_eq!(play.ship_facts("colon").pellets, Some(2));
    assert_eq!(play.forbids("spanish", salvo("colon", "brooklyn", &[UPPERWORKS; 3])), "santiago.ammunition");
    play.order("spanish", json!({"type": "fire", "piece": "colon", "at": "upperworks"})).until("spanish_fire");
    assert_eq!((play.told("shot").len(), play.ship_facts("colon").pellets), (7, Some(0)));
    assert_eq!(play.forbids("spanish", json!({"type": "fire", "piece": "colon"})), "santiago.ammunition");
}
