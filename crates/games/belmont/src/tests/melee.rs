//! Melees and retreats. A melee's dice are rolled unit by unit in id order, so the British `b` rolls first.

use super::*;

/// `b` charges `f`. Dice after those given are 1s.
fn fight(layout: Layout, dice: &[u32]) -> Play {
    let mut play = layout.play();
    play.dice(MELEE, dice.to_vec()).always(MELEE, 1).charge("b", "f");
    play
}

fn rolls_by(play: &Play, id: &str) -> Vec<Event> {
    play.rolls(MELEE).into_iter().filter(|roll| roll.piece == Some(id.into())).collect()
}

/// `belmont.melee`
#[test]
fn there_is_a_die_for_2_infantry_or_gunners_3_rifles_or_1_cavalryman() {
    for (defender, dice) in [("", 4), ("rifles = true", 2), ("rifles = true, figures = 2", 1), (CAVALRY, 8), (GUN, 2)] {
        let mut play =
            table().british("b", (20, 30), "").french("f", (26, 30), defender).french("r", (57, 3), "").play();
        play.always(MELEE, 1).charge("b", "f");
        assert_eq!(rolls_by(&play, "f").len(), dice, "{defender}");
        assert_eq!(modifiers(&rolls_by(&play, "b")[0]), [], "{defender}");
        assert_eq!(modifiers(&rolls_by(&play, "f")[0]), [], "{defender}");
    }
}

/// `belmont.melee`
#[test]
fn both_roll_at_once_hitting_on_4_and_the_loser_falls_back_its_whole_move() {
    let play = fight(face_to_face(), &[3, 4, 5, 6, 1, 2, 3, 4]);
    assert_eq!(play.outcomes(MELEE), ["miss", "hit", "hit", "hit", "miss", "miss", "miss", "hit"]);
    assert_eq!((play.figures("b"), play.figures("f"), play.at("f")), (7, 5, Point::at(32, 30)));
    assert_eq!(play.told("melee")[0].text, "B against f: the British win the melee by 3 hits to 1.");
}

/// `belmont.melee`
#[test]
fn an_attacker_that_loses_falls_back_too() {
    let play = fight(table().british("b", (20, 30), COLUMN).french("f", (26, 30), ""), &[1, 1, 1, 1, 4]);
    assert_near(play.x("b"), 23.75 - 9.0);
}

/// `belmont.melee`
#[test]
fn cover_takes_1_off_and_a_breastwork_covers_only_the_unit_that_was_charged() {
    let layout = || table().british("b", (20, 30), COLUMN).french("f", (24.5, 30), "").reserves();
    for layout in [layout().belt("breastwork", 23.2, 23.7), layout().belt("jungle", 24, 60)] {
        let play = fight(layout, &[4, 5, 1, 1, 4]);
        assert_eq!(modifiers(&rolls_by(&play, "b")[0]), [("cover", -1)]);
        assert_eq!((play.figures("b"), play.figures("f")), (7, 7));
    }
}

/// `belmont.melee`
#[test]
fn on_equal_hits_they_stay_locked_and_fight_again_in_the_next_half() {
    let mut play = fight(face_to_face().british("b2", (22, 34), "").reserves(), &[4, 1, 1, 1, 4]);
    assert_eq!([play.status("b"), play.status("f")], ["locked", "locked"]);
    assert_eq!(play.hold("french").rolls(MELEE).len(), 8 + 6);
    for order in [
        json!({"type": "move", "piece": "b", "to": [10, 30]}),
        json!({"type": "shoot", "piece": "b"}),
        json!({"type": "shoot", "piece": "b2", "target": "f"}),
    ] {
        assert_eq!(play.refused(order).0, MELEE);
    }
}

/// `belmont.sequence`
#[test]
fn a_side_that_is_all_locked_in_melee_is_not_asked_for_orders() {
    let play = fight(face_to_face().british("b2", (5, 5), ""), &[]);
    assert_eq!(
        (play.asked(), play.view("british").turn, play.told("melee").len()),
        (vec!["british orders".into()], 2, 2)
    );
}

/// `belmont.melee`
#[test]
fn units_joined_by_contact_total_their_hits_and_lose_together() {
    let mut play = table().british("b", (20, 28), "").british("b2", (20, 32), "").french("f", (26, 30), "").play();
    let both = json!({"type": "charge", "formation": "redcoats", "target": "f"});
    play.dice(MELEE, [4, 1, 1, 1, 4, 1, 1, 1, 4, 4, 4, 1]).order("british", both);
    assert_eq!((play.told("melee").len(), play.told("retreat").len(), play.figures("f")), (1, 2, 6));
    assert_eq!((play.figures("b") + play.figures("b2"), play.x("f")), (13, 26.0));
}

/// `belmont.melee`
#[test]
fn a_retreat_pays_for_terrain_and_stops_at_ground_that_it_cannot_enter() {
    assert_near(fight(face_to_face().belt("jungle", 27, 60), &[4]).x("f"), 29.0);
    assert_near(fight(face_to_face().belt("river", 30, 32), &[4]).x("f"), 30.0);
}

/// `belmont.melee`
#[test]
fn a_loser_that_cannot_fall_back_is_captured() {
    for layout in [face_to_face().belt("river", 26.5, 30), face_to_face().british("b2", (28, 30), "")] {
        assert_eq!(fight(layout.reserves(), &[4]).status("f"), "captured");
    }
}

/// `belmont.melee`
#[test]
fn a_loser_that_would_leave_the_table_is_removed() {
    let play = fight(table().british("b", (50, 30), "").french("f", (55, 30), "").reserves(), &[4]);
    assert_eq!((play.status("f"), play.piece("f").x), ("fled".into(), None));
}

/// `belmont.melee`
#[test]
fn a_loser_falls_back_even_from_an_enemy_that_breaks() {
    let layout = table().british("b", (20, 30), "").french("f", (26, 30), "kind = \"cavalry\", figures = 3");
    let play = fight(layout.reserves(), &[4, 4, 1, 1, 4, 4, 4]);
    assert_eq!((play.status("f"), play.figures("b")), ("broken".into(), 5));
    assert_near(play.x("b"), 23.75 - 6.0);
}

/// `belmont.melee`
#[test]
fn a_unit_that_charged_has_no_cover_from_a_breastwork_against_a_second_defender() {
    let layout = table().british("b", (20, 30), COLUMN).french("f", (24.5, 30), "").french("f2", (24.5, 40), "");
    let mut play = fight(layout.reserves().belt("breastwork", 23.2, 23.7), &[]);
    let [f, f2] = ["f", "f2"].map(|id| play.pieces().keys().position(|each| *each == id).unwrap());
    for (number, y) in [(f, 28), (f2, 32)] {
        play.state().battle.pieces[number].base.centre = Point::at(24.5, y);
    }
    play.hold("french");
    // The melee goes on without the unit that was charged.
    play.state().battle.pieces[f].base.centre = Point::at(40, 10);
    play.hold("british").hold("french");
    let rolls = rolls_by(&play, "f2");
    assert_eq!(rolls.len(), 3 * 4);
    assert!(rolls.iter().all(|roll| modifiers(roll).is_empty()));
    assert!(rolls_by(&play, "b").iter().all(|roll| modifiers(roll) == [("cover", -1)]));
}
