//! The result when time is called.

use super::*;

/// `santiago.called`
#[test]
fn a_running_ship_earns_a_point_for_each_fifth_of_its_way_out() {
    let mut play = duel().spanish("teresa", [250.0, 100.0], 90, 0).start();
    assert_eq!(play.if_called().0, "draw");
    play.remove("teresa");
    for (x, winner) in [(300, "american"), (121, "american"), (120, "draw"), (81, "draw"), (80, "spanish")] {
        assert_eq!(play.put("colon", x, 100).if_called().0, winner, "at {x}");
    }
    let text = "The Spanish win, 3 to 2. When time was called the Spanish had 0 points, and add 3 for the way made by 1 \
                ship still running; the Americans had 2, and add 0 for 0 ships too slow to escape.";
    assert_eq!(play.if_called().1, text);
}

/// `santiago.called`
#[test]
fn a_ship_that_cannot_reach_an_edge_in_time_counts_as_scuttled() {
    let mut play = duel().last_turn(2).start();
    assert!(play.put("colon", 120, 100).if_called().1.starts_with("The Spanish win, 2 to 0."));
    assert!(play.until("spanish_fire").if_called().1.starts_with("The Americans win, 2 to 0."));
}
