//! Muskets, guns and the modifiers to their dice.

use super::*;

fn shoot() -> Value {
    json!({"type": "shoot", "piece": "b", "target": "f"})
}

/// `b` stands at x = 20, and `f` at `x`.
fn duel(firer: &str, x: f64, target: &str) -> Layout {
    table().british("b", (20, 30), firer).french("f", (x, 30), target)
}

fn fire(layout: Layout, rule: &str, dice: &[u32]) -> Play {
    let mut play = layout.play();
    play.dice(rule, dice.to_vec()).british_only(json!([shoot()]));
    assert_eq!(play.rolls(rule).len(), dice.len());
    play
}

#[track_caller]
fn assert_refused(layout: Layout, rule: &str, hint: &str) {
    let refusal = layout.play().refused(shoot());
    assert!(refusal.0 == rule && refusal.1.contains(hint), "{refusal:?}");
}

/// `belmont.musket`
#[test]
fn muskets_hit_on_5_and_6_and_each_hit_removes_a_figure() {
    let play = fire(duel("figures = 12", 26.0, ""), MUSKET, &[1, 2, 3, 4, 5, 6]);
    assert_eq!(play.outcomes(MUSKET), ["miss", "miss", "miss", "miss", "hit", "hit"]);
    assert_eq!((play.rolls(MUSKET)[0].needs, play.figures("f")), (Some(5), 6));
}

/// `belmont.musket`
#[test]
fn there_is_a_die_for_each_full_pair_of_figures_and_at_least_one() {
    for (figures, dice) in [(8, 4), (7, 3), (2, 1), (1, 1)] {
        fire(duel(&format!("figures = {figures}"), 26.0, ""), MUSKET, &vec![1; dice]);
    }
}

/// `belmont.musket`
#[test]
fn muskets_and_rifles_reach_2_lengths_from_edge_to_edge() {
    for firer in ["", "rifles = true"] {
        fire(duel(firer, 27.5, ""), MUSKET, &[1; 4]);
        assert_refused(duel(firer, 27.6, ""), MUSKET, "6.1\" away, and the range is 6\"");
    }
}

/// `belmont.musket`
#[test]
fn columns_and_cavalry_do_not_shoot() {
    assert_refused(duel(COLUMN, 26.0, ""), MUSKET, "in column");
    assert_refused(duel(CAVALRY, 26.0, ""), MUSKET, "does not shoot");
}

/// `belmont.musket`
#[test]
fn a_target_must_be_within_45_degrees_of_the_front() {
    // The front's right corner is at (20.75, 31.5), and the target's far left corner at (23.75, y − 1.5).
    let flanked = |y: f64| table().british("b", (20, 30), "").french("f", (23, y), "");
    fire(flanked(35.9), MUSKET, &[1; 4]);
    assert_refused(flanked(36.1), MUSKET, "45°");
}

/// `belmont.musket`
#[test]
fn sight_reaches_one_length_into_jungle_runs_along_a_road_and_stops_at_a_building() {
    fire(face_to_face().belt("jungle", 22.3, 40), MUSKET, &[1; 4]);
    assert_refused(face_to_face().belt("jungle", 22.2, 40), MUSKET, "3\" of jungle");
    fire(face_to_face().belt("jungle", 0, 60).strip("road"), MUSKET, &[1; 4]);
    assert_refused(face_to_face().belt("building", 22, 23), MUSKET, "building");
}

/// `belmont.musket`
#[test]
fn other_units_block_the_line_of_fire_and_generals_do_not() {
    assert_refused(face_to_face().british("b2", (23, 30), ""), MUSKET, "b2 is in the way");
    assert_refused(face_to_face().french("f2", (23, 30), ""), MUSKET, "It can shoot at \"f2\"");
    fire(face_to_face().british("bg", (22, 30), GENERAL).french("fg", (50, 50), GENERAL), MUSKET, &[1; 4]);
}

/// `belmont.musket`
#[test]
fn a_unit_with_no_target_named_shoots_at_the_nearest() {
    let mut play = face_to_face().french("g", (24, 34), "").play();
    play.always(MUSKET, 1).order("british", json!({"type": "shoot", "piece": "b"}));
    assert_eq!(play.rolls(MUSKET)[0].target, Some("g".into()));
}

/// `belmont.canister`
#[test]
fn within_3_lengths_a_gun_fires_3_dice_of_canister_that_need_5_with_1_added() {
    // The gun's front is at x = 21.12, and the target's 0.75" short of its centre.
    let play = fire(duel(GUN, 30.87, ""), CANISTER, &[3, 4, 6]);
    assert_eq!(play.outcomes(CANISTER), ["miss", "hit", "hit"]);
    let roll = &play.rolls(CANISTER)[0];
    assert_eq!((roll.needs, modifiers(roll)), (Some(5), vec![("canister", 1)]));
}

/// `belmont.shot`
#[test]
fn out_to_6_lengths_a_gun_fires_2_dice_of_shot_that_hit_on_4() {
    for x in [30.9, 39.87] {
        let play = fire(duel(GUN, x, ""), SHOT, &[3, 4]);
        assert_eq!((play.outcomes(SHOT), play.rolls(SHOT)[0].needs), (vec!["miss".into(), "hit".into()], Some(4)));
    }
    assert_refused(duel(GUN, 39.9, ""), SHOT, "the range is 18\"");
}

/// `belmont.modifiers`
#[test]
fn rifles_add_1_to_each_die() {
    let play = fire(duel("rifles = true", 26.0, ""), MUSKET, &[3, 4, 4, 1]);
    assert_eq!(play.outcomes(MUSKET), ["miss", "hit", "hit", "miss"]);
}

/// `belmont.modifiers`
#[test]
fn a_difficult_target_takes_1_off_each_die_and_only_once() {
    for (layout, why) in [
        (duel("", 26.0, SKIRMISH), "skirmishers"),
        (duel("", 26.0, CAVALRY), "cavalry"),
        (face_to_face().belt("jungle", 25, 30), "cover"),
        (face_to_face().belt("building", 25, 30), "cover"),
        (face_to_face().belt("breastwork", 24.5, 25), "cover"),
        (duel("", 26.0, SKIRMISH).belt("jungle", 25, 30), "cover"),
    ] {
        let play = fire(layout, MUSKET, &[5, 6, 5, 5]);
        assert_eq!((modifiers(&play.rolls(MUSKET)[0]), play.figures("f")), (vec![(why, -1)], 7));
    }
}

/// `belmont.modifiers`
#[test]
fn a_breastwork_does_not_cover_the_enemy_of_those_who_line_it() {
    assert_eq!(fire(face_to_face().belt("breastwork", 21, 21.5), MUSKET, &[5, 1, 1, 1]).figures("f"), 7);
}
