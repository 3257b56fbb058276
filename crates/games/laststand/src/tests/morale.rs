//! The optional rule for the cavalry's morale.

use super::*;

/// `laststand.morale`
#[test]
fn only_troopers_roll_and_a_six_runs_whatever_his_orders() {
    let layout = table().option("morale").trooper("a", 30, 10).trooper("b", 40, 10);
    let leaders = ["commander", "officer", "nco", "guidon"].into_iter().zip([30, 32, 34, 36]);
    let mut game = leaders.fold(layout, |layout, (grade, x)| layout.figure(grade, grade, x, 30)).start();
    game.dice(rule::MORALE, [6, 5]).dice(rule::MOVE, [3]).hold();
    assert_eq!((game.status("a"), game.at("a"), game.status("b")), ("fleeing".into(), Point::at(30, 7), String::new()));
    assert_eq!(game.refused(order("fire", "a")), "laststand.morale");

    game.dice(rule::MORALE, [1]).dice(rule::MOVE, [2]).hold();
    assert_eq!(game.at("a"), Point::at(30, 5));
}

/// `laststand.morale`
#[test]
fn he_runs_away_from_the_nearest_warrior_even_away_from_the_hill() {
    let mut game = table().option("morale").outlier("a", 50, 10).figure("z", "nco", 2, 40).start();
    game.warrior("s", Kind::Sniper, 48, 4).dice(rule::MORALE, [6]).dice(rule::MOVE, [4]).hold();
    // The north edge and the east edge are the nearest, but the first lies toward the sniper.
    assert_eq!(game.at("a"), Point::at(54, 10));
}

/// `laststand.morale`
#[test]
fn at_the_edge_he_escapes_on_a_six_and_is_otherwise_lost() {
    for (die, status, survivors) in [(6, "escaped", 1), (5, "lost", 0)] {
        let mut game = table().option("morale").trooper("a", 30, 3).start();
        game.dice(rule::MORALE, [6]).dice(rule::MOVE, [4]).dice(rule::MORALE_ESCAPE, [die]).hold();
        assert_eq!(game.status("a"), status);
        assert_eq!(game.view("cavalry").result.unwrap().tallies["survivors"], survivors);
    }
}

#[test]
fn men_who_scatter_are_not_said_to_make_for_the_hill_between_them_or_to_want_orders() {
    let mut game = table().option("morale").trooper("a", 10, 25).trooper("b", 30, 5).figure("z", "nco", 2, 2).start();
    game.warrior("w", Kind::Foot, 35, 20).always(rule::MORALE, 6).always(rule::MOVE, 1);
    let watch = json!({"type": "standing_order", "piece": "b", "duty": "hold", "until_within": 20});
    game.orders("cavalry", json!([watch, {"type": "hold", "piece": "z"}]));
    let events = game.events("cavalry");
    assert!(events.iter().any(|event| event.text == "Two men of hq flee for the edge of the field."));
    assert!(events.iter().all(|event| event.kind != "alarm"));
}
