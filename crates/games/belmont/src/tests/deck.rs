//! The cards, the sequence of play and the initiative.

use sandtable_api::belmont::Colour::{self, Black, Joker, Red};

use super::*;

fn apart() -> Layout {
    table().british("b", (10, 30), "").french("f", (50, 30), "")
}

fn colours(play: &Play) -> Vec<Colour> {
    play.told("card").iter().map(|card| card.facts.belmont.colour.unwrap()).collect()
}

/// `belmont.deck`
#[test]
fn the_british_go_first_on_26_red_cards_and_the_french_on_26_black() {
    for (draw, colour, first) in
        [(1, Red, "british"), (26, Red, "british"), (27, Black, "french"), (52, Black, "french")]
    {
        let play = apart().cards([draw]);
        assert_eq!((colours(&play), play.asked()), (vec![colour], vec![format!("{first} orders")]));
    }
}

/// `belmont.deck`
#[test]
fn a_joker_uses_up_a_turn_in_which_nobody_acts_and_there_are_only_two() {
    let play = apart().cards([53, 53, 52]);
    assert_eq!(colours(&play), [Joker, Joker, Black]);
    assert_eq!(play.told("turn").iter().map(|event| event.turn.unwrap()).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(play.told("card")[2].facts.belmont.cards_left, Some(12));
    assert_eq!(play.rolls(DRAW).iter().map(|roll| roll.sides.unwrap()).collect::<Vec<_>>(), [54, 53, 52]);
}

/// `belmont.deck`
#[test]
fn a_card_that_has_been_turned_leaves_the_pack() {
    let mut play = apart().cards([26, 26]);
    play.hold("british").hold("french");
    assert_eq!(colours(&play), [Red, Black]);
}

/// `belmont.deck`
#[test]
fn the_game_ends_when_the_fifteenth_card_has_been_played() {
    let mut play = apart().play();
    for _ in 0..15 {
        play.hold("british").hold("french");
    }
    assert_eq!((colours(&play).len(), play.view("british").turn, play.asked().len()), (15, 15, 0));
}

/// `belmont.deck`
#[test]
fn only_the_card_in_play_has_been_drawn_and_its_die_is_hidden() {
    let play = apart().play();
    assert_eq!(play.rolls(DRAW).len(), 1);
    for viewer in ["british", "french", "spectator"] {
        let kinds: Vec<_> = play.events(viewer).into_iter().map(|event| event.kind).collect();
        assert_eq!(kinds, ["created", "turn", "card"]);
    }
}

/// `belmont.sequence`
#[test]
fn each_side_has_its_half_before_the_next_card() {
    let mut play = apart().cards([27, 1]);
    assert_eq!((play.hold("french").asked(), play.view("french").turn), (vec!["british orders".into()], 1));
    assert_eq!((play.hold("british").asked(), play.view("french").turn), (vec!["british orders".into()], 2));
}

/// `belmont.sequence`
#[test]
fn a_unit_that_moves_or_holds_does_not_shoot_and_one_with_no_order_does() {
    let mut play = face_to_face().play();
    play.always(MUSKET, 1).order("british", json!({"type": "move", "piece": "b", "facing": 91})).hold("french");
    assert_eq!(play.rolls(MUSKET).len(), 0);
    assert_eq!(play.orders("british", json!([])).rolls(MUSKET).len(), 4);
}

/// `belmont.sequence`
#[test]
fn a_side_shoots_before_it_charges_whatever_the_order_of_its_orders() {
    let mut play = face_to_face().british("b2", (20, 34), "").play();
    let orders =
        json!([{"type": "charge", "piece": "b2", "target": "f"}, {"type": "shoot", "piece": "b", "target": "f"}]);
    play.dice(MUSKET, [5, 5, 1, 1]).dice(MELEE, [4]).always(MELEE, 1).orders("british", orders);
    assert_eq!(play.rolls(MELEE).iter().filter(|roll| roll.piece == Some("f".into())).count(), 3);
}

/// `belmont.initiative`
#[test]
fn the_side_that_still_has_a_general_chooses_who_goes_first_whatever_the_colour() {
    let mut play = face_to_face().british("bg", (10, 30), GENERAL).french("fg", (30, 30), GENERAL).play();
    assert_eq!(play.refused(json!({"type": "initiative", "piece": "bg", "first": "french"})).0, "belmont.initiative");
    play.dice(MUSKET, [5, 1, 1, 1]).dice(COMMANDER, [1]).orders("british", json!([]));
    play.order("french", json!({"type": "intervene", "piece": "fg"})).hold("french");
    assert_eq!((colours(&play), play.asked()), (vec![Red, Red], vec!["british initiative".into()]));
    assert!(play.refused(json!({"type": "initiative", "piece": "bg", "first": "dutch"})).1.contains("\"french\""));
    assert_eq!(play.refused(json!({"type": "hold", "piece": "b"})).0, "belmont.sequence");
    play.order("british", json!({"type": "initiative", "piece": "bg", "first": "french"}));
    assert_eq!(play.asked(), ["french orders"]);
}

/// `belmont.initiative`
#[test]
fn a_lone_general_who_says_nothing_goes_first_and_has_no_choice_on_a_joker() {
    let mut play = apart().french("fg", (55, 30), GENERAL).cards([54, 1]);
    assert_eq!((play.view("french").turn, play.asked()), (2, vec!["french initiative".into()]));
    assert_eq!(play.orders("french", json!([])).asked(), ["french orders"]);
}

/// `belmont.initiative`
#[test]
fn colour_decides_again_when_both_generals_are_lost() {
    let mut play = face_to_face().british("bg", (15, 30), GENERAL).french("fg", (30, 30), GENERAL).cards([1, 30]);
    play.dice(MUSKET, [5, 1, 1, 1, 5, 1, 1]).always(COMMANDER, 1).orders("british", json!([]));
    play.order("french", json!({"type": "intervene", "piece": "fg"})).orders("french", json!([]));
    play.order("british", json!({"type": "intervene", "piece": "bg"}));
    assert_eq!(play.asked(), ["french orders"]);
}
