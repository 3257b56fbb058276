//! Scenario files that players write.

use super::*;

fn mistakes(layout: &Layout) -> String {
    crate::MODULE.check("trial".into(), &layout.toml()).err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn each_mistake_in_a_scenario_is_named() {
    let with = |more: &str| face_to_face().british("x", (10, 10), more);
    for (layout, hint) in [
        (face_to_face().setup("length = 0"), "`length` is 0\"; it must be from 1\" to 12\""),
        (face_to_face().setup("cards = 0"), "`cards` is 0; it must be from 1 to 54"),
        (face_to_face().setup("cards = 55"), "`cards` is 55; it must be from 1 to 54"),
        (face_to_face().setup("turns = 3"), "unknown key \"turns\""),
        (
            face_to_face().setup(r#"objective = { name = "x", attacker = "french", points = [] }"#),
            "points is 0; it must be from 3 to 100",
        ),
        (face_to_face().belt("wire", 1, 2), "this kind of terrain has no rule here"),
        (with("figures = 0"), "it must be from 1 to 24"),
        (with("figures = 4000000000"), "it must be from 1 to 24"),
        (with(r#"shape = "skirmish""#), "needs `light = true`"),
        (with(r#"kind = "gun", rifles = true"#), "is not infantry"),
        (with(r#"kind = "general", figures = 3"#), "cannot have `figures`"),
        (with(GENERAL).british("y", (5, 5), GENERAL), "the British have 2 generals"),
        (with(CAVALRY).belt("jungle", 5, 15), "\"x\" stands on ground that it cannot enter"),
        (face_to_face().french("b", (40, 40), ""), "the id \"b\" is used twice"),
        (face_to_face().french("well", (40, 40), ""), "the id \"well\" is used twice"),
        (face_to_face().french("Old Guard", (40, 40), ""), "small letters, digits and hyphens"),
        (face_to_face().british("x", (20, 31), ""), "\"x\" overlaps \"b\""),
        (face_to_face().british("x", (27.55, 30), ""), "touches its enemy"),
        (face_to_face().british("x", (0, 30), ""), "\"x\" is not wholly on the table"),
        (table().british("b", (5, 5), "").french("fg", (9, 9), GENERAL), "the French need at least one unit"),
        ((0..199).fold(face_to_face(), |layout, _| layout.british("x", (5, 5), "")), "at most 200 pieces"),
    ] {
        assert!(mistakes(&layout).contains(hint), "{hint}: {}", mistakes(&layout));
    }
}

/// `belmont.deck`
#[test]
fn a_deck_may_be_the_whole_pack() {
    let mut play = face_to_face().setup("cards = 54").play();
    while let Some(seat) = play.game.waiting_for().pop() {
        play.hold(seat.as_str());
    }
    let count = |colour| play.outcomes(DRAW).iter().filter(|outcome| *outcome == colour).count();
    assert_eq!(["red", "black", "joker"].map(count), [26, 26, 2]);
}

#[test]
fn a_road_into_a_river_is_a_warning_until_it_has_a_bridge() {
    let warnings = |layout: Layout| crate::MODULE.check("trial".into(), &layout.toml()).unwrap().warnings().to_vec();
    let unbridged = || face_to_face().strip("road").belt("river", 40, 42);
    assert!(matches!(&warnings(unbridged())[..], [only] if only.line == 5 && only.detail.contains("add a bridge")));
    assert_eq!(warnings(unbridged().belt("bridge", 39, 43)), []);
}
