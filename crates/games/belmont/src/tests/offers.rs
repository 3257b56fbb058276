//! Choices and previews.

use sandtable_api::{Choice, Takes};

use super::*;

fn kinds(menu: &[Choice]) -> Vec<&str> {
    menu.iter().map(|choice| choice.kind.as_str()).collect()
}

fn skirmish() -> Layout {
    let generals = face_to_face().british("bg", (16, 30), GENERAL).french("fg", (30, 30), GENERAL);
    generals.british("gun", (20, 36), GUN).british("horse", (20, 24), CAVALRY).british("light", (5, 5), SKIRMISH)
}

/// Tries each example, and each with one field set to each value offered.
fn assert_all_legal(play: &Play, side: &str) {
    let choices = play.choices(side);
    for choice in choices.pieces.values().chain(choices.formations.values()).flatten() {
        let variants = choice.fields.iter().flat_map(|field| match &field.takes {
            Takes::OneOf { options } => {
                options.iter().map(|pick| choice.example.clone().with(field.name.as_str(), &pick.value)).collect()
            }
            _ => Vec::new(),
        });
        for order in variants.chain([choice.example.clone()]) {
            assert_eq!(play.check(side, json!([order])).errors, [], "{order:?}");
        }
    }
}

#[test]
fn each_piece_is_offered_what_it_can_do_and_every_offer_is_legal() {
    let mut play = skirmish().play();
    let choices = play.choices("british");
    assert_eq!(kinds(&choices.pieces["b"]), ["move", "charge", "shoot", "hold"]);
    assert_eq!(kinds(&choices.pieces["gun"]), ["move", "shoot", "hold"]);
    assert_eq!(kinds(&choices.pieces["horse"]), ["move", "charge", "hold"]);
    assert_eq!(kinds(&choices.pieces["bg"]), ["move", "hold", "standing_order"]);
    assert_eq!(kinds(&choices.formations["redcoats"]), ["move", "hold"]);
    assert_all_legal(&play, "british");

    play.dice(MELEE, [4]).always(MELEE, 1).charge("b", "f");
    assert_eq!(kinds(&play.choices("french").pieces["fg"]), ["intervene", "standing_order"]);
    assert_all_legal(&play, "french");
    play.dice(COMMANDER, [1]).order("french", json!({"type": "intervene", "piece": "fg"})).hold("french");
    assert_eq!(kinds(&play.choices("british").pieces["bg"]), ["initiative", "standing_order"]);
    assert_all_legal(&play, "british");
}

#[test]
fn a_preview_gives_the_path_that_the_unit_then_takes_and_the_rest_of_the_way() {
    let mut play = table().british("b", (10, 30), "").french("f", (57, 3), "").play();
    let orders = json!([{"type": "move", "piece": "b", "path": [[14, 30], [14, 40]]}]);
    let planned = play.check("british", orders.clone()).preview.moves.remove(0);
    assert_eq!(planned.path, [Point::at(10, 30), Point::at(14, 30), Point::at(14, 32)]);
    assert_eq!(planned.onward, [Point::at(14, 40)]);
    assert_eq!(play.orders("british", orders).told("move")[0].moves[0].path, planned.path);
}

#[test]
fn a_preview_gives_the_odds_of_a_volley_and_of_both_sides_in_a_melee() {
    let play = table().british("b", (20, 30), "").french("f", (26, 30), "figures = 4").play();
    let volley = play.check("british", json!([])).preview.odds.remove(0);
    assert!((volley.expected.unwrap() - 4.0 / 3.0).abs() < 1e-9 && (volley.chance.unwrap() - 65.0 / 81.0).abs() < 1e-9);
    let melee = play.check("british", json!([{"type": "charge", "piece": "b", "target": "f"}])).preview.odds;
    let prospects: Vec<_> = melee.iter().map(|odds| (odds.piece.as_str(), odds.expected.unwrap())).collect();
    assert_eq!(prospects, [("b", 2.0), ("f", 1.0)]);
}
