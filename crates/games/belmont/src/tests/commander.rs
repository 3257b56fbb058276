//! The general's intervention.

use sandtable_api::Input;

use super::*;
use sandtable_rules::Game;
use sandtable_rules::ground::Base;

/// Each general is 4" behind his company.
fn with_generals() -> Layout {
    face_to_face().british("bg", (16, 30), GENERAL).french("fg", (30, 30), GENERAL)
}

/// `b` shoots, and scores two hits on `f`.
fn after_a_volley(layout: Layout) -> Play {
    let mut play = layout.play();
    play.dice(MUSKET, [5, 5, 1, 1]).orders("british", json!([]));
    play
}

fn intervene(general: &str) -> Value {
    json!({"type": "intervene", "piece": general})
}

/// `belmont.commander`
#[test]
fn on_5_or_6_he_cancels_a_hit_and_on_1_he_is_lost() {
    for (die, outcome, figures, status) in [
        (1, "wounded", 6, "wounded"),
        (2, "none", 6, ""),
        (3, "none", 6, ""),
        (4, "none", 6, ""),
        (5, "inspires", 7, ""),
        (6, "inspires", 7, ""),
    ] {
        let mut play = after_a_volley(with_generals());
        assert_eq!((play.asked(), play.figures("f")), (vec!["french intervention".into()], 8));
        play.dice(COMMANDER, [die]).order("french", intervene("fg"));
        assert_eq!(play.outcomes(COMMANDER), [outcome]);
        assert_eq!((play.figures("f"), play.status("fg")), (figures, status.into()));
    }
}

/// `belmont.commander`
#[test]
fn he_must_be_within_his_move_and_moves_to_the_unit() {
    // The company's back is at x = 26.75, and the general's front 0.75" from his centre.
    let general_at = |x: f64| face_to_face().british("bg", (5, 5), GENERAL).french("fg", (x, 30), GENERAL);
    assert_eq!(after_a_volley(general_at(39.6)).asked(), ["french orders"]);
    let mut play = after_a_volley(general_at(39.5));
    play.dice(COMMANDER, [2]).order("french", intervene("fg"));
    assert!(Base::of(&play.piece("fg")).unwrap().touches(&Base::of(&play.piece("f")).unwrap()));
}

/// `belmont.commander`
#[test]
fn he_steps_in_once_a_turn_and_declining_does_not_use_it_up() {
    for (answer, asked_again) in [(json!([intervene("fg")]), "british orders"), (json!([]), "french intervention")] {
        let mut play = after_a_volley(with_generals());
        play.always(COMMANDER, 2).orders("french", answer).dice(MELEE, [4]).always(MELEE, 1);
        play.order("french", json!({"type": "charge", "piece": "f", "target": "b"}));
        assert_eq!(play.asked(), [asked_again]);
    }
}

/// `belmont.commander`
#[test]
fn he_may_step_in_again_next_turn() {
    let mut play = after_a_volley(with_generals());
    play.always(COMMANDER, 2).order("french", intervene("fg")).hold("french");
    assert_eq!(play.dice(MUSKET, [5, 1, 1, 1]).orders("british", json!([])).asked(), ["french intervention"]);
}

/// `belmont.commander`
#[test]
fn in_a_melee_both_are_asked_and_a_hit_inflicted_counts_before_the_retreat() {
    let mut play = with_generals().play();
    play.dice(MELEE, [4, 1, 1, 1, 4, 1, 1, 1]).charge("b", "f");
    assert_eq!(play.asked(), ["british intervention", "french intervention"]);
    play.dice(COMMANDER, [5]).order("british", json!({"type": "intervene", "piece": "bg", "effect": "inflict"}));
    play.orders("french", json!([]));
    assert_eq!((play.figures("b"), play.figures("f"), play.x("f")), (7, 6, 32.0));
}

/// `belmont.commander`
#[test]
fn a_cancelled_hit_counts_before_morale_and_he_goes_to_the_unit_that_it_would_save() {
    let mut play = with_generals().british("b2", (20, 38), "").french("f2", (26, 38), "figures = 2").play();
    play.dice(MUSKET, [5, 1, 1, 1, 5, 5, 1, 1]).dice(COMMANDER, [6]).orders("british", json!([]));
    play.order("french", intervene("fg"));
    assert_eq!((play.figures("f"), play.figures("f2"), play.status("f2")), (7, 1, String::new()));
}

/// `belmont.commander`
#[test]
fn a_standing_order_answers_for_him() {
    for (standing_order, figures) in [("always", 7), ("never", 6)] {
        let mut play = with_generals().cards([27]);
        let order = json!({"type": "standing_order", "piece": "fg", "intervention": standing_order});
        play.orders("french", json!([order, {"type": "hold", "formation": "bluecoats"}]));
        play.dice(MUSKET, [5, 5, 1, 1]).dice(COMMANDER, [5]).orders("british", json!([]));
        assert_eq!((play.figures("f"), play.asked()), (figures, vec!["british orders".into()]));
        assert_eq!(json!(play.piece("fg"))["intervention"], standing_order);
    }
}

/// `belmont.commander`
#[test]
fn the_question_and_the_moves_behind_it_survive_a_reload() {
    let mut play = with_generals().british("b2", (10, 10), "").play();
    play.dice(MUSKET, [5, 5, 1, 1]).order("british", json!({"type": "move", "piece": "b2", "to": [14, 10]}));
    assert_eq!(play.x("b2"), 10.0);
    play.game = Game::load(play.game.scenario(), &play.game.save()).unwrap();
    let prompt = play.game.prompt(&"french".into()).unwrap();
    assert!(prompt.text.starts_with("f takes 2 hits."), "{}", prompt.text);
    play.try_step(Input::Orders { seat: "french".into(), prompt: prompt.id, orders: None, ready: true }).unwrap();
    assert_eq!((play.figures("f"), play.x("b2")), (6, 14.0));
}

/// `belmont.commander`
#[test]
fn he_cannot_be_attacked_or_step_in_unprompted() {
    for order in [
        json!({"type": "shoot", "piece": "b", "target": "fg"}),
        json!({"type": "charge", "piece": "b", "target": "fg"}),
        json!({"type": "standing_order", "piece": "b", "intervention": "never"}),
        intervene("bg"),
    ] {
        assert_eq!(with_generals().play().refused(order).0, COMMANDER);
    }
}

/// `belmont.commander`
#[test]
fn he_joins_only_a_unit_that_was_hit_and_inflicts_nothing_against_shooting() {
    let mut play = after_a_volley(with_generals().reserves());
    for (field, value) in [("unit", "f-reserve"), ("effect", "inflict")] {
        let error = play.refusal("french", json!([{"type": "intervene", "piece": "fg", field: value}]));
        assert_eq!((error.pointer, error.rule), (format!("/orders/0/{field}"), Some(COMMANDER.into())));
    }
}
