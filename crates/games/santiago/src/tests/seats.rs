//! A side shared among several captains.

use super::*;

/// Teresa and Colon each have a seat.
fn captains() -> Play {
    line_ahead().seats(&["spanish", "spanish", "american"]).start()
}

#[test]
fn a_captain_orders_only_their_own_ship() {
    let mut play = captains();
    assert!(play.refusal("spanish-2", json!([steam("teresa", 3)])).detail.starts_with("Another seat commands"));
    assert_eq!(play.choices("spanish-2").pieces.into_keys().collect::<Vec<_>>(), ["colon"]);
}

/// `santiago.ramming`
#[test]
fn a_follower_may_count_on_another_captain_getting_out_of_the_way() {
    let mut play = captains();
    play.order("spanish-2", steam("colon", 3)).order("spanish-1", steam("teresa", 3));
    assert_eq!(play.at("colon"), Point::at(212, 100));
}

/// `santiago.ramming`
#[test]
fn an_order_that_another_captain_makes_unsafe_gives_way_to_the_smallest_safe_change() {
    let mut play = captains();
    play.order("spanish-2", steam("colon", 3)).order("spanish-1", steam("teresa", 1));
    assert_eq!(play.at("colon"), Point::at(194, 100));
    assert_eq!(play.told("avoidance")[0].text, "Colon must keep clear, and goes on at speed 1, straight ahead.");
}

#[test]
fn a_captain_whose_ship_is_out_of_action_is_no_longer_asked() {
    let mut play = captains();
    play.dice(rule::SCUTTLE, [6]).orders("spanish-1", json!([])).order("spanish-2", scuttle("colon"));
    assert_eq!(play.game.waiting_for(), ["spanish-1"]);
}
