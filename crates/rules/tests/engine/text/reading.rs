//! What people type, and the orders that it means.

use serde_json::json;

use super::{Desk, houter_with};

#[test]
fn an_order_is_the_same_however_chat_dresses_it() {
    let desk = Desk::in_houter();
    for text in [
        "4-va load train",
        "  4-VA\tLOAD \u{a0} Train  ",
        "4th Virginia, load onto the train.",
        "“4th Virginia”: load ‘train’!",
        "\"4va load train\"",
        "load 4 va on to train please",
        "piece 4‑va load <train>",
        "- 4-va load train",
        "• **4-va** _load_ -> train",
        "> 4-va load train",
        "12. 4-va load train;",
        "1) `4-va load train`",
        "\u{feff}```text\r\n\r\n4-va load train\r\n```\r\n",
        "```4-va load train```",
    ] {
        assert_eq!(desk.read(text), json!([{"type": "load", "piece": "4-va", "onto": "train"}]), "{text:?}");
    }
}

#[test]
fn orders_are_parted_by_lines_or_semicolons() {
    let desk = Desk::in_houter();
    let both = json!([{"type": "dig", "piece": "4-va"}, {"type": "hold", "formation": "pruitt"}]);
    for gap in ["\n", "\r\n", "\r", ";", " ; \n\n", "\u{2028}"] {
        assert_eq!(desk.read(&format!("4-va dig{gap}Pruitt’s Brigade hold")), both, "{gap:?}");
    }
    for empty in ["", " \r\n;\n", "```\n```", "-"] {
        assert_eq!(desk.read(empty), json!([]), "{empty:?}");
    }
}

#[test]
fn details_come_in_any_order_and_with_or_without_their_leads() {
    let desk = Desk::in_houter();
    let order = json!([{"type": "move", "piece": "2-ky", "to": "ford", "shape": "column", "facing": 45}]);
    for text in [
        "2-ky move to ford in column facing 45",
        "2-ky move ford column face north east",
        "2-ky move facing NE, shape column, to Miller's Ford",
        "2nd Kentucky march in column to the ford and then face 405°",
    ] {
        assert_eq!(desk.read(text), order, "{text:?}");
    }
}

#[test]
fn a_point_is_two_numbers_and_a_path_may_name_places() {
    let desk = Desk::in_houter();
    for point in ["30,12.5", "(30, 12.5)", "[30 12.50]", "30\", 12.5\"", "30” 12.5″", "30in 12.5 inches", "30, 12.5."]
    {
        assert_eq!(desk.read(&format!("19-in move to {point}"))[0]["to"], json!({"x": 30.0, "y": 12.5}), "{point}");
    }
    let path = json!([{"x": 1.0, "y": 2.0}, {"x": 30.0, "y": 30.0}, {"x": 3.0, "y": 4.0}]);
    let order = json!([{"type": "move", "piece": "19-in", "path": path, "to": "a", "shape": "line"}]);
    assert_eq!(desk.read("19 in move via 1,2 and the Stone Bridge, 3,4 to the Plank Road in line"), order);
}

#[test]
fn the_longest_name_is_meant_but_takes_no_number_from_a_point() {
    let desk = Desk::at("san-juan-hill");
    let marks = |text: &str| desk.read(&format!("battery shell {text}"))[0]["at"].take();
    assert_eq!(marks("Kettle Hill, Kettle Hill Company"), json!(["kettle-hill", "kettle-company"]));
    assert_eq!(marks("talavera 3"), json!(["talavera-3"]));
    for text in ["talavera, 3, 4", "talavera (3, 4)", "talavera and 3 4"] {
        assert_eq!(marks(text), json!(["talavera", {"x": 3.0, "y": 4.0}]), "{text}");
    }
}

#[test]
fn a_piece_comes_before_the_formation_that_shares_its_name() {
    let desk = Desk::at("santiago");
    let orders = json!([{"type": "hold", "piece": "colon"}, {"type": "hold", "formation": "colon"}]);
    assert_eq!(desk.read("Cristóbal Colón hold; formation colon hold"), orders);
}

#[test]
fn one_lead_may_serve_several_details() {
    let desk = Desk::at("santiago");
    let salvo = json!([{"type": "fire", "piece": "iowa", "target": "colon", "at": "bridge", "shots": 1}]);
    assert_eq!(desk.read("iowa fire 1 shot at the bridge at colon"), salvo);
    assert_eq!(desk.read("iowa fire at 6,1")[0]["aim"], json!([{"x": 6.0, "y": 1.0}]));
    assert_eq!(desk.read("iowa move turning −45°, +10 and -5")[0]["turns"], json!([-45, 10, -5]));
}

#[test]
fn a_name_that_both_sides_use_orders_ones_own_and_is_no_target() {
    let desk = Desk::of(&houter_with(&[("2nd Kentucky", "4th Virginia")]));
    assert_eq!(desk.read("4th Virginia dig")[0]["piece"], "4-va");
    let detail = &desk.errors("lyle fire at 4th Virginia")[0].detail;
    assert!(
        detail.ends_with(r#""4th Virginia" is the name of 2 things. Give an id, such as "2-ky" or "4-va"."#),
        "{detail}"
    );
}
