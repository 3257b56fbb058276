//! What the umpire can and cannot do to the table.

use super::*;

/// `laststand.correction`
#[test]
fn a_removed_figure_counts_as_killed_and_the_last_cavalryman_ends_the_game() {
    let mut game = lone_trooper();
    game.warrior("w", Kind::Foot, 50, 24).remove("w");
    assert_eq!((game.has("w"), game.view("").score["cavalry"]), (false, 1));
    assert_eq!(game.remove("a").status("a"), "killed");
    assert_eq!(game.game.result().unwrap().ending, "overwhelmed");
}

/// `laststand.correction`
#[test]
fn removing_crazy_horse_dismays_the_warriors() {
    let mut game = lone_trooper();
    game.warrior(CRAZY_HORSE, Kind::CrazyHorse, 50, 24);
    game.warrior("w1", Kind::Foot, 50, 30).warrior("w2", Kind::Foot, 50, 34);
    game.dice(rule::CRAZY_HORSE_DISMAY, [5, 4]).remove(CRAZY_HORSE);
    assert_eq!((game.has("w1"), game.has("w2")), (false, true));
}

/// `laststand.correction`
#[test]
fn a_seat_whose_man_is_parted_from_a_melee_is_asked_for_orders() {
    let mut game = table().trooper("a", 30, 24).outlier("b", 40, 24).two_seats().start();
    game.warrior("w", Kind::Foot, 41, 24);
    assert_eq!(game.game.waiting_for(), ["cavalry-1"]);
    assert_eq!(game.put("w", 50, 24).game.waiting_for(), ["cavalry-1", "cavalry-2"]);
}

/// `laststand.correction`
#[test]
fn figures_do_not_overlap_and_no_more_than_four_touch_one() {
    let mut game = table().trooper("a", 30, 24).trooper("b", 60, 24).start();
    for (id, x, y) in [("w1", 29, 24), ("w2", 31, 24), ("w3", 30, 23), ("w4", 30, 25), ("w5", 50, 24)] {
        game.warrior(id, Kind::Foot, x, y);
    }
    game.assert_uncorrectable("w5", json!({"to": [60.5, 24]}), "/to", "would overlap b");
    game.assert_uncorrectable("w5", json!({"to": [31, 25]}), "/to", "more than 4 against one");
}

/// `laststand.correction`
#[test]
fn horses_are_moved_and_removed_and_a_removed_holder_loses_those_that_he_held() {
    let layout = table().trooper("a", 30, 24).trooper("b", 32, 24).trooper("c1", 34, 24).trooper("d", 50, 24);
    let mut game = layout.option("mounted").start();
    let dismount = json!({"type": "dismount", "formation": "hq"});
    game.always(rule::MOVE, 1).orders("cavalry", json!([dismount, {"type": "barricade", "piece": "d"}]));
    for marker in ["horse-c1", "barricade-d", "stray-1"] {
        assert_eq!(game.put(marker, 30, 24).at(marker), Point::at(30, 24));
        assert!(!game.remove(marker).has(marker));
    }
    assert!(game.has("horse-b") && !game.remove("a").has("horse-b"));
}
