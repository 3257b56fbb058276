//! Broken units, broken armies, and who wins when the cards run out.

use super::*;

/// `b` shoots with 5 dice, of which `hits` hit the company `f`.
fn after_hits(layout: Layout, hits: usize) -> Play {
    let mut play = layout.british("b", (20, 30), "figures = 10").french("f", (26, 30), "").play();
    play.dice(MUSKET, vec![6; hits]).always(MUSKET, 1).british_only(json!([{"type": "shoot", "piece": "b"}]));
    play
}

/// `belmont.morale`
#[test]
fn a_unit_stands_at_half_strength_and_is_removed_below_it() {
    assert_eq!(after_hits(table().reserves(), 4).status("f"), "");
    let play = after_hits(table().reserves(), 5);
    assert_eq!((play.status("f"), play.piece("f").x), ("broken".into(), None));
    assert_eq!(json!(play.view("french").score), json!({"british": 1, "french": 0}));
}

/// `belmont.morale`
#[test]
fn an_army_fights_on_with_half_its_units_and_generals_do_not_count() {
    assert_eq!(after_hits(table().reserves(), 5).asked(), ["french orders"]);
    let generals = table().british("bg", (5, 5), GENERAL).french("fg", (55, 55), GENERAL);
    assert_eq!(after_hits(generals, 5).winner().unwrap(), "british");
}

fn two_of_three_broken(layout: Layout) -> Play {
    let layout = layout.british("b", (20, 30), "").british("b2", (20, 40), "").reserves();
    let mut play = layout.french("f", (26, 30), "figures = 4").french("f2", (26, 40), "figures = 4").play();
    play.always(MUSKET, 6).orders("british", json!([]));
    play
}

/// `belmont.morale`
#[test]
fn an_army_that_has_lost_over_half_its_units_concedes_at_once() {
    let text = two_of_three_broken(table()).result().text;
    assert_eq!(text, "The French have lost 2 of 3 units, and give up. The British win.");
}

/// `belmont.morale`
#[test]
fn a_steadfast_army_fights_to_its_last_unit() {
    let steadfast = || table().setup(r#"steadfast = ["french"]"#);
    assert_eq!(two_of_three_broken(steadfast()).asked(), ["french orders"]);
    assert_eq!(after_hits(steadfast(), 5).winner().unwrap(), "british");
}

/// `belmont.morale`
#[test]
fn armies_that_break_together_draw() {
    let mut play = table().british("b", (20, 30), "figures = 1").french("f", (26, 30), "figures = 1").play();
    assert_eq!(play.always(MELEE, 6).charge("b", "f").winner(), None);
}

fn winner_of_one_card(layout: Layout) -> Option<String> {
    layout.setup("cards = 1").play().hold("british").hold("french").winner()
}

/// `belmont.victory`
#[test]
fn the_attacker_wins_on_the_last_card_only_with_the_objective_to_itself() {
    let fort = |attacker: &str, british: u32, french: u32| {
        let points = "[[20, 10], [40, 10], [40, 50], [20, 50]]";
        let layout = table()
            .setup(&format!(r#"objective = {{ name = "the fort", attacker = "{attacker}", points = {points} }}"#));
        let generals = layout.british("bg", (30, 12), GENERAL).french("fg", (30, 48), GENERAL);
        winner_of_one_card(generals.british("b", (british, 20), "").french("f", (french, 40), "")).unwrap()
    };
    assert_eq!(fort("british", 21, 41), "british");
    assert_eq!([fort("british", 21, 39), fort("british", 19, 39), fort("british", 19, 41)], ["french"; 3]);
    assert_eq!([fort("french", 19, 39), fort("french", 19, 41)], ["french", "british"]);
}

/// `belmont.victory`
#[test]
fn with_no_objective_the_last_card_brings_a_draw() {
    assert_eq!(winner_of_one_card(face_to_face()), None);
}
