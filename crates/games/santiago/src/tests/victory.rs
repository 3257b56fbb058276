//! Scuttling, striking, escaping and the result.

use super::*;

fn winner(play: &Play) -> Option<String> {
    play.game.result().unwrap().winner.as_ref().map(ToString::to_string)
}

/// `santiago.scuttle`
#[test]
fn a_scuttled_ship_slows_a_unit_a_move_and_sinks_in_a_d6_of_moves() {
    let mut play = duel().spanish("teresa", [300.0, 100.0], 90, 4).start();
    play.dice(rule::SCUTTLE, [3]).order("spanish", scuttle("teresa"));
    assert_eq!(play.outcomes("santiago.scuttle"), ["moves"]);
    assert_eq!((play.at("teresa"), play.ship_facts("teresa").sinks_in), (Point::at(327, 100), Some(2)));
    assert_eq!(play.forbids("spanish", salvo("teresa", "brooklyn", &[HULL])), "santiago.scuttle");
    play.until("spanish_move").pass();
    assert_eq!((play.at("teresa"), play.status("teresa").as_str()), (Point::at(345, 100), "sinking"));
    play.until("spanish_move").pass();
    assert_eq!(
        (play.piece("teresa").centre(), play.status("teresa").as_str(), play.points()),
        (None, "scuttled", (0, 2))
    );
}

/// `santiago.scuttle`
#[test]
fn a_ship_is_scuttled_only_at_the_start_of_its_move() {
    assert_eq!(duel().start().pass().forbids("spanish", scuttle("colon")), "santiago.scuttle");
}

/// `santiago.scuttle`
#[test]
fn a_scuttled_ship_that_drifts_off_the_table_has_not_escaped() {
    let mut play = duel().spanish("teresa", [20.0, 100.0], 270, 7).start();
    play.dice(rule::SCUTTLE, [6]).order("spanish", scuttle("teresa"));
    assert_eq!((play.status("teresa").as_str(), play.points()), ("scuttled", (0, 2)));
}

/// Colon has taken `hits` hull hits from Brooklyn, which lies `range` away, and the Spanish are to move.
fn pounded(hits: usize, range: f64) -> Play {
    let mut play = abeam(range).spanish("teresa", [400.0, 100.0], 90, 0).start();
    for salvo in vec![HULL; hits].chunks(5) {
        play.american_fire("brooklyn", "colon", salvo);
    }
    play
}

/// `santiago.strike`
#[test]
fn a_spaniard_with_no_speed_left_strikes_within_27_inches() {
    let fates = [(14, 27.0), (14, 27.1), (13, 27.0)].map(|(hits, range)| pounded(hits, range).pass().status("colon"));
    assert_eq!(fates, ["struck", IN_ACTION, IN_ACTION]);
    assert_eq!(pounded(14, 27.0).pass().points(), (0, 3));
}

/// `santiago.strike` and `santiago.scuttle`
#[test]
fn a_scuttled_ship_cannot_be_captured() {
    let mut play = pounded(14, 27.0);
    play.dice(rule::SCUTTLE, [6]).order("spanish", scuttle("colon"));
    assert_eq!((play.status("colon").as_str(), play.points()), ("sinking", (0, 2)));
}

/// `santiago.victory`
#[test]
fn a_spaniard_escapes_by_the_west_or_south_edge_but_not_the_east() {
    for (at, facing, points, side) in [
        ([20.0, 200.0], 270, (5, 0), "spanish"),
        ([100.0, 380.0], 180, (5, 0), "spanish"),
        ([580.0, 200.0], 90, (0, 2), "american"),
    ] {
        let mut play = waters().spanish("colon", at, facing, 2).watched().start();
        assert_eq!((play.pass().points(), winner(&play)), (points, Some(side.into())));
    }
}

/// `santiago.victory`
#[test]
fn an_american_scuttled_or_aground_counts_as_sunk_and_one_that_leaves_as_nothing() {
    let ships = duel().battleship("texas", [300.0, 27.0], 0, 5).battleship("iowa", [20.0, 300.0], 270, 5);
    let mut play = ships.start();
    play.dice(rule::SCUTTLE, [2]).until("american_move").order("american", scuttle("brooklyn"));
    assert_eq!(["brooklyn", "texas", "iowa"].map(|ship| play.status(ship)), ["sinking", "aground", "left"]);
    assert_eq!(play.points(), (2 + 3, 0));
    assert_eq!((play.pass().phase().as_str(), play.view("").turn), ("spanish_move", 3), "no American is left to ask");
}

/// `santiago.victory`
#[test]
fn the_game_ends_when_the_last_spaniard_is_sunk() {
    let mut play = duel().start();
    play.american_fire("brooklyn", "colon", &[WATERLINE; 3]);
    let text = "The Americans win, 2 to 0. No Spanish ship escaped, and the Americans lost no ship.";
    assert_eq!(play.game.result().unwrap().text, text);
}

/// `santiago.victory`
#[test]
fn at_the_turn_limit_a_spaniard_counts_as_scuttled_and_equal_scores_draw() {
    let mut play = duel().watched().last_turn(2).start();
    play.spanish_fire("colon", "brooklyn", &[WATERLINE; 3]).until("over");
    assert_eq!((play.view("").turn, play.points(), winner(&play)), (2, (2, 2), None));
}
