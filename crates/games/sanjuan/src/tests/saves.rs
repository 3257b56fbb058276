//! Games that an earlier release saved.

use super::*;

#[test]
fn figures_saved_in_formats_1_and_2_keep_their_places_fates_and_conditions() {
    let mut game = table(Phase::AmericanFire, &[("a-1", 50.5, 10.0), ("machine-gun-1", 60.0, 20.0), SENTRY]);
    game.figure("a-1").condition.moved = true;
    game.figure("machine-gun-1").condition.out_of_ammo = true;
    game.figure("t-1").condition.pinned = true;
    game.state().reached.insert(1);
    let as_it_was_saved = |id: PieceId| match id.as_str() {
        "battery" | "blockhouse" => None,
        "a-1" => Some(json!({"post": {"at": [50.5, 10]}, "moved": true})),
        "machine-gun-1" => Some(json!({"post": {"at": [60, 20]}, "out_of_ammo": true})),
        "t-1" => Some(json!({"post": {"at": [20, 10]}, "pinned": true})),
        "gatling-1" | "gatling-2" => Some(json!({"post": "waiting"})),
        _ => Some(json!({"post": "killed"})),
    };
    let figures: Vec<Value> = game.pieces().into_keys().filter_map(as_it_was_saved).collect();
    let mut saved: Value = serde_json::from_slice(&game.game.save()).unwrap();
    saved["state"] = json!({"turn": 1, "phase": "american_fire", "figures": figures, "gaps": [], "reached": [1]});
    for format in [1, 2] {
        saved["format"] = format.into();
        let loaded = engine::Game::load(game.game.scenario(), saved.to_string().as_bytes()).unwrap();
        assert_eq!(String::from_utf8(loaded.save()), String::from_utf8(game.game.save()));
    }
}
