//! What the umpire can and cannot do to the table.

use super::*;
use crate::wire::Gap;

/// `sanjuan.correction`
#[test]
fn a_figure_that_is_put_elsewhere_may_still_fire_and_one_that_is_removed_is_killed() {
    let mut game = table(Phase::AmericanFire, &[("a-1", 50.0, 10.0), ("a-2", 50.0, 12.0), SENTRY]);
    game.put("a-1", 25, 10).remove("a-2");
    assert_eq!((game.xy("a-1"), game.fates(["a-1", "a-2"])), ((25.0, 10.0), ["standing", "killed"]));
    assert!(game.choices("american").pieces.contains_key("a-1"));
}

/// `sanjuan.correction`
#[test]
fn play_passes_to_the_other_side_when_the_last_figure_that_could_act_is_removed() {
    let mut game = table(Phase::AmericanMove, &[("a-1", 50.0, 10.0), ("a-2", 50.0, 12.0), SENTRY]);
    game.figure("a-2").condition.pinned = true;
    assert_eq!(game.remove("a-1").phase(), (1, "spanish_move".into()));
}

/// `sanjuan.correction`
#[test]
fn the_blockhouse_takes_soldiers_of_one_side_and_is_itself_fixed() {
    let figures = [("a-1", 50.0, 10.0), ("machine-gun-1", 50.0, 20.0), ("s-1", 20.0, 36.0)];
    let mut game = table(Phase::AmericanMove, &figures);
    game.assert_uncorrectable("machine-gun-1", json!({"to": [8, 36]}), "/to", "and no gun");
    assert_eq!(game.put("s-1", 9, 37.5).xy("s-1"), INSIDE[2]);
    for (piece, fields, pointer, hint) in [
        ("a-1", json!({"to": [8, 36]}), "/to", "soldiers of one side"),
        ("a-1", json!({"to": [9.7, 35]}), "/to", "would overlap Blockhouse"),
        ("a-1", json!({"to": [50.5, 20]}), "/to", "would overlap Machine gun 1"),
        ("a-1", json!({"facing": 0}), "/facing", "cannot be turned"),
        ("blockhouse", json!({"to": [12, 36]}), "/to", "stays as it is"),
        ("blockhouse", json!({"remove": true}), "/remove", "stays as it is"),
        ("battery", json!({"remove": true}), "/piece", "not on the table"),
        ("gatling-1", json!({"to": [60, 20]}), "/piece", "not on the table"),
    ] {
        game.assert_uncorrectable(piece, fields, pointer, hint);
    }
}

/// `sanjuan.correction`
#[test]
fn a_gap_slides_along_the_wire_and_closing_one_leaves_the_others_their_ids() {
    let mut game = table(Phase::AmericanMove, &[("a-1", 35.0, 10.0), ("t-1", 20.0, 18.0)]);
    game.state().gaps = [10, 30].map(|y| Gap { at: Point::at(30, y), across: Facing::WEST }).into();
    game.assert_uncorrectable("gap-2", json!({"to": [35, 30]}), "/to", "must stay on the wire");
    game.remove("gap-1").put("gap-2", 30.5, 40);
    assert_eq!((game.pieces().contains_key("gap-1"), game.xy("gap-2")), (false, (30.0, 40.0)));
    game.american(json!([go("a-1", 25.0, 10.0)])).assert_near("a-1", 30.75, 10.0);
}
