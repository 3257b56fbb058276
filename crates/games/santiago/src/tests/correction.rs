//! What the umpire can and cannot do to the table.

use super::*;

/// `santiago.correction`
#[test]
fn a_ship_is_put_only_in_clear_water_and_sails_on_from_there() {
    let mut play = duel().start();
    play.assert_uncorrectable("colon", json!({"to": [520, 320]}), "/to", "would be on land");
    play.assert_uncorrectable("colon", json!({"to": [203, 201]}), "/to", "would overlap Brooklyn");
    play.assert_uncorrectable("colon", json!({"to": [2, 100]}), "/to", "over the edge");
    play.try_correction("colon", json!({"to": [100, 100], "facing": 180})).unwrap();
    assert_eq!(play.order("spanish", steam("colon", 1)).lies("colon"), (Point::at(100, 109), 180));
}

/// `santiago.correction`
#[test]
fn a_removed_ship_counts_as_sunk_and_the_last_spaniard_ends_the_game() {
    let mut play = duel().watched().start();
    assert_eq!((play.remove("iowa").status("iowa"), play.points()), ("sunk".into(), (3, 0)));
    assert_eq!(play.view("spanish").pieces["iowa"].facts.santiago.pellets, None);
    assert_eq!(play.remove("colon").points(), (3, 2));
    let result = play.game.result().unwrap();
    assert_eq!((result.winner.clone(), result.ending.as_str()), (Some("spanish".into()), "squadron_gone"));
}

/// `santiago.correction`
#[test]
fn a_salvo_is_passed_over_once_no_ship_has_a_line_of_fire() {
    let mut play = duel().start();
    play.until("spanish_fire").put("colon", 520, 280).put("brooklyn", 520, 360);
    assert_eq!(play.phase(), "american_move");
}

/// `santiago.correction`
#[test]
fn a_live_period_runs_its_time_even_with_nobody_left_to_fire() {
    let mut play = duel().live().start();
    let closes_at = play.until("spanish_fire").game.period_closes_at();
    play.remove("brooklyn");
    assert_eq!((play.game.period_closes_at(), play.game.waiting_for()), (closes_at, Vec::new()));
    assert_eq!((play.pass().phase(), play.view("").turn), ("spanish_move".into(), 2));
}
