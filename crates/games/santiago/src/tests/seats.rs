//! A side shared among several captains.

use super::*;

/// Teresa leads Colon by 6", and each has its own seat.
fn line_ahead() -> Play {
    let line = waters().spanish("teresa", [200.0, 100.0], 90, 2).spanish("colon", [185.0, 100.0], 90, 2);
    line.watched().seats(&["spanish", "spanish", "american"]).start()
}

#[test]
fn a_captain_orders_only_their_own_ship() {
    let mut play = line_ahead();
    assert!(play.refusal("spanish-2", steam("teresa", 3)).detail.starts_with("Another seat commands"));
    assert_eq!(play.choices("spanish-2").pieces.into_keys().collect::<Vec<_>>(), ["colon"]);
}

/// `santiago.ramming`
#[test]
fn a_follower_may_count_on_another_captain_getting_out_of_the_way() {
    let mut play = line_ahead();
    play.orders("spanish-2", steam("colon", 3)).orders("spanish-1", steam("teresa", 3));
    assert_eq!(play.lies("colon").0, Point::at(212, 100));
}

/// `santiago.ramming`
#[test]
fn an_order_that_another_captain_makes_unsafe_gives_way_to_the_smallest_safe_change() {
    let mut play = line_ahead();
    play.orders("spanish-2", steam("colon", 3)).orders("spanish-1", steam("teresa", 1));
    assert_eq!(play.lies("colon").0, Point::at(194, 100));
    assert_eq!(play.told("avoidance")[0].text, "Colon must keep clear, and goes on at speed 1, straight ahead.");
}

#[test]
fn a_captain_whose_ship_is_out_of_action_is_no_longer_asked() {
    let mut play = line_ahead();
    play.dice(rule::SCUTTLE, [6]).orders("spanish-1", json!([])).orders("spanish-2", scuttle("colon"));
    assert_eq!(play.game.waiting_for(), ["spanish-1"]);
}
