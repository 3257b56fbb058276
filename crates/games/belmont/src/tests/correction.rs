//! What the umpire can and cannot do to the table.

use sandtable_api::Input;
use serde_json::json;

use super::*;

/// `belmont.correction`
#[test]
fn a_removed_unit_counts_as_broken_and_may_end_the_game_even_in_a_pause() {
    let mut play = face_to_face().reserves().play();
    assert_eq!(play.remove("f").status("f"), "broken");
    assert_eq!((play.view("").score["british"], play.game.result()), (1, None));
    play.try_step(Input::Pause).unwrap();
    assert_eq!(play.remove("f-reserve").winner().as_deref(), Some("british"));
    assert_eq!(play.result().ending, "army_broke");
}

/// `belmont.correction`
#[test]
fn a_piece_goes_only_on_ground_that_it_can_enter_and_on_no_other_base() {
    let mut play = face_to_face().british("horse", (10, 10), CAVALRY).belt("jungle", 40, 50).play();
    play.assert_uncorrectable("horse", json!({"to": [45, 10]}), "/to", "ground that it cannot enter");
    play.assert_uncorrectable("horse", json!({"to": [21, 30]}), "/to", "would overlap b");
    assert_eq!(play.put("b", 45, 10).x("b"), 45.0);
}

/// `belmont.correction`
#[test]
fn units_that_are_put_in_contact_are_locked_and_fight() {
    let mut play = face_to_face().reserves().play();
    assert_eq!(play.put("b", 24.5, 30).status("f"), "locked");
    assert_eq!(play.dice(MELEE, [1; 8]).orders("british", json!([])).rolls(MELEE).len(), 8);
}

/// `belmont.correction`
#[test]
fn a_move_that_waits_for_a_general_is_not_made_by_a_unit_that_has_been_removed() {
    let generals = face_to_face().british("bg", (3, 3), GENERAL).french("fg", (32, 30), GENERAL);
    let mut play = generals.british("marcher", (10, 10), "").reserves().play();
    play.dice(MUSKET, [6, 1, 1, 1]).order("british", json!({"type": "move", "piece": "marcher", "to": [14, 10]}));
    assert_eq!(play.asked(), ["french intervention"]);
    play.remove("marcher").remove("fg");
    assert_eq!(
        (play.asked(), play.status("fg"), play.figures("f")),
        (vec!["french orders".into()], "wounded".into(), 7)
    );
    assert!(play.told("move").is_empty());
}

/// `belmont.correction`
#[test]
fn hits_that_have_been_rolled_are_taken_even_if_the_melee_is_parted() {
    let generals = table().british("bg", (3, 3), GENERAL).french("fg", (32, 30), GENERAL);
    let mut play = generals.british("b", (20, 30), "").french("f", (26, 30), "").play();
    play.dice(MELEE, [6, 6, 1, 1, 1, 1, 1, 1]).charge("b", "f");
    assert_eq!(play.asked(), ["french intervention"]);
    play.put("b", 10, 30).orders("french", json!([]));
    assert_eq!((play.figures("f"), play.x("f")), (6, 26.0));
}

#[test]
fn a_formation_is_not_refused_an_order_for_the_sake_of_a_unit_that_it_has_lost() {
    let mut play = face_to_face().british("a", (10, 10), "").play();
    play.remove("a").british_only(json!([{"type": "move", "piece": "b", "to": [18, 30]}]));
    assert_eq!(play.x("b"), 18.0);
}
